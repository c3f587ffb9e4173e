#!/usr/bin/env python3
"""Times models under `torch.compile`, with this back end and with Inductor. Prints Markdown."""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch

import mlir_autotune
from apart import call_apart
from arguments import parse_with_cases
from compiled_cases import CASES, CompiledCase
from tables import print_header, print_row
from timer import take_turns
from tuned import CaseError

SIDES = {
    "ours": partial(torch.compile, backend="mlir_autotune"),
    "eager": lambda model: model,
    "inductor": torch.compile,
    "reduce-overhead": partial(torch.compile, mode="reduce-overhead"),
}
# Our error against a run in f32 may be this many times eager PyTorch's.
MAX_ERROR_RATIO = 2
SECONDS_PER_SAMPLE = 0.05

Call = Callable[[], torch.Tensor]


@dataclass(frozen=True)
class Race:
    microseconds: dict[str, float]
    errors: dict[str, float]
    left: list[str]


class Subject:
    """A case's model and inputs, which are the same in every process."""

    def __init__(self, case: CompiledCase, device: str, dtype: torch.dtype) -> None:
        torch.manual_seed(0)
        torch.set_grad_enabled(case.trains)
        self.case, self.device = case, device
        with torch.device(device):
            self.model = case.make_model().eval().bfloat16().to(dtype)
            self.inputs = {
                name: value.to(dtype) if getattr(value, "dtype", None) == torch.bfloat16 else value
                for name, value in case.make_inputs(self.model).items()
            }

    def make_call(self, side: str) -> Call:
        """The call returns the model's first result, or in training its first gradient."""
        model = SIDES[side](self.model)

        def call() -> torch.Tensor:
            self.case.reset(self.inputs)
            torch.compiler.cudagraph_mark_step_begin()
            result = model(**self.inputs)
            result = result if isinstance(result, torch.Tensor) else result[0]
            if not self.case.trains:
                return result
            return torch.autograd.grad(result, [*self.model.parameters()])[0]

        return call

    def time(self, call: Call, count: int) -> float:
        synchronize = torch.get_device_module(self.device).synchronize
        synchronize()
        start = time.perf_counter()
        for _ in range(count):
            call()
        synchronize()
        return (time.perf_counter() - start) / count


def time_first_call(case: CompiledCase, side: str, device: str) -> float:
    subject = Subject(case, device, torch.bfloat16)
    # The libraries that every side loads are no part of compiling.
    subject.make_call("eager")()
    return subject.time(lambda: subject.make_call(side)(), 1)


def race(case: CompiledCase, sides: list[str], device: str, rounds: int) -> Race:
    exact = Subject(case, device, torch.float32).make_call("eager")()
    subject = Subject(case, device, torch.bfloat16)
    calls = {side: subject.make_call(side) for side in ("ours", "eager", *sides)}
    errors = {side: ((call() - exact).norm() / exact.norm()).item() for side, call in calls.items()}
    if not errors["ours"] <= MAX_ERROR_RATIO * errors["eager"]:
        raise CaseError(f"its error is {errors['ours']:.4f}, and eager's {errors['eager']:.4f}")
    # A sample's first call finds the GPU idle, so a fast side needs more calls than a slow one.
    counts = {
        side: max(3, round(SECONDS_PER_SAMPLE / min(subject.time(call, 2) for _ in range(3))))
        for side, call in calls.items()
    }
    samples = {side: list[float]() for side in calls}
    for side in take_turns(calls, rounds):
        samples[side].append(subject.time(calls[side], counts[side]))
    left = {each["op"] for report in mlir_autotune.reports() for each in report["left_to_pytorch"]}
    medians = {side: statistics.median(each) * 1e6 for side, each in samples.items()}
    return Race(medians, errors, sorted(left))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="+", choices=[*SIDES][1:], default=["eager"])
    parser.add_argument("--first-call", action="store_true", help="also time it, cold and warm")
    parser.add_argument("--device", default="cuda")
    return parse_with_cases(parser, CASES, rounds=15)


def main() -> None:
    args = parse_arguments()
    torch.backends.cudnn.benchmark = True
    sides = ["ours", *args.peers]
    compilers = [side for side in ("ours", "inductor") if side in sides and args.first_call]
    firsts = [(side, state) for state in ("cold", "warm") for side in compilers]
    titles = [f"{side}, us" for side in sides] + [f"{side} {state}, s" for side, state in firsts]
    print_header("Case", *titles, "Ratio", "Our error", "Eager's", "Left to PyTorch")
    names, ratios = args.cases or [*CASES], {}
    for name in names:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            os.environ.update(XDG_CACHE_HOME=cache, TORCHINDUCTOR_CACHE_DIR=cache)
            case = CASES[name]
            try:
                seconds = [
                    call_apart(partial(time_first_call, case, side, args.device))
                    for side, _ in firsts
                ]
                result = call_apart(partial(race, case, args.peers, args.device, args.rounds))
            except CaseError as error:
                print_row([name, f"FAILED: {error}"])
                continue
        times = result.microseconds
        ratios[name] = min(times[peer] for peer in args.peers) / times["ours"]
        figures = [f"{each:.1f}" for each in [*(times[side] for side in sides), *seconds]]
        errors = [f"{result.errors[side]:.4f}" for side in ("ours", "eager")]
        print_row([name, *figures, f"{ratios[name]:.2f}", *errors, ", ".join(result.left)])
    if len(models := [ratio for name, ratio in ratios.items() if CASES[name].is_in_mean]) > 1:
        print(f"\nGeometric mean for inference {statistics.geometric_mean(models):.2f}")
    if len(ratios) < len(names):
        raise SystemExit("some cases failed")


if __name__ == "__main__":
    main()

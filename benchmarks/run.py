#!/usr/bin/env python3
"""Times tuned libraries beside PyTorch, and the tuning itself. Prints Markdown tables."""

import argparse
import shutil
import statistics
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch

from cases import Case, select_cases
from memcheck import Call, run_memcheck
from timer import time_interleaved
from tuned import TunedFunction, Tuning, tune

INDUCTOR_MODES = {"inductor": "default", "max-autotune": "max-autotune-no-cudagraphs"}


def check(name: str, ours: torch.Tensor, expected: torch.Tensor) -> None:
    """Allows two units in the last place, on the scale of the element and of the result."""
    tolerance = max(2 * torch.finfo(expected.dtype).eps, 1e-4)
    reference = expected.float()
    bound = tolerance * (reference.abs() + reference.square().mean().sqrt())
    wrong = int((~((ours.float() - reference).abs() <= bound)).sum())
    if wrong:
        raise SystemExit(f"{name}: {wrong} elements differ from PyTorch's")


@dataclass(frozen=True)
class Outcome:
    cold: Tuning
    warm: Tuning
    has_same_bytes: bool
    microseconds: dict[str, float]
    call: Call

    @property
    def ratio(self) -> float:
        best = min(time for side, time in self.microseconds.items() if side != "ours")
        return best / self.microseconds["ours"]


def compile_peer(case: Case, peer: str) -> Callable[..., torch.Tensor]:
    function = case.peer
    if peer in INDUCTOR_MODES:
        function = torch.compile(
            lambda *tensors: case.peer(*tensors), mode=INDUCTOR_MODES[peer], dynamic=False
        )
    return function


def run_case(case: Case, peers: list[str], args: argparse.Namespace, folder: Path) -> Outcome:
    tune_to = partial(tune, args.driver, case.find_source(folder), folder / f"{case.name}.sqlite")
    outputs = [folder / f"{case.name}-{run}.mlir" for run in ("cold", "warm")]
    cold, warm = (tune_to(output) for output in outputs)
    library = folder / f"lib{case.name}.so"
    tune_to(library, "--abi=device", "--emit=shared")

    inputs = case.make_inputs()
    expected = case.peer(*inputs)
    result = torch.full(expected.shape, float("nan"), dtype=expected.dtype, device="cuda")
    ours = partial(TunedFunction(library, case.entry), *inputs, result)
    ours()
    check(case.name, result, expected)

    sides = {"ours": ours} | {peer: partial(compile_peer(case, peer), *inputs) for peer in peers}
    times = time_interleaved(sides, args.rounds)
    if INDUCTOR_MODES.keys() & peers:
        torch.compiler.reset()
    call = Call(str(library), case.entry, [tensor.nbytes for tensor in (*inputs, result)])
    return Outcome(cold, warm, outputs[0].read_bytes() == outputs[1].read_bytes(), times, call)


def run_group(
    cases: list[Case], peers: list[str], args: argparse.Namespace, folder: Path
) -> dict[str, Outcome]:
    print_header("Case", "Ours, us", *(f"{peer}, us" for peer in peers), "Ratio", "Winner")
    outcomes = {}
    for case in cases:
        outcome = outcomes[case.name] = run_case(case, peers, args, folder)
        times = [f"{time:.1f}" for time in outcome.microseconds.values()]
        print_row([case.name, *times, f"{outcome.ratio:.2f}", "; ".join(outcome.cold.winners)])
    ratios = [outcome.ratio for outcome in outcomes.values()]
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")
    return outcomes


def print_tuning(outcomes: dict[str, Outcome]) -> None:
    print_header("Case", "Cold, s", "Measured", "Warm, s", "Warm compiles", "Same bytes")
    for name, outcome in outcomes.items():
        cold, warm = outcome.cold, outcome.warm
        cells = [f"{cold.seconds:.2f}", cold.measured, f"{warm.seconds:.2f}", warm.compiled]
        print_row([name, *map(str, cells), "yes" if outcome.has_same_bytes else "NO"])


def print_row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print_row(["---"] * len(titles))


def parse_arguments() -> argparse.Namespace:
    built = Path(__file__).parent.parent / "build/bin/mlir-autotune"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="cases, `contractions` or `random` (default: all)")
    parser.add_argument("--peers", nargs="+", choices=["eager", *INDUCTOR_MODES], default=["eager"])
    parser.add_argument("--rounds", type=int, default=200, help="samples of each side")
    parser.add_argument(
        "--driver", default=str(built) if built.exists() else shutil.which("mlir-autotune")
    )
    parser.add_argument("--keep", type=Path, help="a new folder for the libraries and reports")
    parser.add_argument("--seed", type=int, default=0, help="of the random shapes")
    parser.add_argument("--memcheck", action="store_true", help="also sanitize the winners")
    args = parser.parse_args()
    try:
        args.groups = select_cases(args.cases, args.seed)
    except ValueError as error:
        parser.error(str(error))
    if args.memcheck and not shutil.which("compute-sanitizer"):
        parser.error("--memcheck needs compute-sanitizer")
    if not args.driver:
        parser.error("mlir-autotune was not found; run utils/build, or pass --driver")
    if not torch.cuda.is_available():
        parser.error("the benchmarks need a GPU")
    return args


def main() -> None:
    args = parse_arguments()
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if args.keep:
            args.keep.mkdir(parents=True)
            folder = args.keep.resolve()
        outcomes: dict[str, Outcome] = {}
        for group, cases in args.groups.items():
            # The random shapes are held against cuBLAS.
            outcomes |= run_group(
                cases, ["eager"] if group == "random" else args.peers, args, folder
            )
        print_tuning(outcomes)
        if args.memcheck:
            print(f"\nmemcheck: {run_memcheck([each.call for each in outcomes.values()])}")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times attentions under `torch.compile` beside PyTorch's fused ones. Prints Markdown."""

import argparse
import contextlib
import os
import statistics
import tempfile
from dataclasses import dataclass
from functools import partial

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

import mlir_autotune
from apart import call_apart
from arguments import parse_with_cases
from attention_cases import CASES, Attend, AttentionCase, Tensors
from checks import check_compiled
from measure import measure_bandwidth
from tables import print_header, print_row
from timer import time_interleaved
from tuned import CaseError

BACKENDS = {"cudnn": SDPBackend.CUDNN_ATTENTION, "flash": SDPBackend.FLASH_ATTENTION}
PEERS = [*BACKENDS, "flex"]


@dataclass(frozen=True)
class Race:
    microseconds: dict[str, float]
    tuning_seconds: float
    cache_bytes: int


def attend_with(backend: SDPBackend, case: AttentionCase, inputs: Tensors) -> torch.Tensor:
    with sdpa_kernel(backend):
        return case.attend(inputs)


def run(attend: Attend, inputs: Tensors, *, trains: bool, goes_back: bool) -> list[torch.Tensor]:
    """Gives the output, or the gradients of Q, K and V. Q stands in for the output's gradient."""
    leaves = {name: inputs[name].detach().requires_grad_(trains) for name in "qkv"}
    output = attend(inputs | leaves)
    return (
        [*torch.autograd.grad(output, [*leaves.values()], inputs["q"])] if goes_back else [output]
    )


def race(case: AttentionCase, peers: list[str], rounds: int) -> Race:
    """A peer that cannot take the case is left out, as is one whose gradients would vary."""
    torch.manual_seed(0)
    with torch.device("cuda"):
        inputs = case.make_inputs()
    torch.use_deterministic_algorithms(case.is_backward)
    torch.utils.deterministic.fill_uninitialized_memory = False
    call = partial(run, inputs=inputs, trains=case.is_backward, goes_back=case.is_backward)
    sides: dict[str, Attend] = {"ours": torch.compile(case.attend, backend="mlir_autotune")}
    check_compiled(call(sides["ours"]), call(case.attend))

    if "flex" in peers:
        sides["flex"] = case.make_flex(inputs)
    for name in BACKENDS.keys() & peers if case.form != "window" else ():
        with contextlib.suppress(RuntimeError):
            call(attend := partial(attend_with, BACKENDS[name], case))
            sides[name] = attend
    calls = {name: partial(call, attend) for name, attend in sides.items()}
    if case.is_backward:
        calls |= {f"{name} forward": partial(call, sides[name], goes_back=False) for name in sides}
    times = time_interleaved(calls, rounds)
    own = {name: times[name] - times.get(f"{name} forward", 0) for name in sides}
    return Race(own, mlir_autotune.reports()[-1]["seconds"], case.count_cache_bytes(inputs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    args = parse_with_cases(parser, CASES, rounds=50)

    sides, names = ["ours", *args.peers], args.cases or [*CASES]
    decodes = [name for name in names if CASES[name].family == "decoding"]
    bandwidth = call_apart(measure_bandwidth) if decodes else 0
    print_header("Case", *(f"{side}, us" for side in sides), "Ratio", "Tuning, s", "Bandwidth")
    ratios, failures = {}, 0
    for name in names:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            os.environ.update(XDG_CACHE_HOME=cache)
            try:
                result = call_apart(partial(race, CASES[name], args.peers, args.rounds))
            except CaseError as error:
                print_row([name, f"FAILED: {error}"])
                failures += 1
                continue
        times = result.microseconds
        if theirs := [times[peer] for peer in args.peers if peer in times]:
            ratios[name] = min(theirs) / times["ours"]
        cells = [f"{times[side]:.1f}" if side in times else "" for side in sides]
        cells += [f"{ratios[name]:.2f}" if theirs else "", f"{result.tuning_seconds:.1f}"]
        share = f"{result.cache_bytes / times['ours'] / bandwidth:.0%}" if name in decodes else ""
        print_row([name, *cells, share])
    for family in ("forward", "decoding", "backward"):
        if own := [ratio for name, ratio in ratios.items() if CASES[name].family == family]:
            print(f"\nGeometric mean, {family}: {statistics.geometric_mean(own):.2f}")
    if failures:
        raise SystemExit("some cases failed")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times tuned libraries beside PyTorch, and the tuning itself. Prints Markdown tables."""

import argparse
import importlib
import os
import shutil
import statistics
import tempfile
from functools import partial
from pathlib import Path

import torch

from apart import call_apart
from cases import Case, select_cases
from measure import INDUCTOR_MODES, Outcome, Settings, measure_bandwidth, run_case, run_model
from memcheck import run_memcheck
from models import Model
from runs import Driver
from tables import print_header, print_row
from tuned import CaseError


def run_group(group: str, cases: list[Case | Model], settings: Settings) -> dict[str, Outcome]:
    """Prints a table, and returns the cases that did not fail."""
    bandwidth = call_apart(measure_bandwidth) if group == "memory" else None
    sides = ["ours", *settings.peers]
    shares = ["Of the bandwidth"] if bandwidth else []
    print_header("Case", *(f"{side}, us" for side in sides), "Ratio", *shares, "Notes")
    outcomes = {}
    for case in cases:
        run = partial(run_case, case) if isinstance(case, Case) else partial(run_model, case)
        try:
            # Inductor tunes up to five times slower in a process that has tuned before.
            outcome = call_apart(partial(run, settings))
        except CaseError as error:
            print_row([case.name, f"FAILED: {error}"])
            continue
        outcomes[case.name] = outcome
        times = outcome.race.microseconds
        cells = [f"{times[side]:.1f}" if side in times else "" for side in sides]
        if bandwidth:
            shares = [f"{sum(outcome.call.sizes) / times['ours'] / bandwidth:.0%}"]
        print_row([case.name, *cells, f"{outcome.ratio:.2f}", *shares, outcome.remark])
    if len(ratios := [outcome.ratio for outcome in outcomes.values()]) > 1:
        print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")
    return outcomes


def print_tuning(outcomes: dict[str, Outcome]) -> None:
    print_header("Case", "Cold, s", "Measured", "Warm, s", "Warm compiles", "Max-autotune, s")
    for name, outcome in outcomes.items():
        cold, warm = outcome.cold, outcome.warm
        again = [f"{warm.seconds:.2f}", str(warm.compiled)] if warm else ["", ""]
        peer = outcome.race.first_call_seconds.get("max-autotune")
        theirs = f"{peer:.1f}" if peer else ""
        print_row([name, f"{cold.seconds:.2f}", str(cold.measured), *again, theirs])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="cases or groups of them (default: all)")
    parser.add_argument("--effort", default="default", help="of the tuning")
    parser.add_argument("--peers", nargs="+", choices=["eager", *INDUCTOR_MODES], default=["eager"])
    parser.add_argument("--rounds", type=int, default=200, help="samples of each side")
    parser.add_argument("--driver", type=Path, default=Driver.find())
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
    if not call_apart(torch.cuda.is_available):
        parser.error("the benchmarks need a GPU")
    return args


def load_inductor(cache: Path) -> None:
    """Once, rather than in each case's process, and without starting CUDA."""
    os.environ.setdefault("TORCHINDUCTOR_CACHE_DIR", str(cache))
    os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"
    importlib.import_module("torch._inductor.compile_fx")


def main() -> None:
    args = parse_arguments()
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(0)
    print(f"{call_apart(torch.cuda.get_device_name)}, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if args.keep:
            args.keep.mkdir(parents=True)
            folder = args.keep.resolve()
        if INDUCTOR_MODES.keys() & args.peers:
            load_inductor(folder / "inductor")
        outcomes: dict[str, Outcome] = {}
        for group, cases in args.groups.items():
            # The random shapes are held against cuBLAS.
            peers = ["eager"] if group == "random" else args.peers
            settings = Settings(str(args.driver), args.effort, peers, args.rounds, folder)
            outcomes |= run_group(group, cases, settings)
        print_tuning(outcomes)
        if args.memcheck:
            print(f"\nmemcheck: {run_memcheck([each.call for each in outcomes.values()])}")
    if len(outcomes) < sum(map(len, args.groups.values())):
        raise SystemExit("some cases failed")


if __name__ == "__main__":
    main()

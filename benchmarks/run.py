#!/usr/bin/env python3
"""Times tuned libraries beside PyTorch, and the tuning itself. Prints Markdown tables."""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch

from cases import CASES, Case
from timer import time_interleaved
from tuned import TunedFunction, tune

INDUCTOR_MODES = {"inductor": "default", "max-autotune": "max-autotune-no-cudagraphs"}


def check(name: str, ours: torch.Tensor, expected: torch.Tensor) -> None:
    """Allows two units in the last place, on the scale of the element and of the result."""
    tolerance = max(2 * torch.finfo(expected.dtype).eps, 1e-4)
    reference = expected.float()
    bound = tolerance * (reference.abs() + reference.square().mean().sqrt())
    wrong = int((~((ours.float() - reference).abs() <= bound)).sum())
    if wrong:
        raise SystemExit(f"{name}: {wrong} elements differ from PyTorch's")


def time_kernels(case: Case, args: argparse.Namespace, folder: Path) -> list[str]:
    library = folder / f"lib{case.name}.so"
    database = folder / f"{case.name}-library.sqlite"
    tuning = tune(args.driver, case.source, library, database, "--abi=device", "--emit=shared")

    inputs = case.make_inputs()
    expected = case.peer(*inputs)
    result = torch.full_like(expected, float("nan"))
    ours = partial(TunedFunction(library, case.entry), *inputs, result)
    ours()
    check(case.name, result, expected)

    sides: dict[str, Callable[[], object]] = {"ours": ours}
    for peer in args.peers:
        function = case.peer
        if peer in INDUCTOR_MODES:
            function = torch.compile(
                lambda *tensors: case.peer(*tensors), mode=INDUCTOR_MODES[peer], dynamic=False
            )
        sides[peer] = partial(function, *inputs)
    times = time_interleaved(sides, args.rounds)
    torch.compiler.reset()
    ratio = min(times[peer] for peer in args.peers) / times["ours"]
    cells = [f"{microseconds:.1f}" for microseconds in times.values()]
    return [case.name, *cells, f"{ratio:.2f}", "; ".join(tuning.winners)]


def time_tuning(case: Case, args: argparse.Namespace, folder: Path) -> list[str]:
    database = folder / f"{case.name}.sqlite"
    outputs = [folder / f"{case.name}-{run}.mlir" for run in ("cold", "warm")]
    cold, warm = (tune(args.driver, case.source, output, database) for output in outputs)
    same = outputs[0].read_bytes() == outputs[1].read_bytes()
    cells = [f"{cold.seconds:.2f}", cold.measured, f"{warm.seconds:.2f}", warm.compiled]
    return [case.name, *map(str, cells), "yes" if same else "NO"]


def print_row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print_row(["---"] * len(titles))


def parse_arguments() -> argparse.Namespace:
    built = Path(__file__).parent.parent / "build/bin/mlir-autotune"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"default: all of {', '.join(CASES)}")
    parser.add_argument("--peers", nargs="+", choices=["eager", *INDUCTOR_MODES], default=["eager"])
    parser.add_argument("--rounds", type=int, default=200, help="samples of each side")
    parser.add_argument(
        "--driver", default=str(built) if built.exists() else shutil.which("mlir-autotune")
    )
    parser.add_argument("--keep", type=Path, help="a new folder for the libraries and reports")
    args = parser.parse_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"unknown cases: {', '.join(sorted(unknown))}")
    if not args.driver:
        parser.error("mlir-autotune was not found; run utils/build, or pass --driver")
    if not torch.cuda.is_available():
        parser.error("the benchmarks need a GPU")
    return args


def main() -> None:
    args = parse_arguments()
    cases = [CASES[name] for name in args.cases or CASES]
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if args.keep:
            args.keep.mkdir(parents=True)
            folder = args.keep.resolve()
        print_header("Case", "Cold, s", "Measured", "Warm, s", "Warm compiles", "Same bytes")
        for case in cases:
            print_row(time_tuning(case, args, folder))
        print_header("Case", "Ours, us", *(f"{peer}, us" for peer in args.peers), "Ratio", "Winner")
        for case in cases:
            print_row(time_kernels(case, args, folder))


if __name__ == "__main__":
    main()

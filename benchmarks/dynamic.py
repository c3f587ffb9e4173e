#!/usr/bin/env python3
"""Tunes one library for a range of sizes, and times it at sizes that it was not told."""

import argparse
import math
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from dynamic_cases import CASES, DynamicCase
from measure import LIBRARY_FLAGS, Settings, check, check_model
from memcheck import Call, run_memcheck
from models import FOLDER
from runs import Driver
from tables import print_header, print_row
from timer import time_interleaved
from tuned import TunedFunction

APPEND = "append"


def load(
    case: DynamicCase, settings: Settings, name: str, flags: list[str]
) -> tuple[TunedFunction, float]:
    """Returns the tuned function, and the seconds that tuning took."""
    library = f"lib{case.name}-{name}.so"
    tuning = settings.tune(FOLDER / f"{case.name}.mlir", library, *LIBRARY_FLAGS, *flags)
    return TunedFunction(settings.folder / library, "forward"), tuning.seconds


def run_case(
    case: DynamicCase, settings: Settings, args: argparse.Namespace, calls: list[Call]
) -> list[str]:
    """Prints a row for each size, adds to `calls`, and returns the case's row of the summary."""
    ranged, seconds = load(case, settings, "range", case.get_flags({}))
    peers = {"eager": case.peer}
    if "inductor" in settings.peers:
        peers["inductor"] = torch.compile(lambda *tensors: case.peer(*tensors), dynamic=True)
    chooser = random.Random(args.seed)
    of_peer, of_exact, exact_seconds = [], [], []
    print_header(case.name, *(f"{side}, us" for side in ["ours", *peers, "exact"]))
    for index in range(args.sizes):
        sizes = {span: span.draw(chooser) for span in dict.fromkeys(case.spans)}
        inputs = case.make_inputs(sizes)
        expected = case.peer(*inputs)
        result = torch.full(expected.shape, math.nan, dtype=expected.dtype, device="cuda")
        dims = [sizes[span] for span in case.spans]
        values = [*inputs, result, *dims]
        calls.append(
            Call(str(ranged.library), "forward", [x.nbytes for x in (*inputs, result)], dims)
        )
        sides: dict[str, Callable[[], object]] = {"ours": partial(ranged, *values)}
        sides["ours"]()
        if case.is_model:
            check_model(result, expected, case.peer(inputs[0], *(x.float() for x in inputs[1:])))
        else:
            check(result, expected)
        sides |= {name: partial(peer, *inputs) for name, peer in peers.items()}
        if index < args.exact:
            # The range's kernels are in the database, so only the static one is tuned.
            flags = case.get_flags({}) + case.get_flags(sizes)
            exact, once = load(case, settings, str(index), flags)
            exact_seconds.append(once)
            sides["exact"] = partial(exact, *values)
        times = time_interleaved(sides, settings.rounds)
        of_peer.append(min(times[name] for name in peers) / times["ours"])
        of_exact += [times["exact"] / times["ours"]] if "exact" in times else []
        label = " ".join(f"{span.name}={size}" for span, size in sizes.items())
        print_row([label, *(f"{each:.1f}" for each in times.values())])

    def summarize(ratios: list[float]) -> str:
        return f"{statistics.geometric_mean(ratios):.2f} ({min(ratios):.2f})" if ratios else ""

    once_cell = f"{statistics.mean(exact_seconds):.1f}" if exact_seconds else ""
    return [case.name, summarize(of_peer), summarize(of_exact), f"{seconds:.1f}", once_cell]


def time_append(settings: Settings) -> None:
    """One token goes into a short cache and a long one, at a position on the device."""
    source = FOLDER.parent.parent / "examples/cache.mlir"
    settings.tune(source, "libcache.so", *LIBRARY_FLAGS)
    append = TunedFunction(settings.folder / "libcache.so", "append")
    token = torch.randn(1024, dtype=torch.bfloat16, device="cuda")
    sides: dict[str, Callable[[], object]] = {}
    for rows in (1_000, 100_000):
        cache, position = token.new_zeros(rows, 1024), torch.tensor(0, device="cuda")
        sides[f"{rows:,} rows, us"] = partial(append, cache, position, token, cache, position, rows)
    print_header(APPEND, *sides)
    print_row(["", *(f"{each:.1f}" for each in time_interleaved(sides, settings.rounds).values())])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="(default: all)")
    parser.add_argument("--peers", nargs="+", choices=["eager", "inductor"], default=["eager"])
    parser.add_argument("--sizes", type=int, default=12, help="drawn log-uniformly for each case")
    parser.add_argument("--exact", type=int, default=12, help="of those, also tuned exactly")
    parser.add_argument("--rounds", type=int, default=50, help="samples of each side")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--driver", type=Path, default=Driver.find())
    parser.add_argument("--keep", type=Path, help="a folder for the libraries and reports")
    parser.add_argument("--memcheck", action="store_true", help="also sanitize every call")
    args = parser.parse_args()
    if unknown := set(args.cases) - {APPEND, *(case.name for case in CASES)}:
        parser.error(f"unknown cases {', '.join(sorted(unknown))}")
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        settings = Settings(str(args.driver), "default", args.peers, args.rounds, folder.resolve())
        chosen = [case for case in CASES if not args.cases or case.name in args.cases]
        calls: list[Call] = []
        rows = [run_case(case, settings, args, calls) for case in chosen]
        if not args.cases or APPEND in args.cases:
            time_append(settings)
        if args.memcheck:
            print(f"\nmemcheck: {run_memcheck(calls)}")
    print_header(
        "Case", "Of the best peer (worst)", "Of exact (worst)", "Tuning, s", "One shape, s"
    )
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main()

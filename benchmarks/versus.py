#!/usr/bin/env python3
"""Tunes the cases of run.py with two builds, and times the two libraries. Prints Markdown."""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

from cases import Case, select_cases
from measure import LIBRARY_FLAGS, Settings, bind
from models import Model
from runs import Driver
from tables import print_header, print_row
from timer import time_interleaved


def compare(case: Case | Model, builds: dict[str, Settings], scratch: Path) -> list[float]:
    """Returns each build's microseconds, and then the seconds that each took to tune."""
    if isinstance(case, Case):
        source, entry = case.find_source(scratch), case.entry
        inputs = case.program.make_inputs("cuda")
        expected = case.program.function(*inputs)
    else:
        module, source, entry = case.instantiate(), scratch / f"{case.name}.mlir", "forward"
        case.write_source(module, source)
        inputs = [case.make_input().cuda()]
        expected = module.cuda()(*inputs)
    sides: dict[str, Callable[[], object]] = {}
    seconds, library = [], f"lib{case.name}.so"
    for name, settings in builds.items():
        seconds.append(settings.tune(source, library, *LIBRARY_FLAGS).seconds)
        call, *_ = bind(settings.folder / library, entry, inputs, expected)
        sides[name] = call
    return [*time_interleaved(sides, builds["new"].rounds).values(), *seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the driver of the other build")
    parser.add_argument("cases", nargs="+", help="cases or groups of them")
    parser.add_argument("--driver", type=Path, default=Driver.find())
    parser.add_argument("--rounds", type=int, default=100, help="samples of each side")
    args = parser.parse_args()
    torch.set_grad_enabled(False)
    print_header("Case", "Old, us", "New, us", "Old tuning, s", "New tuning, s", "New over old")
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        new = Settings(str(args.driver), "default", [], args.rounds, Path(first))
        builds = {"old": replace(new, driver=args.old, folder=Path(second)), "new": new}
        for cases in select_cases(args.cases, seed=0).values():
            for case in cases:
                figures = compare(case, builds, new.folder)
                cells = [f"{each:.1f}" for each in figures]
                print_row([case.name, *cells, f"{figures[1] / figures[0]:.3f}"])


if __name__ == "__main__":
    main()

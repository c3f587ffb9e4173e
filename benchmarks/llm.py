#!/usr/bin/env python3
"""Times the matmuls of language models under `torch.compile`, beside PyTorch's. Prints Markdown."""

import argparse
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from apart import call_apart
from arguments import parse_with_cases
from checks import check_compiled
from llm_cases import CASES
from measure import measure_bandwidth
from tables import print_header, print_row
from timer import time_interleaved

PEERS = ["library", "inductor"]


def race(name: str, peers: list[str], rounds: int) -> tuple[dict[str, float], int]:
    """Returns each side's microseconds, and the bytes of the inputs."""
    torch.manual_seed(0)
    with torch.device("cuda"):
        work = CASES[name]()
    ours = torch.compile(work.function, backend="mlir_autotune", options={"no_db": True})
    sides: dict[str, Callable[[], Any]] = {
        "ours": partial(ours, *work.inputs),
        "library": work.library or partial(work.function, *work.inputs),
        "inductor": partial(torch.compile(work.function), *work.inputs),
    }
    check_compiled([sides["ours"]()], [sides["library"]()])
    times = time_interleaved({side: sides[side] for side in ("ours", *peers)}, rounds)
    return times, sum(each.nbytes for each in work.inputs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    args = parse_with_cases(parser, CASES, rounds=50)

    bandwidth, ratios = call_apart(measure_bandwidth), []
    print_header("Case", *(f"{side}, us" for side in ("ours", *args.peers)), "Ratio", "Bandwidth")
    for name in args.cases or CASES:
        times, size = call_apart(partial(race, name, args.peers, args.rounds))
        ratios.append(min(times[peer] for peer in args.peers) / times["ours"])
        cells = [f"{each:.1f}" for each in times.values()]
        print_row([name, *cells, f"{ratios[-1]:.2f}", f"{size / times['ours'] / bandwidth:.0%}"])
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")


if __name__ == "__main__":
    main()

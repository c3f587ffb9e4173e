#!/usr/bin/env python3
"""Tunes one library for a range of sizes, and times it at sizes that it was not told."""

import argparse
import math
import random
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch.nn import functional

from cases import conv_relu, linear_gelu
from measure import LIBRARY_FLAGS, Settings, check
from models import FOLDER
from runs import Driver
from tables import print_header, print_row
from timer import time_interleaved
from tuned import TunedFunction


@dataclass(frozen=True)
class Span:
    """A dimension that varies. Those with one name are equal."""

    name: str
    low: int
    high: int
    step: int = 1

    def __str__(self) -> str:
        return f"{self.low}..{self.high}/{self.step}"

    def draw(self, chooser: random.Random) -> int:
        size = 2 ** chooser.uniform(math.log2(self.low), math.log2(self.high))
        return self.step * round(size / self.step)


@dataclass(frozen=True)
class DynamicCase:
    name: str
    shapes: tuple[tuple[int | Span, ...], ...]
    peer: Callable[..., torch.Tensor]

    @property
    def spans(self) -> list[Span]:
        """In the order in which the library takes them."""
        return [each for shape in self.shapes for each in shape if isinstance(each, Span)]

    def get_flags(self, sizes: dict[Span, int]) -> list[str]:
        """Gives the ranges, or for those in `sizes` an exact sample."""
        return [
            f"--shape=forward:{index}="
            + "x".join(str(sizes.get(n, n) if isinstance(n, Span) else n) for n in shape)
            for index, shape in enumerate(self.shapes)
            if any(isinstance(each, Span) for each in shape)
        ]


def rms_norm(x: torch.Tensor, gain: torch.Tensor) -> torch.Tensor:
    return functional.rms_norm(x, (4096,), gain, 1e-6)


M, N, K = (Span(name, 64, 4096, 8) for name in "MNK")
HEADS = (Span("batch", 1, 16), 16, Span("length", 64, 4096), 64)
IMAGES = (Span("batch", 1, 64), Span("height", 14, 112), Span("width", 14, 112), 128)
CASES = [
    DynamicCase("dynamic-linear", ((Span("M", 1, 8192), 4096), (4096, 4096), (4096,)), linear_gelu),
    DynamicCase("dynamic-matmul", ((M, K), (K, N)), torch.matmul),
    DynamicCase("dynamic-softmax", ((4096, Span("length", 32, 32768)),), lambda x: x.softmax(1)),
    DynamicCase("dynamic-rmsnorm", ((Span("rows", 1, 16384), 4096), (4096,)), rms_norm),
    DynamicCase("dynamic-attention", (HEADS,) * 3, functional.scaled_dot_product_attention),
    DynamicCase("dynamic-conv", (IMAGES, (128, 3, 3, 128)), conv_relu),
]


def load(
    case: DynamicCase, settings: Settings, name: str, flags: list[str]
) -> tuple[TunedFunction, float]:
    """Returns the tuned function, and the seconds that tuning took."""
    library = f"lib{case.name}-{name}.so"
    tuning = settings.tune(FOLDER / f"{case.name}.mlir", library, *LIBRARY_FLAGS, *flags)
    return TunedFunction(settings.folder / library, "forward"), tuning.seconds


def run_case(case: DynamicCase, settings: Settings, args: argparse.Namespace) -> list[str]:
    """Prints a row for each size, and returns the case's row of the summary."""
    ranged, seconds = load(case, settings, "range", case.get_flags({}))
    peers = {"eager": case.peer}
    if "inductor" in settings.peers:
        peers["inductor"] = torch.compile(lambda *tensors: case.peer(*tensors), dynamic=True)
    chooser = random.Random(args.seed)
    of_peer, of_exact, exact_seconds = [], [], []
    print_header(case.name, *(f"{side}, us" for side in ["ours", *peers, "exact"]))
    for index in range(args.sizes):
        sizes = {span: span.draw(chooser) for span in dict.fromkeys(case.spans)}
        shapes = [[sizes[n] if isinstance(n, Span) else n for n in each] for each in case.shapes]
        inputs = [torch.randn(shape, dtype=torch.bfloat16, device="cuda") for shape in shapes]
        expected = case.peer(*inputs)
        result = torch.full(expected.shape, math.nan, dtype=expected.dtype, device="cuda")
        values = [*inputs, result, *(sizes[span] for span in case.spans)]
        sides: dict[str, Callable[[], object]] = {"ours": partial(ranged, *values)}
        sides["ours"]()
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
    args = parser.parse_args()
    if unknown := set(args.cases) - {case.name for case in CASES}:
        parser.error(f"unknown cases {', '.join(sorted(unknown))}")
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        settings = Settings(str(args.driver), "default", args.peers, args.rounds, folder.resolve())
        chosen = [case for case in CASES if not args.cases or case.name in args.cases]
        rows = [run_case(case, settings, args) for case in chosen]
    print_header(
        "Case", "Of the best peer (worst)", "Of exact (worst)", "Tuning, s", "One shape, s"
    )
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Records random programs, fits the cost model to them, and judges it. Prints Markdown.

`record` needs a GPU, and adds batches of programs to recorded/. `fit` writes the model's weights.
Once those are built, `judge` ranks the benchmark's kernels, which the model is never fitted to, and
puts their recordings in that order for the tests of the search.
"""

import argparse
import json
import math
import random
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

import torch

from network import Kernel, fit, print_weights, rank
from recordings import CASES, OF_CASES, Recording, record
from runs import Driver
from samples import write_batch
from tables import print_header, print_row

OF_SAMPLES = Path(__file__).parent / "recorded"
WEIGHTS = Path(__file__).parent.parent / "lib/Tuning/CostModel/Weights.inc"
TARGET = "target=sm_90a"
COUNTS = [1, 2, 4, 8, 16]


def prepare_batch(driver: Driver, number: int) -> tuple[Path, str]:
    """Returns its source, and the options for listing its candidates."""
    source = driver.folder / f"{number}.mlir"
    source.write_text(write_batch(number))
    return source, "" if number % 4 == 3 else "allow=tf32"


def choose(labels: list[str], lag: float) -> list[str]:
    """Most are from near the front of the list, and of the leading generators."""
    dice = random.Random(labels[0] + str(len(labels)))
    keys = {label: dice.expovariate(1 / (rank + 8) ** 1.2) for rank, label in enumerate(labels)}
    return sorted(labels, key=keys.__getitem__)[: 64 if lag < 1.05 else 28 if lag < 1.4 else 10]


def record_batches(driver: Driver, numbers: list[int]) -> None:
    for number in numbers:
        listing = driver.list_candidates(*prepare_batch(driver, number))
        record(driver, listing, choose).write(OF_SAMPLES / f"{number}.txt")


def read_batch(driver: Driver, path: Path) -> list[Kernel]:
    """The traits are those of the present build. What it no longer lists is left out."""
    source, options = prepare_batch(driver, int(path.stem))
    passes = f"autotune-outline,autotune-emit-candidates{{{TARGET} {options}}}"
    printed = driver.run_passes(source, f"{passes},autotune-print-features", "-o=/dev/null")
    recording, kernels = Recording.read(path), []
    for listed in map(json.loads, printed.splitlines()):
        known, name = listed["candidates"], listed["kernel"]
        times = recording.get_times(name) if name in recording.kernels else {}
        if len(labels := [label for label in times if label in known]) > 1:
            losses = torch.tensor([times[label] for label in labels]).log()
            traits = [listed["traits"] | known[label] for label in labels]
            kernels.append(Kernel(traits, losses - losses.min()))
    return kernels


def print_losses(title: str, orders: Iterable[list[float]]) -> None:
    """Each order has the logarithms of a kernel's times over its best."""
    by_count = zip(*([min(order[:count]) for count in COUNTS] for order in orders), strict=True)
    print_row([title, *(f"{math.expm1(statistics.mean(each)):.1%}" for each in by_count)])


def fit_weights(driver: Driver) -> None:
    """First it judges each batch by a model that is fitted to the others."""
    batches = [read_batch(driver, path) for path in sorted(OF_SAMPLES.glob("*.txt"))]
    kernels, orders = [each for batch in batches for each in batch], []
    for left_out in batches:
        model = fit([each for batch in batches if batch is not left_out for each in batch])
        orders += [rank(model, each) for each in left_out]
    print_header(f"Of {len(kernels)} kernels", *(f"Best of {count}" for count in COUNTS))
    print_losses("As recorded", (each.losses.tolist() for each in kernels))
    print_losses("By the model", orders)
    WEIGHTS.write_text(print_weights(fit(kernels)))


def judge(driver: Driver) -> None:
    orders = []
    for path in sorted(OF_CASES.glob("*.txt")):
        recording = Recording.read(path)
        listed = driver.list_candidates(CASES / f"{path.stem}.mlir", TARGET).get_labels()
        for (name, lines), labels in zip(recording.kernels.items(), listed, strict=True):
            recording.kernels[name] = {label: lines[label] for label in labels if label in lines}
            times = [*recording.get_times(name).values()]
            orders.append([math.log(each / min(times)) for each in times])
        recording.write(path)
    print_header(f"Of {len(orders)} kernels", *(f"Best of {count}" for count in COUNTS))
    print_losses("By the model", orders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["record", "fit", "judge"])
    parser.add_argument("batches", nargs="*", type=int, help="the numbers of those to record")
    parser.add_argument("--driver", type=Path, default=Driver.find())
    args = parser.parse_args()
    if (args.step == "record") != bool(args.batches):
        parser.error("record takes the numbers of batches, and the other steps take none")
    if not args.driver:
        parser.error("mlir-autotune was not found; run utils/build, or pass --driver")
    with tempfile.TemporaryDirectory() as temporary:
        driver = Driver(args.driver, "cuda", Path(temporary))
        if args.step == "record":
            record_batches(driver, args.batches)
        else:
            (fit_weights if args.step == "fit" else judge)(driver)


if __name__ == "__main__":
    main()

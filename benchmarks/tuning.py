#!/usr/bin/env python3
"""Measures the tuner itself, and prints Markdown tables. Needs no PyTorch."""

import argparse
import itertools
import os
import signal
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from recordings import CASES, OF_CASES, Recording, get_heading, record
from runs import Driver, count_cores, get_label, get_winners
from tables import print_header, print_row

MODELS = ["bart-encoder", "efficientnet-b0"]
KERNELS = sorted(path.stem for path in CASES.glob("*.mlir") if path.stem not in MODELS)


def measure_cold(driver: Driver, args: argparse.Namespace) -> None:
    """The floor is the larger of compile time per worker and measuring time per device."""
    print_header("Case", "Cold, s", "Compiling, s", "Measuring, s", "Over the floor", "Warm, s")
    for name in args.cases or KERNELS + MODELS:
        source, database = CASES / f"{name}.mlir", f"--db={driver.folder / name}.sqlite"
        cold = driver.tune(f"{name}-cold", source, database)
        warm = min(driver.time(source, database) for _ in range(3))
        floors = [cold.get_busy_seconds(kind) for kind in ("compile", "measure")]
        over = f"{cold.seconds / max(floors) - 1:.0%}"
        print_row([name, *(f"{each:.2f}" for each in (cold.seconds, *floors)), over, f"{warm:.2f}"])


def measure_resident(driver: Driver, args: argparse.Namespace) -> None:
    """Each case has an empty database, and finds the workers and the CUDA context ready."""
    socket, starter = driver.folder / "tuner.sock", driver.folder / "starter.mlir"
    write_chain(starter, 1)
    print_header("Case", "Cold, s")
    with subprocess.Popen([driver.path, "serve", f"--listen={socket}"]) as server:
        try:
            driver.time(starter, f"--server={socket}", "--no-db")
            for name in args.cases or KERNELS + MODELS:
                flags = f"--server={socket}", f"--db={driver.folder / name}.sqlite"
                print_row([name, f"{driver.time(CASES / f'{name}.mlir', *flags):.2f}"])
        finally:
            server.terminate()


def measure_workers(driver: Driver, args: argparse.Namespace) -> None:
    """From the start of the first compilation to the end of the last."""
    cores = count_cores()
    print_header("Case", "Candidates", "-j1, s", f"-j{cores}, s", "Speed-up")
    for name in args.cases or ["linear-decode"]:
        count, listing = 6 * cores, driver.list_candidates(CASES / f"{name}.mlir")
        listed = listing.keep(labels[:count] for labels in listing.get_labels())
        one, many = (
            driver.tune(
                f"{name}-j{jobs}", listed, "--no-db", "--effort=exhaustive", f"-j{jobs}"
            ).get_span_seconds("compile")
            for jobs in (1, cores)
        )
        print_row([name, str(count), f"{one:.2f}", f"{many:.2f}", f"{one / many:.1f}"])


def measure_picks(driver: Driver, args: argparse.Namespace) -> None:
    """The picks of two efforts race the fastest of a recording, whose times flatter them."""
    print_header("Kernel", "Candidates", "Best, us", "Loss by default", "Loss without effort")
    losses = []
    for name in args.cases or sorted(path.stem for path in OF_CASES.glob("*.txt")):
        source, path = CASES / f"{name}.mlir", (args.record or OF_CASES) / f"{name}.txt"
        listing = driver.list_candidates(source)
        if args.record:
            record(driver, listing).write(path)
        default, recording = driver.tune(f"{name}-default", source, "--no-db"), Recording.read(path)
        if recording.heading != get_heading(default):
            raise SystemExit(f"{path} is of another GPU; pass --record")
        guessed = driver.tune(f"{name}-none", source, "--no-db", "--effort=none")
        picks = [*zip(get_winners(default), get_winners(guessed), strict=True)]
        fields = [
            {*both, *sorted(times, key=times.__getitem__)[:3]}
            for both, times in zip(picks, map(recording.get_times, recording.kernels), strict=True)
        ]
        race = driver.tune(
            f"{name}-picks", listing.keep(fields), "--no-db", "--effort=exhaustive"
        ).report["kernels"]
        for kernel, both, labels in zip(race, picks, listing.get_labels(), strict=True):
            times = {get_label(c): c["median_us"] for c in kernel["candidates"] if c["median_us"]}
            # Equal binaries are timed once. One without a time counts as the slowest.
            best, slowest = min(times.values()), max(times.values())
            losses.append([times.get(each, slowest) / best - 1 for each in both])
            cells = [f"{each:.1%}" for each in losses[-1]]
            print_row([f"{name}: {kernel['name']}", str(len(labels)), f"{best:.1f}", *cells])
    for title, reduce in (("Mean", statistics.mean), ("Worst", max)):
        print_row([title, "", "", *(f"{reduce(each):.1%}" for each in zip(*losses, strict=True))])


def write_chain(path: Path, kernels: int) -> None:
    """A function of products that all differ in shape."""
    widths = [64 + 8 * index for index in range(kernels + 1)]
    rows = [f"tensor<32x{width}xf32>" for width in widths]
    weights = [f"tensor<{widths[i]}x{widths[i + 1]}xf32>" for i in range(kernels)]
    arguments = ", ".join(f"%w{index}: {each}" for index, each in enumerate(weights))
    lines = [f"func.func @chain(%x0: {rows[0]}, {arguments}) -> {rows[-1]} {{"]
    for i, result in enumerate(rows[1:]):
        lines += [
            f"%z{i} = arith.constant dense<0.0> : {result}",
            f"%x{i + 1} = linalg.matmul ins(%x{i}, %w{i} : {rows[i]}, {weights[i]})",
            f"    outs(%z{i} : {result}) -> {result}",
        ]
    path.write_text("\n".join([*lines, f"return %x{kernels} : {rows[-1]}", "}"]))


def measure_scaling(driver: Driver, _: argparse.Namespace) -> None:
    """Of the parent alone, in a cold run at the effort `quick`."""
    print_header("Kernels", "Parent's CPU time, s", "Parent's peak memory, MB")
    for kernels in (20, 200):
        source = driver.folder / f"chain-{kernels}.mlir"
        write_chain(source, kernels)
        seconds, peak = driver.measure_parent(source, f"--db={source}.sqlite", "--effort=quick")
        print_row([str(kernels), f"{seconds:.2f}", f"{peak / 1e6:.0f}"])


def write_offsets(path: Path, kernels: int) -> None:
    """Functions that each add another constant."""
    row = "tensor<1024xf32>"
    path.write_text(
        "".join(
            f"func.func @add{i}(%x: {row}) -> {row} {{\n"
            f"%c = arith.constant dense<{i + 1}.0> : {row}\n"
            f"%y = arith.addf %x, %c : {row}\nreturn %y : {row}\n}}\n"
            for i in range(kernels)
        )
    )


def measure_devices(driver: Driver, _: argparse.Namespace) -> None:
    """On the tests' stand-in driver, whose launches sleep for long enough to be the limit."""
    source = driver.folder / "offsets.mlir"
    write_offsets(source, 40)
    stand_in = driver.path.resolve().parent.parent / "libexec/mlir-autotune-tests"
    os.environ.pop("CUDA_VISIBLE_DEVICES", None)
    os.environ |= {"LD_LIBRARY_PATH": str(stand_in), "STAND_IN_MILLISECONDS": "200"}
    print_header("Effort", "Devices", "Measuring, s", "Measured")
    for effort, devices in itertools.product(("quick", "default"), (1, 8)):
        os.environ["STAND_IN_GPUS"] = ",".join(["plain"] * devices)
        run = driver.tune(f"{effort}-{devices}", source, "--no-db", f"--effort={effort}")
        measured = sum(each["measured"] for each in run.report["devices"])
        print_row([effort, str(devices), f"{run.get_span_seconds('measure'):.1f}", str(measured)])


def measure_signals(driver: Driver, _: argparse.Namespace) -> None:
    """At several moments of a cold run."""
    print_header("Signal", "Until every process has ended, at worst, s")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        worst = max(
            driver.time_stop(CASES / "bart-encoder.mlir", number, delay)
            for delay in (0.1, 0.3, 0.7, 1.5, 3)
        )
        print_row([number.name, f"{worst:.2f}"])


def main() -> None:
    measures: dict[str, Callable[[Driver, argparse.Namespace], None]] = {
        "cold": measure_cold,
        "resident": measure_resident,
        "workers": measure_workers,
        "picks": measure_picks,
        "scaling": measure_scaling,
        "devices": measure_devices,
        "signals": measure_signals,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("cases", nargs="*", help="names of files in cases/")
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--driver", type=Path, default=Driver.find())
    parser.add_argument("--keep", type=Path, help="a new folder for the reports and traces")
    parser.add_argument("--record", type=Path, help="a folder where `picks` makes new recordings")
    args = parser.parse_args()
    if unknown := set(args.cases) - {*KERNELS, *MODELS}:
        parser.error(f"unknown cases {', '.join(sorted(unknown))}")
    if not args.driver:
        parser.error("mlir-autotune was not found; run utils/build, or pass --driver")
    if args.keep:
        args.keep.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        driver = Driver(args.driver, args.device, args.keep or Path(temporary))
        measures[args.measure](driver, args)


if __name__ == "__main__":
    main()

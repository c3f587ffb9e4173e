"""Times many candidates of each kernel, for the cost model and for tests of the search.

In a recording, a line `kernel NAME` begins a kernel, and `generator NAME KNOB...` a run of its
candidates, in the order of guessing. Each has its knobs' values, its microseconds or else its
status, the milliseconds that it took to compile, and the bytes that it spills.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from runs import Driver, Json, Listing, Run, get_generator, get_label

CASES = Path(__file__).parent / "cases"
OF_CASES = Path(__file__).parent.parent / "test/Inputs/recordings"

# A generator is left at its first few guesses if those take this many times the best time.
FIRST_FEW, HOPELESS = 3, 2.5

# Takes a generator's labels, and the time of its first few over the best.
Chooser = Callable[[list[str], float], list[str]]


@dataclass(frozen=True)
class Recording:
    heading: str
    # By the kernel's name and the candidate's label, the last three words of its line.
    kernels: dict[str, dict[str, list[str]]]

    @staticmethod
    def of(run: Run) -> "Recording":
        jobs = run.get_jobs("compile")
        compiles = {(job["name"], job["args"]["detail"]): job["dur"] // 1000 for job in jobs}
        kernels: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for kernel in run.report["kernels"]:
            scale = get_race_scale(kernel["candidates"])
            for each in kernel["candidates"]:
                label, outcome = get_label(each), each["status"]
                if outcome == "ok":
                    outcome = f"{each['median_us'] * (scale if 'alone_us' in each else 1):.2f}"
                costs = compiles[kernel["name"], label], each.get("spill_bytes", 0)
                kernels[kernel["name"]][label] = [outcome, *map(str, costs)]
        return Recording(get_heading(run), kernels)

    @staticmethod
    def read(path: Path) -> "Recording":
        heading, *lines = path.read_text().splitlines()
        kernels: dict[str, dict[str, list[str]]] = {}
        for words in map(str.split, lines):
            if words[0] == "kernel":
                kernel = kernels[words[1]] = {}
            elif words[0] == "generator":
                generator, *names = words[1:]
            else:
                knobs = dict(zip(names, words[:-3], strict=True))
                kernel[get_label({"generator": generator, "knobs": knobs})] = words[-3:]
        return Recording(heading, kernels)

    def write(self, path: Path) -> None:
        lines = [self.heading]
        for name, kernel in self.kernels.items():
            lines.append(f"kernel {name}")
            for generator, labels in groupby(kernel, get_generator):
                for position, label in enumerate(labels):
                    knobs = dict(each.split("=") for each in label.split()[1:])
                    if position == 0:
                        lines.append(" ".join(["generator", generator, *knobs]))
                    lines.append(" ".join([*knobs.values(), *kernel[label]]))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n")

    def get_times(self, kernel: str) -> dict[str, float]:
        """Of the candidates that have one."""
        outcomes = {label: words[0] for label, words in self.kernels[kernel].items()}
        return {label: float(each) for label, each in outcomes.items() if each[0].isdigit()}


def get_race_scale(candidates: list[Json]) -> float:
    """A race slows the GPU down. This makes its times compare with the others."""
    finalists = [each for each in candidates if "alone_us" in each]
    ratios: list[float] = [each["alone_us"] / each["median_us"] for each in finalists]
    return statistics.median(ratios or [1.0])


def get_heading(run: Run) -> str:
    return f"# {run.report['devices'][0]['name']}"


def group_by_generator(labels: list[str]) -> list[list[str]]:
    groups = defaultdict(list)
    for label in labels:
        groups[get_generator(label)].append(label)
    return [*groups.values()]


def record(
    driver: Driver, listing: Listing, choose: Chooser = lambda labels, _: labels
) -> Recording:
    """Times the first few guesses of each generator, and then what `choose` adds to them."""

    def run(kept: list[set[str]]) -> Recording:
        source = listing.keep(kept)
        return Recording.of(driver.tune(source.stem, source, "--no-db", "--effort=exhaustive"))

    kernels = [*map(group_by_generator, listing.get_labels())]
    kept = [{label for group in groups for label in group[:FIRST_FEW]} for groups in kernels]
    first = run(kept)
    for labels, groups, name in zip(kept, kernels, first.kernels, strict=True):
        times = first.get_times(name)
        for group in groups:
            lag = min(times.get(label, math.inf) for label in group) / min(times.values())
            labels.update(choose(group, lag) if lag < HOPELESS else [])
    return run(kept)

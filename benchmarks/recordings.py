"""Keeps the times of an exhaustive run, for tests of the search.

A line `kernel NAME` begins a kernel, and `generator NAME KNOB...` a run of its candidates, in
the order of guessing. Each has its knobs' values, its microseconds or else its status, the
milliseconds that it took to compile, and the bytes that it spills.
"""

import statistics
from itertools import groupby
from pathlib import Path

from runs import Json, Run


def get_race_scale(candidates: list[Json]) -> float:
    """A race slows the GPU down. This makes its times compare with the others."""
    finalists = [each for each in candidates if "alone_us" in each]
    ratios: list[float] = [each["alone_us"] / each["median_us"] for each in finalists]
    return statistics.median(ratios or [1.0])


def get_heading(run: Run) -> str:
    return f"# {run.report['devices'][0]['name']}, by benchmarks/tuning.py picks --record"


def write_recording(path: Path, run: Run) -> None:
    compiles = {(job["name"], job["args"]["detail"]): job["dur"] for job in run.get_jobs("compile")}
    lines = [get_heading(run)]
    for kernel in run.report["kernels"]:
        lines.append(f"kernel {kernel['name']}")
        scale = get_race_scale(kernel["candidates"])
        for (generator, *names), candidates in groupby(
            kernel["candidates"], lambda each: (each["generator"], *sorted(each["knobs"]))
        ):
            lines.append(" ".join(["generator", generator, *names]))
            for each in candidates:
                values = [each["knobs"][name] for name in names]
                label = " ".join([generator, *(f"{name}={each['knobs'][name]}" for name in names)])
                outcome = each["status"]
                if outcome == "ok":
                    outcome = f"{each['median_us'] * (scale if 'alone_us' in each else 1):.2f}"
                costs = [compiles[kernel["name"], label] // 1000, each.get("spill_bytes", 0)]
                lines.append(" ".join(map(str, [*values, outcome, *costs])))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")


def read_fastest(path: Path, run: Run, count: int) -> list[list[int]]:
    """The positions of each kernel's fastest. `run` must have the same GPU and candidates."""
    heading, *lines = path.read_text().splitlines()
    kernels: list[list[tuple[Json, str]]] = []
    for first, *words in map(str.split, lines):
        if first == "kernel":
            kernels.append([])
        elif first == "generator":
            names = words[1:]
        else:
            *values, outcome, _, _ = first, *words
            kernels[-1].append((dict(zip(names, map(int, values), strict=True)), outcome))
    listed = [[each["knobs"] for each in kernel["candidates"]] for kernel in run.report["kernels"]]
    if heading != get_heading(run) or listed != [[knobs for knobs, _ in each] for each in kernels]:
        raise SystemExit(f"{path} is of another GPU or other candidates; pass --record")
    rankings = (
        sorted((float(time), place) for place, (_, time) in enumerate(each) if time[0].isdigit())
        for each in kernels
    )
    return [[place for _, place in ranking[:count]] for ranking in rankings]

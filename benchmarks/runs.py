"""Runs the driver, and reads its report and trace."""

import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LIST = re.compile(r"candidates = \[[^\]]*\]")
CANDIDATE = re.compile(r'#autotune\.candidate<"([^"]*)"([^>]*)>')


@dataclass(frozen=True)
class Run:
    seconds: float
    report: Json
    events: list[Json]

    def get_jobs(self, kind: str) -> list[Json]:
        return [event for event in self.events if event.get("cat") == kind]

    def get_busy_seconds(self, kind: str) -> float:
        """The mean over the workers or devices that do this kind of job."""
        jobs = self.get_jobs(kind)
        return float(sum(job["dur"] for job in jobs)) / len({job["tid"] for job in jobs}) / 1e6

    def get_span_seconds(self, kind: str) -> float:
        jobs = self.get_jobs(kind)
        end = max(job["ts"] + job["dur"] for job in jobs)
        return float(end - min(job["ts"] for job in jobs)) / 1e6


def get_winners(run: Run) -> list[str]:
    return [get_label(each["candidates"][each["selected"]]) for each in run.report["kernels"]]


@dataclass(frozen=True)
class Listing:
    """A program's kernels with their candidates, which are known by their labels."""

    text: str
    path: Path

    def get_labels(self) -> list[list[str]]:
        return [[*map(read_label, CANDIDATE.finditer(each))] for each in LIST.findall(self.text)]

    def keep(self, kept: Iterable[Container[str]]) -> Path:
        """Writes the program with only those candidates of each kernel."""
        choices = iter(kept)

        def narrow(match: re.Match[str]) -> str:
            labels = next(choices)
            chosen = [
                each[0] for each in CANDIDATE.finditer(match[0]) if read_label(each) in labels
            ]
            return f"candidates = [{', '.join(chosen)}]"

        self.path.write_text(LIST.sub(narrow, self.text))
        return self.path


def get_label(candidate: Json) -> str:
    """Such as `loops block_x=256 block_y=1`, as the tuner prints it."""
    knobs = sorted(candidate["knobs"].items())
    return " ".join([candidate["generator"], *(f"{name}={value}" for name, value in knobs)])


def read_label(attribute: re.Match[str]) -> str:
    knobs = dict(re.findall(r"(\w+) = (-?\d+)", attribute[2]))
    return get_label({"generator": attribute[1], "knobs": knobs})


def get_generator(label: str) -> str:
    return label.partition(" ")[0]


def count_cores() -> int:
    """Up to 16, so that a larger machine gives a figure that compares."""
    return min(len(os.sched_getaffinity(0)), 16)


def list_parents() -> dict[int, int]:
    """The parent of each living process."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


def list_family(pid: int) -> set[int]:
    parents, family = list_parents(), {pid}
    while more := {child for child, parent in parents.items() if parent in family} - family:
        family |= more
    return family


@dataclass(frozen=True)
class Driver:
    path: Path
    device: str
    folder: Path

    @staticmethod
    def find() -> Path | None:
        built = Path(__file__).parent.parent / "build/bin/mlir-autotune"
        found = built if built.exists() else shutil.which("mlir-autotune")
        return Path(found) if found else None

    def make_command(self, source: Path, *flags: str) -> list[str | Path]:
        output = self.folder / "tuned.mlir"
        return [self.path, "tune", source, f"--device={self.device}", "-o", output, *flags]

    def time(self, source: Path, *flags: str) -> float:
        """The wall time of the whole process."""
        start = time.perf_counter()
        finished = subprocess.run(self.make_command(source, *flags), stderr=subprocess.PIPE)
        if finished.returncode != 0:
            raise SystemExit(finished.stderr.decode())
        return time.perf_counter() - start

    def tune(self, name: str, source: Path, *flags: str) -> Run:
        report, trace = (self.folder / f"{name}.{kind}.json" for kind in ("report", "trace"))
        seconds = self.time(source, f"--report={report}", f"--trace={trace}", *flags)
        events = json.loads(trace.read_text())["traceEvents"]
        return Run(seconds, json.loads(report.read_text()), events)

    def measure_parent(self, source: Path, *flags: str) -> tuple[float, int]:
        """Its CPU seconds and peak bytes. `wait4` would add those of its children."""
        parent = subprocess.Popen(self.make_command(source, *flags), stderr=subprocess.DEVNULL)
        folder, peak = Path(f"/proc/{parent.pid}"), 0
        while not os.waitid(os.P_PID, parent.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            sizes = re.findall(r"Vm(?:HWM|RSS):\s*(\d+)", (folder / "status").read_text())
            peak = max([peak, *(1024 * int(size) for size in sizes)])
            time.sleep(0.01)
        ticks = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        if parent.wait() != 0:
            raise SystemExit(f"{source} did not tune")
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), peak

    def time_stop(self, source: Path, number: int, delay: float) -> float:
        """From a signal to the parent, sent after `delay`, until its descendants have ended too."""
        command = self.make_command(source, f"--db={self.folder}/stop-{number}-{delay}.sqlite")
        parent = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        time.sleep(delay)
        family = list_family(parent.pid)
        start = time.perf_counter()
        parent.send_signal(number)
        parent.wait()
        while not family.isdisjoint(list_parents()):
            time.sleep(0.002)
        return time.perf_counter() - start

    def run_passes(self, source: Path, passes: str, *flags: str) -> str:
        plugin = self.path.resolve().parent.parent / "lib/AutotunePlugin.so"
        command = [shutil.which("mlir-opt-22") or "mlir-opt", str(source), *flags]
        command += ["-p", f"builtin.module({passes})"]
        command += [f"--load-{kind}-plugin={plugin}" for kind in ("dialect", "pass")]
        return subprocess.check_output(command, text=True)

    def list_candidates(self, source: Path, options: str = "") -> Listing:
        """`options` are those of `autotune-emit-candidates`."""
        passes = f"autotune-outline,autotune-emit-candidates{{device={self.device} {options}}}"
        return Listing(self.run_passes(source, passes), self.folder / f"{source.stem}-listed.mlir")

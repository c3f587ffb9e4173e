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


def get_winners(run: Run) -> list[int]:
    return [kernel["selected"] for kernel in run.report["kernels"]]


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

    def keep_candidates(self, source: Path, kept: Iterable[Container[int]]) -> Path:
        """Writes `source` with, for each kernel, only the candidates at those positions."""
        plugin = self.path.resolve().parent.parent / "lib/AutotunePlugin.so"
        passes = f"autotune-outline,autotune-emit-candidates{{device={self.device}}}"
        command = [shutil.which("mlir-opt-22") or "mlir-opt", str(source), "-p"]
        command += [f"builtin.module({passes})"]
        command += [f"--load-{kind}-plugin={plugin}" for kind in ("dialect", "pass")]
        choices = iter(kept)

        def narrow(match: re.Match[str]) -> str:
            positions = next(choices)
            found = re.findall(r"#autotune\.candidate<[^>]*>", match[0])
            chosen = (each for position, each in enumerate(found) if position in positions)
            return f"candidates = [{', '.join(chosen)}]"

        listed = self.folder / f"{source.stem}-listed.mlir"
        text = subprocess.check_output(command, text=True)
        listed.write_text(re.sub(r"candidates = \[[^\]]*\]", narrow, text))
        return listed

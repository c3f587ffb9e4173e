"""Tunes a case into a shared library, and calls that from PyTorch."""

import ctypes
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from runs import get_label


class CaseError(Exception):
    """A case did not tune, or gave a wrong result."""


@dataclass(frozen=True)
class Tuning:
    seconds: float
    measured: int
    compiled: int
    winners: list[str]


def tune(driver: str, source: Path, database: Path, output: Path, *flags: str) -> Tuning:
    """Runs the driver, and times its whole process."""
    report_path = output.with_suffix(".json")
    command = [driver, "tune", str(source), "-o", str(output), "--device=cuda", "--strict"]
    command += [f"--db={database}", f"--report={report_path}", *flags]
    start = time.perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if finished.returncode != 0:
        raise CaseError(f"{' '.join(command)} failed:\n{finished.stderr}")
    report = json.loads(report_path.read_text())
    winners = [kernel["candidates"][kernel["selected"]] for kernel in report["kernels"]]
    return Tuning(
        seconds,
        measured=sum(device["measured"] for device in report["devices"]),
        compiled=sum(worker["jobs"] for worker in report["workers"]),
        winners=[*map(get_label, winners)],
    )


class TunedFunction:
    """A function of a library that `--abi=device --emit=shared` wrote."""

    def __init__(self, library: Path, name: str) -> None:
        self.library = library
        loaded = ctypes.CDLL(str(library))
        self._function = loaded[name]
        self._error = loaded[f"{name}_error"]
        self._error.restype = ctypes.c_char_p
        self._check(loaded[f"{name}_init"]())

    def __call__(self, *values: torch.Tensor | int) -> None:
        """Takes the arguments, the results and any dimensions, and runs on the current stream."""
        addresses = [each if isinstance(each, int) else each.data_ptr() for each in values]
        addresses.append(torch.cuda.current_stream().cuda_stream)
        self._check(self._function(*map(ctypes.c_void_p, addresses)))

    def _check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self._error().decode())

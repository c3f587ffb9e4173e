"""Calls tuned libraries once each, under compute-sanitizer's memcheck and racecheck."""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch

from tuned import TunedFunction


@dataclass(frozen=True)
class Call:
    library: str
    entry: str
    # Of each argument, then of each result.
    sizes: list[int]
    # The arguments' dynamic dimensions.
    dims: list[int] = field(default_factory=list)


def run_memcheck(calls: list[Call]) -> str:
    """Returns the sanitizer's summaries, and exits if it found anything."""
    tools = (["--tool=memcheck", "--padding=1024"], ["--tool=racecheck"])
    return "; ".join(sanitize(calls, flags) for flags in tools)


def sanitize(calls: list[Call], flags: list[str]) -> str:
    command = ["compute-sanitizer", *flags, "--error-exitcode=1"]
    finished = subprocess.run(
        [*command, sys.executable, __file__],
        input=json.dumps([asdict(call) for call in calls]),
        # Each tensor must be an allocation of its own for its ends to be known.
        env={**os.environ, "PYTORCH_NO_CUDA_MEMORY_CACHING": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    if finished.returncode != 0:
        raise SystemExit(f"{flags[0]} failed:\n{finished.stdout}{finished.stderr}")
    return finished.stdout.splitlines()[-1].strip("= ")


def main() -> None:
    for call in (Call(**fields) for fields in json.load(sys.stdin)):
        tensors = [torch.empty(size, dtype=torch.uint8, device="cuda") for size in call.sizes]
        TunedFunction(Path(call.library), call.entry)(*tensors, *call.dims)
        torch.cuda.synchronize()


if __name__ == "__main__":
    main()

"""The `options` of `torch.compile`, which are the flags of `mlir-autotune tune`."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

# The back end sets these itself, for functions whose names and arguments are its own.
RESERVED = {"abi", "emit", "o", "shape", "input"}
# These name files. Each graph writes its own report and its own trace.
READ, WRITTEN = {"db", "schedule"}, {"report", "trace"}
OF_SEARCH = WRITTEN | {"budget", "remarks"}
# Inductor's modes. Calls are replayed as CUDA graphs in every one.
EFFORTS = {
    "default": "default",
    "reduce-overhead": "default",
    "max-autotune": "exhaustive",
    "max-autotune-no-cudagraphs": "exhaustive",
}

_writes: Counter[Path] = Counter()


def claim_path(path: Path) -> Path:
    """Gives `report.html`, then `report-2.html`, and so on."""
    _writes[path] += 1
    return path if _writes[path] == 1 else path.with_stem(f"{path.stem}-{_writes[path]}")


@dataclass(frozen=True)
class Options:
    flags: Mapping[str, Any]
    freezes: bool
    is_in_background: bool

    @staticmethod
    def parse(given: Mapping[str, Any], mode: str) -> "Options":
        if mode not in EFFORTS:
            raise ValueError(f"mlir_autotune has no mode {mode!r}; it has {', '.join(EFFORTS)}")
        flags = {"effort": EFFORTS[mode]}
        flags |= {name.replace("_", "-"): value for name, value in given.items()}
        if reserved := RESERVED & flags.keys():
            raise ValueError(f"mlir_autotune sets the option {reserved.pop()!r} itself")
        freezes = bool(flags.pop("freeze", False))
        is_in_background = bool(flags.pop("background", False))
        searches = flags["effort"] not in ("none", "check") and not flags.get("require-db")
        return Options(flags, freezes, is_in_background and searches)

    def for_guesses(self) -> "Options":
        """For the library that runs until the search has ended."""
        kept = {name: value for name, value in self.flags.items() if name not in OF_SEARCH}
        return replace(self, flags=kept | {"effort": "check"})

    def has(self, name: str) -> bool:
        return bool(self.flags.get(name))

    def list_flags(self, device: torch.device) -> list[str]:
        flags = {"device": "host" if device.type == "cpu" else str(device), **self.flags}
        if not str(flags["device"]).startswith("host" if device.type == "cpu" else "cuda"):
            raise ValueError(f"tensors on {device} cannot be tuned on {flags['device']!r}")
        listed = []
        for name, value in flags.items():
            if value is None:
                continue
            if name in READ | WRITTEN:
                value = Path(os.path.abspath(value))
                value = claim_path(value) if name in WRITTEN else value
            elif isinstance(value, list | tuple | set):
                value = ",".join(value)
            listed.append(f"--{name}={value}")
        return listed

"""Tuned kernels for PyTorch: `torch.compile(model, backend="mlir_autotune")`."""

import threading
from typing import Any

from .report import Report

__all__ = ["reports", "wait"]

# A graph has a key, under which a search in the background replaces its report.
_reports: dict[object, Report] = {}
_searches: list[threading.Thread] = []


def reports() -> list[dict[str, Any]]:
    """Returns a report for each graph that this process has compiled, the earliest first.

    Each is the JSON report of `mlir-autotune tune`. Its further field `left_to_pytorch` lists the
    `op`, the `reason` and the `location` of each op that did not become part of a kernel.
    """
    return [report.parse() for report in [*_reports.values()]]


def wait() -> None:
    """Waits for the searches that the option `background` has begun."""
    for thread in _searches:
        thread.join()

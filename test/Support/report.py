"""Asserts Python expressions about a JSON report: report.py FILE EXPRESSION..."""

import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text())
names = {
    **report,
    "candidates": [each for kernel in report["kernels"] for each in kernel["candidates"]],
    "winners": [
        kernel["candidates"][kernel["selected"]]
        for kernel in report["kernels"]
        if kernel["selected"] is not None
    ],
}
names["statuses"] = [each["status"] for each in names["candidates"]]
for expression in sys.argv[2:]:
    if not eval(expression, names):
        sys.exit(f"false of {sys.argv[1]}: {expression}")

"""Tunes a file, requires that no candidate fails, and checks each public function.

check_each.py FILE OUTPUT [FLAG...]
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

source, output, *flags = sys.argv[1:]
report = Path(output + ".json")
subprocess.run(
    ["mlir-autotune", "tune", source, "-o", output, "--no-db", f"--report={report}", *flags],
    check=True,
)
failures = [
    f"{kernel['location']}: {candidate}"
    for kernel in json.loads(report.read_text())["kernels"]
    for candidate in kernel["candidates"]
    if candidate["status"] not in ("ok", "not-measured", "duplicate")
]


def find_problem(entry):
    command = ["mlir-autotune", "run", output, f"--entry={entry}", f"--check={source}"]
    finished = subprocess.run(command, capture_output=True, text=True)
    return f"@{entry}: {finished.stderr}" if finished.returncode != 0 else None


entries = re.findall(r"^ *func\.func @(\w+)", Path(source).read_text(), re.MULTILINE)
assert entries, "no public function"
with ThreadPoolExecutor(max(len(os.sched_getaffinity(0)) // 3, 1)) as pool:
    failures += filter(None, pool.map(find_problem, entries))
sys.exit("\n".join(failures) or None)

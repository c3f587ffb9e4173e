"""Tunes a file, requires that no candidate fails, and checks each public function.

check_each.py FILE OUTPUT [FLAG...]
"""

import json
import re
import subprocess
import sys
from pathlib import Path

source, output, *flags = sys.argv[1:]
report = Path(output + ".json")
subprocess.run(
    ["mlir-autotune", "tune", source, "-o", output, "--no-db", f"--report={report}", *flags],
    check=True,
)
for kernel in json.loads(report.read_text())["kernels"]:
    for candidate in kernel["candidates"]:
        if candidate["status"] not in ("ok", "not-measured", "duplicate"):
            sys.exit(f"{kernel['location']}: {candidate}")

entries = re.findall(r"^func\.func @(\w+)", Path(source).read_text(), re.MULTILINE)
assert entries, "no public function"
for entry in entries:
    print(f"@{entry}", file=sys.stderr, flush=True)
    subprocess.run(
        ["mlir-autotune", "run", output, f"--entry={entry}", f"--check={source}"],
        check=True,
        stdout=subprocess.DEVNULL,
    )

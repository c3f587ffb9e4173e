"""Checks each function of a tuned file at several values of its first argument.

check_steps.py TUNED SOURCE STEPS...
"""

import re
import subprocess
import sys
from pathlib import Path

tuned, source, *counts = sys.argv[1:]
for name in re.findall(r"^func\.func @(\w+)", Path(source).read_text(), re.MULTILINE):
    for count in counts:
        flags = [f"--entry={name}", f"--input={name}:0={count}", f"--check={source}"]
        subprocess.run(["mlir-autotune", "run", tuned, *flags], check=True)

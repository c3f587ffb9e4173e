"""Tunes a file once, and checks each call that a line `// CALL: ...` gives for the next function.

check_calls.py SOURCE OUTPUT FLAG...
"""

import re
import subprocess
import sys
from pathlib import Path

source, output, *flags = sys.argv[1:]
tune = ["mlir-autotune", "tune", source, "--no-db", "--effort=none", "--strict", "-o", output]
subprocess.run([*tune, *flags], check=True)
functions = re.findall(r"((?:// CALL:.*\n)+)func\.func @(\w+)", Path(source).read_text())
assert functions, "the source gives no calls"
for lines, name in functions:
    for line in re.findall(r"CALL:(.*)", lines):
        settings = [
            f"--input={name}:{at}{each}" if each[0] == "=" else f"--shape={name}:{at}={each}"
            for at, each in enumerate(line.split())
        ]
        run = ["mlir-autotune", "run", output, f"--check={source}", f"--entry={name}"]
        subprocess.run([*run, *settings], check=True)

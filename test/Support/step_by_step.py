"""Runs each pass of the pipeline in a process of its own: step_by_step.py PLUGIN FILE [OPTION...]

The passes and their options are those that mlir-opt prints. The result must be the pipeline's.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

from pinning import run_passes

plugin, source, *options = sys.argv[1:]
pipeline = f"autotune{{device=host effort=none no-db {' '.join(options)}}}"
command = ["mlir-opt", f"--load-dialect-plugin={plugin}", f"--load-pass-plugin={plugin}", source]
command += ["-p", f"builtin.module({pipeline})", "--dump-pass-pipeline"]
whole = subprocess.run(command, capture_output=True, text=True, check=True)
steps = re.findall(r"autotune-[\w-]+(?:\{(?:[^{}]|\{[^{}]*\})*\})?", whole.stderr.split("\n)")[0])
assert len(steps) > 20, whole.stderr

text = Path(source).read_text()
for step in steps:
    # Locations are part of the IR: autotune-order-kernels moves the kernels that have none.
    text = run_passes(plugin, text, step, "--mlir-print-debuginfo")
text = run_passes(plugin, text, "")
differences = difflib.unified_diff(whole.stdout.splitlines(), text.splitlines(), lineterm="")
sys.exit("\n".join(line[:200] for line in differences) or None)

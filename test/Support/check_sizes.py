"""Pins random candidates of kernels with symbols, and runs each output at several sizes.

A line `// SIZES: 3x4 4` in SOURCE gives the shapes of one call of the next function.
"""

import argparse
import random
import re
import subprocess
from pathlib import Path

from pinning import narrow_candidates

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source", type=Path)
parser.add_argument("output", type=Path)
parser.add_argument("--device", default="host")
parser.add_argument("--abi", default="host")
parser.add_argument("--rounds", type=int, default=1)
args = parser.parse_args()
source = args.source.read_text()
calls = [
    [f"--entry={name}", *(f"--shape={name}:{i}={shape}" for i, shape in enumerate(line.split()))]
    for lines, name in re.findall(r"((?:// SIZES:.*\n)+)func\.func @(\w+)", source)
    for line in re.findall(r"SIZES:(.*)", lines)
]
assert calls, "the source gives no sizes"

chooser = random.Random(0)
for _ in range(args.rounds):
    pinned = narrow_candidates(
        args.plugin, source, f"device={args.device}", lambda each: [chooser.choice(each["loops"])]
    )
    tune = ["mlir-autotune", "tune", "-", "--no-db", f"--device={args.device}", "-o", args.output]
    subprocess.run([*tune, f"--abi={args.abi}"], input=pinned, text=True, check=True)
    assert args.output.read_text().count("gpu.binary") == source.count("autotune.kernel")
    for call in calls:
        run = ["mlir-autotune", "run", args.output, f"--check={args.source}", *call]
        subprocess.run(run, check=True)

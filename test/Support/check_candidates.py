"""Checks candidates of some generators against the reference, through the plugin."""

import argparse
import collections
import json
import random
import re
import subprocess
import sys
from pathlib import Path

CANDIDATE = re.compile(r'#autotune\.candidate<"([\w-]+)", \{[^}]*\}>')

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source")
parser.add_argument("report", type=Path)
parser.add_argument("generators", nargs="+")
parser.add_argument("--device", default="host")
parser.add_argument("--allow", default="")
parser.add_argument("--sample", type=int, help="for each generator and kernel (default: all)")
args = parser.parse_args()
chooser = random.Random(0)


def run_passes(text, passes):
    command = ["mlir-opt", f"--load-dialect-plugin={args.plugin}"]
    command += [f"--load-pass-plugin={args.plugin}", "-p", f"builtin.module({passes})"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def narrow(match):
    """A kernel that none of the generators takes keeps its best guess."""
    found = list(CANDIDATE.finditer(match[0]))
    kept = []
    for generator in args.generators:
        own = [each[0] for each in found if each[1] == generator]
        kept += chooser.sample(own, min(args.sample or len(own), len(own)))
    return f"candidates = [{', '.join(kept or [found[0][0]])}]"


options = f"device={args.device}" + (f" allow={args.allow}" if args.allow else "")
listed = run_passes(
    Path(args.source).read_text(), f"autotune-outline,autotune-emit-candidates{{{options}}}"
)
run_passes(
    re.sub(r"candidates = \[[^\]]*\]", narrow, listed),
    f"autotune-select{{device={args.device} no-db effort=exhaustive report={args.report}}}",
)

passed = collections.Counter()
failures = []
for kernel in json.loads(args.report.read_text())["kernels"]:
    for candidate in kernel["candidates"]:
        if candidate["status"] in ("ok", "duplicate"):
            passed[candidate["generator"]] += 1
        else:
            failures.append(f"{kernel['name']}: {candidate}")
print("passed:", dict(passed))
failures += [f"no candidate of {each} passed" for each in args.generators if not passed[each]]
sys.exit("\n".join(failures) or None)

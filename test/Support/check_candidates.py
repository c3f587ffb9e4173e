"""Checks candidates of some generators against the reference, through the plugin."""

import argparse
import collections
import json
import random
import re
import sys
from pathlib import Path

from pinning import narrow_candidates, run_passes

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source")
parser.add_argument("report", type=Path)
parser.add_argument("generators", nargs="+")
parser.add_argument("--device", default="host")
parser.add_argument("--allow", default="")
parser.add_argument("--sample", type=int, help="for each generator and kernel (default: all)")
parser.add_argument("--set", nargs="+", default=[], metavar="KNOB=VALUE", help="in each candidate")
parser.add_argument("--where", metavar="KNOB=VALUES", help="a regular expression for one knob")
args = parser.parse_args()
chooser = random.Random(0)


def choose(by_generator):
    """A kernel that none of the generators takes keeps its best guess."""
    kept = []
    for generator in args.generators:
        own = by_generator.get(generator, [])
        if args.where:
            own = [
                each
                for each in own
                if re.search(r"\b{} = ({}) ".format(*args.where.split("=")), each)
            ]
        kept += chooser.sample(own, min(args.sample or len(own), len(own)))
    for knob, value in (each.split("=") for each in args.set):
        kept = [re.sub(rf"\b{knob} = \d+", f"{knob} = {value}", each) for each in kept]
    return list(dict.fromkeys(kept)) or next(iter(by_generator.values()))[:1]


options = f"device={args.device}" + (f" allow={args.allow}" if args.allow else "")
run_passes(
    args.plugin,
    narrow_candidates(args.plugin, Path(args.source).read_text(), options, choose),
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

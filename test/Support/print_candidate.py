"""Prints the IR of a generator's best candidate among those that have the given knobs."""

import argparse
import subprocess
from pathlib import Path

from pinning import narrow_candidates

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source", type=Path, help="a program with one kernel")
parser.add_argument("folder", type=Path, help="for `mlir-autotune dump` to write to")
parser.add_argument("target")
parser.add_argument("generator")
parser.add_argument("knobs", nargs="*", metavar="KNOB=VALUE")
args = parser.parse_args()


def choose(by_generator):
    wanted = [f" {knob.replace('=', ' = ')} :" for knob in args.knobs]
    for candidate in by_generator[args.generator]:
        if all(knob in candidate.replace("{", " ") for knob in wanted):
            return [candidate]
    raise SystemExit("no legal candidate has these knobs")


pinned = narrow_candidates(args.plugin, args.source.read_text(), f"target={args.target}", choose)
command = ["mlir-autotune", "dump", "-", "--no-db", f"--target={args.target}", "--candidate=0"]
subprocess.run([*command, "-o", str(args.folder)], input=pinned, text=True, check=True)
print((args.folder / "candidate.mlir").read_text())

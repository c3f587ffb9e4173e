"""Prints a candidate's IR and launches: print_candidate.py PLUGIN FILE GENERATOR [KNOB=VALUE...]

The file has one kernel, and the candidate is the generator's best guess of those with these knobs.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from pinning import narrow_candidates

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source", type=Path)
parser.add_argument("generator")
parser.add_argument("knobs", nargs="*")
parser.add_argument("--target", default="sm_80")
parser.add_argument("--allow", default="")
args = parser.parse_args()


def choose(by_generator):
    wanted = [knob.replace("=", " = ") + " :" for knob in args.knobs]
    own = by_generator.get(args.generator, [])
    found = [each for each in own if all(f" {knob}" in each.replace("{", " ") for knob in wanted)]
    assert found, f"none of the {len(own)} candidates of {args.generator} has {args.knobs}"
    return found[:1]


options = f"target={args.target} no-db" + f" allow={args.allow}" * bool(args.allow)
pinned = narrow_candidates(args.plugin, args.source.read_text(), options, choose)
with tempfile.TemporaryDirectory() as folder:
    dump = ["mlir-autotune", "dump", "-", "--no-db", "--candidate=0", "-o", folder]
    subprocess.run(dump, input=pinned, text=True, check=True)
    print(Path(folder, "candidate.mlir").read_text())
    print(*Path(folder, "launches.json").read_text().split())

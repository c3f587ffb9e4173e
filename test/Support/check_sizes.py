"""Pins candidates of kernels with symbols, and runs each output at several sizes.

A line `// SIZES: 3x4 4` in SOURCE gives the shapes of one call of the next function. A symbol that
has a usual range takes the end of that range as its sample. Its kernel then has no variants, so one
binary serves every call. Each round prefers the values of knobs that have been tried least.
"""

import argparse
import collections
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pinning import CANDIDATE, run_passes

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("source", type=Path)
parser.add_argument("output", type=Path, help="of the first round; later ones go beside it")
parser.add_argument("generators", nargs="*", default=["loops"])
parser.add_argument("--device", default="host")
parser.add_argument("--abi", default="host")
parser.add_argument("--rounds", type=int, default=1)
parser.add_argument("--growth", type=int, default=8, help="how many samples a symbol can reach")
args = parser.parse_args()
source = args.source.read_text()
calls = [
    [f"--entry={name}", *(f"--shape={name}:{i}={shape}" for i, shape in enumerate(line.split()))]
    for lines, name in re.findall(r"((?:// SIZES:.*\n)+)func\.func @(\w+)", source)
    for line in re.findall(r"SIZES:(.*)", lines)
]
assert calls, "the source gives no sizes"

sampled = re.sub(
    r"<usual = <min = (\d+), max = (\d+)(.*?)>>",
    lambda old: f"<min = {old[1]}, max = {int(old[2]) * args.growth}{old[3]}, sample = {old[2]}>",
    run_passes(args.plugin, source, "autotune-outline"),
)
listed = run_passes(args.plugin, sampled, f"autotune-emit-candidates{{device={args.device}}}")
chooser = random.Random(0)
# This counts the uses of each value of a knob, in all kernels and in each one.
tried: collections.Counter[tuple[int | None, str, str]] = collections.Counter()


def pin(candidates):
    def list_settings(candidate):
        knobs = re.findall(r"\w+ = \d+", candidate[0])
        return [(at, candidate[1], knob) for at in (None, candidates.start()) for knob in knobs]

    def rate(candidate):
        settings = list_settings(candidate)
        return sum(1 / (1 + tried[each]) ** 2 for each in settings) / max(len(settings), 1)

    own = [each for each in CANDIDATE.finditer(candidates[0]) if each[1] in args.generators]
    assert own, f"a kernel has no candidate of {args.generators}"
    chosen = max(chooser.sample(own, min(len(own), 500)), key=rate)
    tried.update(list_settings(chosen))
    print(chosen[0].replace(" : i64", ""))
    return f"candidates = [{chosen[0]}]"


def tune(pinned, output):
    command = ["mlir-autotune", "tune", "-", "--no-db", f"--device={args.device}", "-o", output]
    subprocess.run([*command, f"--abi={args.abi}"], input=pinned, text=True, check=True)
    assert output.read_text().count("gpu.binary") == pinned.count("autotune.kernel")


def run(output, call):
    command = ["mlir-autotune", "run", str(output), f"--check={args.source}", *call]
    finished = subprocess.run(command, capture_output=True, text=True)
    return f"{' '.join(command)}\n{finished.stderr}" if finished.returncode else ""


outputs = [args.output, *(args.output.with_suffix(f".{i}.mlir") for i in range(1, args.rounds))]
rounds = [re.sub(r"candidates = \[[^\]]*\]", pin, listed) for _ in outputs]
with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
    list(pool.map(tune, rounds, outputs))
    runs = [pool.submit(run, output, call) for output in outputs for call in calls]
sys.exit("".join(each.result() for each in runs) or None)

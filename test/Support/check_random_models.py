"""Tunes random programs with a random candidate pinned for each kernel, and checks them.

Each candidate must pass the tuner's check. Each program must pass `run --check`, and agree with
NumPy. The files of a program that fails stay in FOLDER.
"""

import argparse
import collections
import json
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

# Several processes each have a core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from model_graph import STORAGE
from pinning import narrow_candidates
from random_model import RandomModel

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("folder", type=Path)
parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
parser.add_argument("--count", type=int, required=True)
parser.add_argument("--device", default="host")
parser.add_argument("--large-every", type=int, help="gives every n-th millions of elements")
parser.add_argument("--batch", type=int, default=8, help="the programs in one run of tune")
args = parser.parse_args()


def execute(*command):
    finished = subprocess.run(["mlir-autotune", *map(str, command)], capture_output=True, text=True)
    return finished.stderr[-1500:] if finished.returncode != 0 else None


def write_program(folder, seed):
    """Returns its text, its flags for `run`, and its first result."""
    model = RandomModel(seed, is_large=bool(args.large_every) and seed % args.large_every == 0)
    with np.errstate(all="ignore"):
        results = model.build()
    flags = [f"--entry=model{seed}", f"--output={folder}/{seed}.npy"]
    for position, argument in enumerate(model.arguments):
        path = folder / f"{seed}.{position}.npy"
        np.save(path, argument.runs[0].astype(STORAGE[argument.element]))
        flags.append(f"--input=model{seed}:{position}={path}")
    return model.spell(f"model{seed}", results), flags, results[0]


def check_batch(seeds):
    """Returns the problems, and counts of what was checked."""
    folder = args.folder / str(seeds[0])
    folder.mkdir(parents=True, exist_ok=True)
    programs = {seed: write_program(folder, seed) for seed in seeds}
    source, pinned, tuned, report = (
        folder / name for name in ("source.mlir", "pinned.mlir", "tuned.mlir", "report.json")
    )
    source.write_text("".join(text for text, _, _ in programs.values()))
    rng = random.Random(seeds[0])

    def choose(by_generator):
        # The more specialized generators are those with more to get wrong.
        weights = [1 if name in ("loops", "unfused") else 3 for name in by_generator]
        return [rng.choice(rng.choices(list(by_generator.values()), weights)[0])]

    options = f"device={args.device} no-db"
    pinned.write_text(narrow_candidates(args.plugin, source.read_text(), options, choose))
    flags = [f"--device={args.device}", f"--abi={rng.choice(['host', 'device'])}", "-j2"]
    if problem := execute("tune", pinned, "-o", tuned, f"--report={report}", "--no-db", *flags):
        return [f"{folder}: {problem}"], {}

    problems, counts = [], collections.Counter()
    for kernel in json.loads(report.read_text())["kernels"]:
        (candidate,) = kernel["candidates"]
        counts[candidate["generator"]] += 1
        if candidate["status"] != "ok":
            problems.append(f"{folder}: {kernel['name']} is {candidate['status']}")
    for seed, (_, flags, result) in programs.items():
        problem = execute("run", tuned, f"--check={source}", *flags)
        if problem := problem or result.find_mismatch(np.load(folder / f"{seed}.npy")):
            problems.append(f"{folder}: @model{seed}: {problem}")
        counts["programs"] += 1
        counts["results of a million elements"] += result.runs[0].size >= 10**6
    if not problems:
        shutil.rmtree(folder)
    return problems, counts


if __name__ == "__main__":
    seeds = range(args.first, args.first + args.count)
    batches = [seeds[start : start + args.batch] for start in range(0, args.count, args.batch)]
    totals, failures = collections.Counter(), 0
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for problems, counts in pool.map(check_batch, batches):
            totals.update(counts)
            failures += len(problems)
            for problem in problems:
                print(problem, flush=True)
    print(f"{failures} problems; checked: {dict(sorted(totals.items()))}")
    sys.exit(failures > 0)

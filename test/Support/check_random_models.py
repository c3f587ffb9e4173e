"""Tunes random programs with a random candidate pinned for each kernel, and checks them.

Each candidate must pass the tuner's check. Each program must agree with NumPy, and if it is
static, pass `--verify`. The files of a program that fails stay in FOLDER.
"""

import argparse
import collections
import ctypes
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

# Several processes each have a core.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from call_library import call_library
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
parser.add_argument("--dynamic", action="store_true", help="hides some sizes from the tuner")
parser.add_argument("--batch", type=int, default=8, help="the programs in one run of tune")
parser.add_argument(
    "--sanitize", action="store_true", help="repeats the calls in compute-sanitizer"
)
args = parser.parse_args()


def execute(*command):
    finished = subprocess.run(["mlir-autotune", *map(str, command)], capture_output=True, text=True)
    return finished.stderr[-1500:] if finished.returncode != 0 else None


def sanitize(calls):
    """Returns what memcheck and racecheck find. Only the calls run in them, and not the tuning."""
    replay = [sys.executable, Path(__file__).with_name("call_library.py")]
    runs = [
        subprocess.run(
            ["compute-sanitizer", f"--tool={tool}", "--error-exitcode=1", *replay],
            input=pickle.dumps(calls),
            capture_output=True,
        )
        for tool in ("memcheck", "racecheck")
    ]
    return [(run.stdout + run.stderr).decode()[-1500:] for run in runs if run.returncode != 0]


def store(values, element):
    """NumPy has no bf16, which is the upper half of an f32."""
    stored = np.array(values, STORAGE.get(element, np.int32), order="C", ndmin=1)
    return (stored.view(np.uint32) >> 16).astype(np.uint16) if element == "bf16" else stored


def load(stored, element):
    return (stored.astype(np.uint32) << 16).view(np.float32) if element == "bf16" else stored


def make_program(seed):
    """Returns its text, its model and its results."""
    is_large = bool(args.large_every) and seed % args.large_every == 0
    model = RandomModel(seed, is_large, args.dynamic)
    with np.errstate(all="ignore"):
        results = model.build()
    return model.spell(f"model{seed}", results), model, results


def check_batch(seeds):
    """Returns the problems, and counts of what was checked."""
    folder = args.folder / str(seeds[0])
    folder.mkdir(parents=True, exist_ok=True)
    programs = {seed: make_program(seed) for seed in seeds}
    source, pinned, tuned, report = (
        folder / name for name in ("source.mlir", "pinned.mlir", "libtuned.so", "report.json")
    )
    source.write_text("".join(text for text, _, _ in programs.values()))
    rng = random.Random(seeds[0])

    def choose(by_generator):
        # The more specialized generators are those with more to get wrong.
        weights = [1 if name in ("loops", "unfused") else 3 for name in by_generator]
        return [rng.choice(rng.choices(list(by_generator.values()), weights)[0])]

    options, abi = f"device={args.device} no-db", rng.choice(["host", "device"])
    pinned.write_text(narrow_candidates(args.plugin, source.read_text(), options, choose, abi))
    flags = [f"--device={args.device}", f"--abi={abi}", "--emit=shared", "-j2"]
    # With more effort, the parts of `unfused` take its place.
    flags += ["--effort=check" if abi == "host" else "--effort=quick"]
    # It would need samples, which get static kernels.
    flags += [] if args.dynamic else ["--verify"]
    if problem := execute("tune", pinned, "-o", tuned, f"--report={report}", "--no-db", *flags):
        return [f"{folder}: {problem}"], {}

    problems, counts = [], collections.Counter()
    for kernel in json.loads(report.read_text())["kernels"]:
        candidate = kernel["candidates"][kernel["selected"]]
        counts[candidate["generator"]] += 1
        # A nest with run-time sizes is measured only through its variants.
        if candidate["status"] != "ok" and not (args.dynamic and candidate["generator"] == "nest"):
            problems.append(f"{folder}: {kernel['name']} is {candidate['status']}")
    path, calls = str(tuned.resolve()), []
    library = ctypes.CDLL(path)
    for seed, (_, model, results) in programs.items():
        inputs = [store(each.runs[0], each.element) for each in model.arguments]
        dims = [size for each in model.arguments for size in each.shape if size in model.hidden]
        outputs = [store(np.zeros(each.shape), each.element) for each in results]
        if cache := model.updated.get(results[0].name):
            outputs[0] = inputs[[each.name for each in model.arguments].index(cache.name)]
            counts["tied results"] += 1
        values = [*inputs, *model.given_sizes, *outputs, *dims]
        calls.append((path, f"model{seed}", values, abi, args.device))
        call_library(library, *calls[-1][1:])
        result = results[0]
        if problem := result.find_mismatch(load(outputs[0], result.element)):
            problems.append(f"{folder}: @model{seed}: {problem}")
        counts["programs"] += 1
        counts["results of a million elements"] += result.runs[0].size >= 10**6
    if args.sanitize:
        problems += [f"{folder}: {each}" for each in sanitize(calls)]
    if not problems:
        shutil.rmtree(folder)
    return problems, counts


if __name__ == "__main__":
    seeds = range(args.first, args.first + args.count)
    batches = [seeds[start : start + args.batch] for start in range(0, args.count, args.batch)]
    totals, failures = collections.Counter(), 0
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for done in as_completed([pool.submit(check_batch, batch) for batch in batches]):
            problems, counts = done.result()
            totals.update(counts)
            failures += len(problems)
            for problem in problems:
                print(problem, flush=True)
            print(f"{totals['programs']} of {args.count}", file=sys.stderr, flush=True)
    print(f"{failures} problems; checked: {dict(sorted(totals.items()))}")
    sys.exit(failures > 0)

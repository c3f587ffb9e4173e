"""Tunes and checks each file of the corpus as Corpus/manifest.json says.

run_corpus.py CORPUS OUTPUT_PREFIX [--skip-large] [--guess-slow] FLAG...

A file's `check` is `run --check` on random data, unless it is its own CHECK `lines` or
`none`. Files with `shapes` are tuned both with and without them. With a --target, they
are only compiled, as `large` ones are with --skip-large. With --guess-slow, `large` and `slow`
ones get each kernel's best guess instead of a search.
"""

import json
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MAX_KILOBYTES = 2 << 20

corpus, prefix, *flags = sys.argv[1:]
skips_large = "--skip-large" in flags
guesses_slow = "--guess-slow" in flags
flags = [flag for flag in flags if flag not in ("--skip-large", "--guess-slow")]
manifest = json.loads((Path(__file__).parent.parent / "Corpus/manifest.json").read_text())


def execute(*command, stdin=None):
    finished = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if finished.returncode != 0:
        raise AssertionError(f"{' '.join(command)}\n{finished.stderr[-1500:]}")
    return finished.stdout


def check(source, output, case):
    settings = [
        f"--{kind}={case['entry']}:{position}={value}"
        for kind in ("shape", "input")
        for position, value in case.get(kind + "s", {}).items()
    ]
    strict = [] if case.get("stays_on_host") else ["--strict"]
    own_flags = flags
    if guesses_slow and (case.get("large") or case.get("slow")):
        own_flags = [flag for flag in flags if not flag.startswith("--effort")] + ["--effort=none"]
    for samples in [[], settings] if settings else [[]]:
        execute(
            "mlir-autotune",
            "tune",
            source,
            "-o",
            output,
            "--no-db",
            f"--report={output}.json",
            *own_flags,
            *strict,
            *samples,
        )
        for kernel in json.loads(Path(output + ".json").read_text())["kernels"]:
            failed = [each for each in kernel["candidates"] if "detail" in each]
            assert not failed, failed[0]
        if case.get("check") == "none" or any(flag.startswith("--target") for flag in flags):
            continue
        run = ["mlir-autotune", "run", output, f"--entry={case['entry']}", *settings]
        if case.get("check") == "lines":
            execute("FileCheck", source, stdin=execute(*run))
        else:
            assert case.get("prints", "") in execute(*run, f"--check={source}")


def find_problem(name):
    case = manifest[name]
    if skips_large and case.get("large"):
        case["check"] = "none"
    start = time.monotonic()
    try:
        check(f"{corpus}/{name}.mlir", f"{prefix}.{name.replace('/', '.')}", case)
    except AssertionError as error:
        return f"{name}: {error}"
    print(f"{name}: {time.monotonic() - start:.1f} s", flush=True)
    return None


with ThreadPoolExecutor(max(len(os.sched_getaffinity(0)) // 3, 1)) as pool:
    problems = list(filter(None, pool.map(find_problem, manifest)))
if "--device=cuda" not in flags:
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < MAX_KILOBYTES
sys.exit("\n".join(problems) or None)

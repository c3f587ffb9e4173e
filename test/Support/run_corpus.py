"""Tunes and checks each file of the corpus as Corpus/manifest.json says.

run_corpus.py CORPUS OUTPUT_PREFIX [--skip-large] [--short] FLAG...

A file's `check` is `run --check` on random data, unless it is its own CHECK `lines` or
`none`. Files with `shapes` are tuned both with and without them. With a --target, they
are only compiled, as `large` ones are with --skip-large. With --short, `slow` ones are left out,
and of the others only every third is searched. The rest get each kernel's best guess.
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
is_short = "--short" in flags
flags = [flag for flag in flags if flag not in ("--skip-large", "--short")]
manifest = json.loads((Path(__file__).parent.parent / "Corpus/manifest.json").read_text())
if is_short:
    manifest = {
        name: {**case, "guess": case.get("large") or position % 3 != 0}
        for position, (name, case) in enumerate(manifest.items())
        if not case.get("slow")
    }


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
    if case.get("guess"):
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

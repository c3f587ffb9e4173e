"""Requires that a tuned program launches each kernel just as the benchmark child did.

check_launches.py PLUGIN SOURCE FOLDER, on the stand-in for the CUDA driver. Each function of SOURCE
must be one kernel, whose only scalar is an f32 that comes first. For each generator, it tries the
best guess and enough other candidates to give every value to each knob that shapes a plan.
"""

import json
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

from pinning import narrow_candidates

PLAN_KNOBS = {"split", "join", "store", "copy_lhs", "copy_rhs", "cluster", "wgmma", "case"}
GUARD_BYTES = 4096

plugin, source, folder = sys.argv[1], Path(sys.argv[2]).read_text(), Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
seen = set()


def trace(*command):
    path = folder / "trace"
    path.unlink(missing_ok=True)
    environment = {**os.environ, "STAND_IN_TRACE": str(path)}
    command = ["mlir-autotune", *map(str, command)]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in path.read_text().splitlines()]


def list_variants(by_generator):
    for generator, candidates in by_generator.items():
        for candidate in candidates:
            settings = {(generator, "", "")} | {
                (generator, knob, min(value, "2"))
                for knob, value in re.findall(r"(\w+) = (\d+)", candidate)
                if knob in PLAN_KNOBS
            }
            if not settings <= seen or generator == "unfused":
                seen.update(settings)
                yield candidate


def describe(launches):
    """Names each buffer by its first use, and each descriptor by its place in one."""
    buffers = {}
    for launch in launches:
        yield launch["entry"], launch["shape"]
        for each in launch["parameters"]:
            if each["descriptor"]:
                start = max(address for address in buffers if address <= each["value"])
                yield buffers[start], each["value"] - start, each["descriptor"]
            elif each["room"]:
                yield buffers.setdefault(each["value"], len(buffers))
            else:
                yield each["bytes"], each["value"]


def list_buffers(launch):
    return [each for each in launch["parameters"] if each["room"] and not each["descriptor"]]


def check(pinned, name, abi):
    tuned = folder / "tuned.mlir"
    flags = "--device=cuda:0", "--no-db", "--effort=check", f"--abi={abi}"
    measured = trace("tune", pinned, *flags, "-o", tuned)
    measured = [each for each in measured if each["module"] == measured[-1]["module"]]
    scalars = [each["value"] for each in measured[0]["parameters"] if each["bytes"] == 4]
    inputs = [f"--input={name}:0={struct.unpack('f', struct.pack('I', n))[0]}" for n in scalars]
    shipped = trace("run", tuned, *inputs)

    assert {each["module"] for each in shipped} == {measured[0]["module"]}, "another binary"
    assert len(shipped) == len({each["entry"] for each in measured}), "other launches"
    got, expected = list(describe(shipped)), list(describe(measured[: len(shipped)]))
    assert got == expected, f"{pinned.read_text()}\n{got}\n{expected}"
    # Each buffer has the room that it had, and shares it with no other.
    end = 0
    pairs = zip(list_buffers(shipped[0]), list_buffers(measured[0]), strict=True)
    for own, original in sorted(pairs, key=lambda pair: pair[0]["value"]):
        assert own["value"] >= end and own["room"] >= original["room"] - GUARD_BYTES
        end = own["value"] + original["room"] - GUARD_BYTES
    return sum(bool(each["descriptor"]) for launch in shipped for each in launch["parameters"])


prelude, *functions = re.split(r"(?=^func\.func)", source, flags=re.MULTILINE)
descriptors = count = 0
for function in functions:
    variants = []
    listed = narrow_candidates(
        plugin,
        prelude + function,
        "device=cuda:0 no-db",
        lambda by_generator, found=variants: found.extend(list_variants(by_generator)) or ["PIN"],
    )
    for candidate in variants:
        (pinned := folder / "pinned.mlir").write_text(listed.replace("PIN", candidate))
        count += 1
        descriptors += check(
            pinned, re.search(r"@(\w+)", function)[1], ["host", "device"][count % 2]
        )
print(f"{count} plans with {descriptors} descriptors, of", *sorted({each[0] for each in seen}))

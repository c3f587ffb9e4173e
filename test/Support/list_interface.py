"""Prints the names that programs can depend on, one on each line: list_interface.py PREFIX INPUTS

They are the flags, passes, runtime functions, knobs and report fields of the tree PREFIX.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

prefix, inputs = map(Path, sys.argv[1:])
driver, plugin = prefix / "bin/mlir-autotune", prefix / "lib/AutotunePlugin.so"
names = set()


def read(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def add_fields(path, value):
    if isinstance(value, list):
        for each in value:
            add_fields(path, each)
    elif isinstance(value, dict):
        names.update(f"knob {value['generator']} {knob}" for knob in value.get("knobs", []))
        for key in value.keys() - {"knobs"}:
            names.add(f"field {path}.{key}")
            add_fields(f"{path}.{key}", value[key])


for command in ("tune", "run", "dump", "db"):
    flags = re.findall(r"^  (--?[\w-]+)", read(driver, command, "--help"), re.MULTILINE)
    names.update(f"flag {command} {flag}" for flag in flags)

symbols = read("nm", "-D", "--defined-only", prefix / "lib/libmlir_autotune_runtime.so")
names.update(f"function {name}" for name in re.findall(r" (mgpu\w+)", symbols))

for line in read("mlir-opt", f"--load-pass-plugin={plugin}", "--help").splitlines():
    if found := re.match(r" {1,6}--([\w-]+)", line):
        owner = found[1]
    elif (found := re.match(r" {8}--([\w-]+)", line)) and owner.startswith("autotune"):
        names.add(f"pass {owner} {found[1]}")

with tempfile.NamedTemporaryFile(suffix=".json") as report:
    for source in ("contraction-types", "attention", "reductions", "transposes", "loops"):
        flags = ["--no-db", "--effort=none", "--target=sm_90a", f"--report={report.name}"]
        read(driver, "tune", inputs / f"{source}.mlir", "--emit=mlir", *flags)
        add_fields("report", json.loads(Path(report.name).read_text()))
    flags = ["--no-db", "--effort=quick", "--device=host", f"--report={report.name}"]
    # Only finalists have this field, and there are none if the first guess happens to lead by far.
    for _ in range(20):
        read(driver, "tune", inputs / "negate.mlir", "--emit=mlir", *flags)
        add_fields("report", json.loads(Path(report.name).read_text()))
        if "field report.kernels.candidates.alone_us" in names:
            break
print(*sorted(names), sep="\n")

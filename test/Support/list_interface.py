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

# A pipeline prints with every option of each of its passes.
dump = subprocess.run(
    ["mlir-opt", f"--load-pass-plugin={plugin}", f"--load-dialect-plugin={plugin}", "/dev/null"]
    + ["--dump-pass-pipeline", "-p", "builtin.module(autotune{no-db})"],
    capture_output=True,
    text=True,
).stderr
for name, options in re.findall(r"(autotune[\w-]*)\{(.*?)\}(?=,|\s*\))", dump):
    names.update(f"pass {name} {option}" for option in re.findall(r"([\w-]+)=", options))

with tempfile.NamedTemporaryFile(suffix=".json") as report:
    for source in ("contraction-types", "attention", "reductions", "transposes", "loops"):
        flags = ["--no-db", "--effort=none", "--target=sm_90a", f"--report={report.name}"]
        read(driver, "tune", inputs / f"{source}.mlir", "--emit=mlir", *flags)
        add_fields("report", json.loads(Path(report.name).read_text()))
    flags = ["--no-db", "--effort=quick", "--device=host", f"--report={report.name}"]
    read(driver, "tune", inputs / "negate.mlir", "--emit=mlir", *flags)
    add_fields("report", json.loads(Path(report.name).read_text()))
print(*sorted(names), sep="\n")

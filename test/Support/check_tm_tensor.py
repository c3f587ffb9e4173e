"""Compares the tuned Inputs/tm-tensor.mlir with NumPy: check_tm_tensor.py TUNED FOLDER

`run --check` imports the ops as `tune` does, and so could not tell a wrong import.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

tuned, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
rng = np.random.default_rng(0)


def check(name, inputs, *expected, tolerance=0):
    command = ["mlir-autotune", "run", tuned, f"--entry={name}"]
    for position, array in enumerate(inputs):
        np.save(folder / f"{position}.npy", array)
        command.append(f"--input={name}:{position}={folder}/{position}.npy")
    outputs = [folder / f"result{position}.npy" for position in range(len(expected))]
    subprocess.run([*command, *(f"--output={each}" for each in outputs)], check=True)
    for output, wanted in zip(outputs, expected, strict=True):
        np.testing.assert_allclose(np.load(output), wanted, tolerance, tolerance, err_msg=name)


def draw(*shape, dtype=np.int32):
    return rng.integers(0, 8, shape).astype(dtype)


x = draw(3, 20, dtype=np.int64)
check("cumsum", [x, draw(3, dtype=np.int64)], x.cumsum(1), x.sum(1))
x, start = draw(20, 3), draw(3)
check("exclusive", [x, start], start + x.cumsum(0) - x)

rows, ids, table = draw(30, 1, 5), draw(30, 1), draw(8, 5)
after = table.copy()
np.subtract.at(after, ids[:, 0], rows[:, 0])
check("subtract_rows", [rows, ids, table], after)
parts, at, table = draw(6, 3), draw(6, 2), draw(8, 11)
after = table.copy()
for part, (column, row) in zip(parts, at, strict=True):
    after[row, column : column + 3] = part
check("windows", [parts, at, table], after)

payload, keys = rng.integers(0, 1000, (3, 40)), draw(3, 40) - 4
order = np.argsort(-keys, kind="stable")
check("sort", [payload, keys], *(np.take_along_axis(each, order, 1) for each in (payload, keys)))
x = draw(3, 40, dtype=np.float32)
check("least", [x], np.sort(x)[:, :4], np.argsort(x, kind="stable")[:, :4])

q, k, v = (rng.standard_normal((2, *each)).astype("f2") for each in ((20, 16), (24, 16), (24, 8)))
mask = rng.random((2, 20, 24)) < 0.7
mask[1, 5] = False
powers = np.exp(q.astype("f8") @ k.transpose(0, 2, 1) / 4) * mask
weights = powers / np.maximum(powers.sum(-1, keepdims=True), 1e-300)
check("attention", [q, k, v, mask], weights @ v, tolerance=4e-3)

x, turns = (rng.standard_normal((4, 12)).astype("f4").view("c8") for _ in range(2))
check("rotate", [x, turns], x * turns, tolerance=1e-6)

"""Conversions of narrow types agree with tables: check_narrow_types.py FOLDER DEVICE"""

import subprocess
import sys
from pathlib import Path

import numpy as np

folder, device = Path(sys.argv[1]), sys.argv[2]
folder.mkdir(parents=True, exist_ok=True)

# Each has bits of exponent and of fraction, and what its last codes stand for.
FLOATS = {
    "f8E4M3FN": (4, 3, [np.nan]),
    "f8E5M2": (5, 2, [np.inf, np.nan, np.nan, np.nan]),
    "f6E2M3FN": (2, 3, []),
    "f6E3M2FN": (3, 2, []),
    "f4E2M1FN": (2, 1, []),
}


def apply(op, source, target, values):
    np.save(folder / "x.npy", values)
    x, y = (f"tensor<{len(values)}x{each}>" for each in (source, target))
    text = f"func.func @main(%x: {x}) -> {y} {{ %y = arith.{op} %x : {x} to {y} return %y : {y} }}"
    tune = ["tune", "-", "--no-db", "--effort=none", "--strict", "-o", folder / "y.mlir"]
    run = ["run", folder / "y.mlir", f"--input=main:0={folder}/x.npy", f"--output={folder}/y.npy"]
    for arguments in (tune, run):
        subprocess.run(
            ["mlir-autotune", *arguments, f"--device={device}"], input=text, text=True, check=True
        )
    return np.load(folder / "y.npy")


for name, (exponent, fraction, specials) in FLOATS.items():
    codes = np.arange(1 << (exponent + fraction))
    power, digits = np.divmod(codes, 1 << fraction)
    sizes = np.ldexp(
        (power > 0) + digits / (1 << fraction), np.maximum(power, 1) + 1 - (1 << (exponent - 1))
    )
    table = np.concatenate([sizes[: len(sizes) - len(specials)], specials])
    everything = np.arange(2 * len(codes)).astype(np.uint8)
    np.testing.assert_equal(apply("extf", name, "f32", everything), np.concatenate([table, -table]))

    # Each tie goes to the even code. Past the largest number comes the first special one.
    steps = sizes[: len(sizes) - max(len(specials) - 1, 0)]
    ties = (steps[:-1] + steps[1:]) / 2
    for wide, dtype in (("f32", np.float32), ("f64", np.float64)):
        near = [np.nextafter(ties.astype(dtype), dtype(toward)) for toward in (0, np.inf)]
        x = np.concatenate([steps, ties, *near, [1e-30, 1e30, np.inf]]).astype(dtype)
        below = np.searchsorted(ties, x)
        wanted = table[below + (np.isin(x, ties) & (below % 2 == 1))]
        got = apply("truncf", wide, name, np.concatenate([x, -x]))
        np.testing.assert_equal(got, np.concatenate([wanted, -wanted]))
    if specials:
        assert np.isnan(apply("truncf", "f32", name, np.float32([np.nan, -np.nan]))).all()

numbers = np.arange(-20, 20, dtype=np.int8)
for bits in (2, 4):
    wrapped = (numbers << (8 - bits)) >> (8 - bits)
    np.testing.assert_equal(apply("trunci", "i8", f"i{bits}", numbers), wrapped)
    np.testing.assert_equal(apply("sitofp", f"i{bits}", "f32", wrapped), wrapped)
    np.testing.assert_equal(apply("extui", f"i{bits}", "i32", wrapped), numbers % (1 << bits))

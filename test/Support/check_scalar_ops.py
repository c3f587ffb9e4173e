"""Compares each float op of arith and math with NumPy's, on each type that kernels hold.

check_scalar_ops.py FOLDER FLAG... gives the flags to `tune`. With a --target, it only compiles.
"""

import itertools
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
from model_graph import ROUNDOFF, STORAGE, WIDTH, round_to

folder, flags = Path(sys.argv[1]), sys.argv[2:]
folder.mkdir(parents=True, exist_ok=True)
is_fast = "--allow=fast-math" in flags
SMALLEST = {"f16": 2.0**-24, "bf16": 2.0**-133, "f32": 2.0**-149, "f64": 2.0**-1074}


def maximum(x, y):
    return np.where(x == y, np.where(np.signbit(x), y, x), np.maximum(x, y))


def minimum(x, y):
    return -maximum(-x, -y)


def rounds(x, element, mode):
    """Rounds to the two neighbours of x in `element`, and picks one."""
    step = 2 * ROUNDOFF[element] * np.ldexp(1.0, np.frexp(x)[1] - 1)
    step = np.maximum(step, SMALLEST[element])
    pick = {"upward": np.ceil, "downward": np.floor, "toward_zero": np.trunc}.get(mode)
    largest = (2 - 2 * ROUNDOFF[element]) * 2.0 ** (15 if element == "f16" else 127)
    rounded = (pick or (np.rint if mode == "to_nearest_even" else round_away))(x / step) * step
    stays_finite = np.isfinite(x) & (pick(np.copysign(0.5, x)) == 0 if pick else False)
    return np.where(stays_finite, np.clip(rounded, -largest, largest), rounded)


def round_away(x):
    return np.copysign(np.trunc(x) + np.copysign(np.abs(x - np.trunc(x)) >= 0.5, x), x)


def fuse(x, y, z):
    return (np.longdouble(x) * y + z).astype(np.float64)


# These give NumPy's bits, and the others are within a few last places.
EXACT = {
    "arith.addf %x, %y": np.add,
    "arith.mulf %x, %y": np.multiply,
    "arith.divf %x, %y": np.divide,
    "arith.remf %x, %y": np.fmod,
    "arith.maximumf %x, %y": maximum,
    "arith.minimumf %x, %y": minimum,
    "math.absf %x": np.abs,
    "math.ceil %x": np.ceil,
    "math.clampf %x to [%low, %high]": lambda x: maximum(minimum(x, 2.0), -1.0),
    "math.copysign %x, %y": np.copysign,
    "math.floor %x": np.floor,
    "math.round %x": round_away,
    "math.roundeven %x": np.rint,
    "math.sqrt %x": np.sqrt,
    "math.trunc %x": np.trunc,
}
CLOSE = {
    "arith.maxnumf %x, %y": np.fmax,
    "arith.minnumf %x, %y": np.fmin,
    "math.atan2 %x, %y": np.arctan2,
    "math.erf %x": np.vectorize(math.erf),
    "math.erfc %x": np.vectorize(math.erfc),
    "math.fma %x, %y, %high": lambda x, y: fuse(x, y, 2),
    "math.powf %x, %y": np.power,
    "math.rsqrt %x": lambda x: 1 / np.sqrt(x),
    **{f"math.{n} %x": getattr(np, n) for n in ["cos", "cosh", "sin", "sinh", "tan", "tanh"]},
    **{f"math.a{n} %x": getattr(np, f"arc{n}") for n in ["cos", "sin", "tan"]},
    **{f"math.a{n} %x": getattr(np, f"arc{n}") for n in ["cosh", "sinh", "tanh"]},
    **{f"math.{n} %x": getattr(np, n) for n in ["cbrt", "exp", "exp2", "expm1"]},
    **{f"math.{n} %x": getattr(np, n) for n in ["log", "log10", "log1p", "log2"]},
}
MODES = ["to_nearest_even", "to_nearest_away", "upward", "downward", "toward_zero"]


def make_inputs(element):
    rng = np.random.default_rng(0)
    special = [0.0, 0.5, 1.0, 2.0, 2.5, 3.0, 1e-3, math.inf]
    if not is_fast:
        special += [
            SMALLEST[element],
            1e-30,
            65520.0,
            3.4e38,
            1 + 2.0**-8,
            1 + 2.0**-11,
            1 + 2.0**-24,
        ]
    special += [-each for each in special] + [math.nan]
    pairs = np.array(list(itertools.product(special, repeat=2))).T
    spread = rng.standard_normal((2, 3000)) * 2.0 ** rng.integers(-6, 3, (2, 3000))
    return [round_to(row, element) for row in np.hstack([pairs, spread])]


def list_cases(element, x, y):
    """Yields the text that defines `%r`, its type, its values, and whether they are exact."""
    for text, function in (EXACT | CLOSE).items():
        values = function(x, y) if "%y" in text else function(x)
        yield f"%r = {text} : {element}", element, values, text in EXACT and not is_fast
    tests = {"isnan": np.isnan, "isinf": np.isinf, "isfinite": np.isfinite}
    least_normal = SMALLEST[element] / (2 * ROUNDOFF[element])
    tests["isnormal"] = lambda x: np.isfinite(x) & (np.abs(x) >= least_normal)
    for name, test in tests.items():
        text = f"%t = math.{name} %x : {element} %r = arith.uitofp %t : i1 to {element}"
        yield text, element, test(x).astype(float), True
    for exponent, width in [(2, 64), (-3, 8), (5, 32)]:
        text = f"%n = arith.constant {exponent} : i{width} "
        text += f"%r = math.fpowi %x, %n : {element}, i{width}"
        yield text, element, x ** float(exponent), False
    for narrow in (each for each in WIDTH if WIDTH[each] < WIDTH[element]):
        for mode in MODES:
            yield (
                f"%r = arith.truncf %x {mode} : {element} to {narrow}",
                narrow,
                rounds(x, narrow, mode),
                True,
            )


def spell(element, count, cases):
    """One kernel with a result for each case."""
    array, kinds = f"tensor<{count}x{element}>", [f"tensor<{count}x{case[1]}>" for case in cases]
    indices, types = range(len(cases)), ", ".join(kinds)
    lines = [f"func.func @main(%a: {array}, %b: {array}) -> ({types}) {{"]
    lines += [f"%low = arith.constant -1.0 : {element} %high = arith.constant 2.0 : {element}"]
    lines += [f"%e{i} = tensor.empty() : {kind}" for i, kind in enumerate(kinds)]
    maps = ", ".join(["affine_map<(i) -> (i)>"] * (2 + len(cases)))
    outputs = ", ".join(f"%o{i}: {cases[i][1]}" for i in indices)
    lines += [
        f"%v:{len(cases)} = linalg.generic",
        f'{{indexing_maps = [{maps}], iterator_types = ["parallel"]}}',
        f"ins(%a, %b : {array}, {array}) outs({', '.join(f'%e{i}' for i in indices)} : {types}) {{",
        f"^bb0(%x: {element}, %y: {element}, {outputs}):",
    ]
    for i, (text, *_) in enumerate(cases):
        lines.append(text.replace("%r", f"%r{i}").replace("%t", f"%t{i}").replace("%n", f"%n{i}"))
    lines += [
        f"linalg.yield {', '.join(f'%r{i}' for i in indices)} : {', '.join(c[1] for c in cases)}",
        f"}} -> ({types})",
        f"return {', '.join(f'%v#{i}' for i in indices)} : {types}\n}}",
    ]
    return "\n".join(lines)


def find_wrong(got, exact, element, is_exact):
    expected = round_to(exact, element)
    is_right = (got == expected) | (np.isnan(got) & np.isnan(expected))
    if is_exact:
        return ~(is_right & (np.isnan(got) | (np.signbit(got) == np.signbit(expected))))
    places = max(2 * ROUNDOFF[element], 12 * min(ROUNDOFF[element], ROUNDOFF["f32"]))
    allowed = places * np.abs(exact) + 4 * SMALLEST[element]
    if is_fast:
        allowed += 1e-4 * np.abs(exact) * (1 + np.abs(exact)) + 1e-5
    return ~(is_right | (np.abs(got - exact) <= allowed) & np.isfinite(expected))


problems = []
np.seterr(all="ignore")
for element in WIDTH:
    x, y = make_inputs(element)
    cases = list(list_cases(element, x, y))
    source, tuned = folder / f"{element}.mlir", folder / f"{element}.tuned.mlir"
    source.write_text(spell(element, len(x), cases))
    command = ["mlir-autotune", "tune", source, "-o", tuned, "--no-db", "--strict", "--effort=none"]
    subprocess.run([*command, *flags], check=True)
    if any(flag.startswith("--target") for flag in flags):
        continue
    command = ["mlir-autotune", "run", tuned, f"--check={source}"]
    for position, values in enumerate([x, y]):
        np.save(folder / f"in{position}.npy", values.astype(STORAGE[element]))
        command.append(f"--input=main:{position}={folder}/in{position}.npy")
    command += [f"--output={folder}/out{index}.npy" for index in range(len(cases))]
    if subprocess.run(command).returncode != 0:
        problems.append(f"{element}: run --check failed")
    for index, (text, kind, exact, is_exact) in enumerate(cases):
        got = np.load(folder / f"out{index}.npy").astype(np.float64)
        for at in np.flatnonzero(find_wrong(got, exact, kind, is_exact))[:2]:
            problems.append(f"{text} of {x[at]}, {y[at]} is {got[at]}, expected {exact[at]}")
sys.exit("\n".join(problems) or None)

"""Compares the cases of joined.py with eager PyTorch, and writes their MLIR to one file."""

import argparse

import torch
from joined import CASES
from sources import keep_sources

import mlir_autotune

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output")
parser.add_argument("rows", nargs="+", help="a number, with a + if it is not known to the compiler")
parser.add_argument("--device", default="cpu")
parser.add_argument("--cases", nargs="+", default=CASES)
args = parser.parse_args()


def check(name, rows, is_dynamic):
    make, products = CASES[name]
    function, *inputs = make(rows)
    for each in inputs:
        if is_dynamic and len(each) == rows:
            torch._dynamo.mark_dynamic(each, 0)
    torch._dynamo.reset()
    options = {"effort": "none", "no_db": True, "strict": True}
    got = torch.compile(function, backend="mlir_autotune", options=options)(*inputs)
    torch.testing.assert_close(got, function(*inputs), atol=0.25, rtol=0.05)
    found = [
        kernel["name"].split("_")[1]
        for kernel in mlir_autotune.reports()[-1]["kernels"]
        for _ in range(kernel["uses"])
        if kernel["kind"] == "contraction" and "variant_of" not in kernel
    ]
    wanted = [each.replace("M", "N" if is_dynamic else str(rows)) for each in products]
    assert found == wanted, (name, found)


torch.manual_seed(0)
with torch.device(args.device), keep_sources(args.output):
    for rows in args.rows:
        for name in args.cases:
            print(name, rows, flush=True)
            check(name, int(rows.rstrip("+")), rows.endswith("+"))

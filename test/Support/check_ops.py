"""Compares the PyTorch back end with eager PyTorch over OpInfo, PyTorch's table of ops and inputs.

Each op's samples of one type are compiled as one graph. A line of JSON is printed for each op, and
`--table` turns such lines into the manual's page.
"""

import argparse
import copy
import json
import random
import sys
import warnings
from collections import Counter

import torch
from torch.testing._internal import common_methods_invocations as op_info
from torch.utils import _pytree as pytree

import mlir_autotune

DTYPES = {"f32": torch.float32, "bf16": torch.bfloat16, "i64": torch.int64}
# The relative and the absolute tolerance, the latter in units of the result's typical size.
TOLERANCES = {torch.float64: 1e-7, torch.float32: 2e-5, torch.float16: 2e-3, torch.bfloat16: 1.6e-2}
# Their elements are undefined.
UNINITIALIZED = ("empty", "new_empty", "resize_", "resize_as_")


def is_tensor(value):
    return isinstance(value, torch.Tensor)


def call(op, sample):
    return op.op(sample[0], *sample[1], **sample[2])


def choose_samples(op, dtype, options):
    torch.manual_seed(0)
    made = op.sample_inputs(options.device, dtype, requires_grad=options.gradients)
    samples = [(each.input, each.args, each.kwargs) for each in made]
    random.Random(0).shuffle(samples)
    return samples[: options.samples]


def copy_samples(samples):
    """Unlike a clone, this keeps each tensor's strides."""
    return [*map(copy.deepcopy, samples)]


def list_outcome(result, sample):
    """Lists a call's results, its inputs, which it may have changed, and any of their gradients."""
    results, inputs = pytree.tree_leaves(result), [*filter(is_tensor, pytree.tree_leaves(sample))]
    roots = [each for each in results if is_tensor(each) and each.requires_grad]
    leaves = [each for each in inputs if each.requires_grad]
    if not roots:
        return results + inputs
    weights = [torch.arange(each.numel()).sin().view(each.shape).to(each) for each in roots]
    gradients = torch.autograd.grad(
        roots, leaves, weights, retain_graph=True, materialize_grads=True
    )
    return [*results, *inputs, *gradients]


def run_eagerly(op, samples):
    torch.manual_seed(0)
    return [list_outcome(call(op, sample), sample) for sample in copy_samples(samples)]


def run_compiled(op, samples, **settings):
    samples = copy_samples(samples)
    leaves, structure = pytree.tree_flatten(samples)

    def run_all(tensors):
        rest = iter(tensors)
        given = [next(rest) if is_tensor(leaf) else leaf for leaf in leaves]
        return [call(op, sample) for sample in pytree.tree_unflatten(given, structure)]

    torch._dynamo.reset()
    torch.manual_seed(0)
    results = torch.compile(run_all, fullgraph=True, **settings)([*filter(is_tensor, leaves)])
    return [*map(list_outcome, results, samples)]


def is_close(got, wanted, dtype):
    got, wanted = (each.to_dense() for each in (got, wanted))
    tolerance = TOLERANCES.get(got.real.dtype, 0)
    if not tolerance:
        return torch.equal(got, wanted.to(got.dtype))
    tolerance = max(tolerance, TOLERANCES.get(dtype, 0))
    wide = torch.complex128 if got.is_complex() else torch.float64
    got, wanted = got.to(wide), wanted.to(wide)
    finite = wanted[wanted.isfinite()].abs()
    typical = max(finite.mean().item(), 1) if finite.numel() else 1
    return torch.allclose(got, wanted, rtol=tolerance, atol=tolerance * typical, equal_nan=True)


def run_in_f64(op, sample):
    def widen(tensor):
        return (
            tensor.detach().double().requires_grad_(tensor.requires_grad)
            if tensor.is_floating_point()
            else tensor
        )

    try:
        return run_eagerly(op, [pytree.tree_map_only(torch.Tensor, widen, sample)])[0]
    except (RuntimeError, TypeError):
        return None


def explain_difference(op, sample, results, expected, dtype):
    for position, (got, wanted) in enumerate(zip(results, expected, strict=True)):
        if not is_tensor(wanted):
            continue
        if (got.shape, got.dtype) != (wanted.shape, wanted.dtype):
            return f"result {position} is {got.shape} of {got.dtype}"
        if op.name.startswith(UNINITIALIZED) or is_close(got, wanted, dtype):
            continue
        # Eager PyTorch rounds too, so agreeing with its result in f64 is as good.
        if (exact := run_in_f64(op, sample)) and is_close(got, exact[position], dtype):
            continue
        # Of equal keys, these may give the position of any.
        if op.name in ("topk", "kthvalue", "median", "nanmedian") and position == 1:
            dim = sample[2].get("dim", (*sample[1], -1, -1)[op.name in ("topk", "kthvalue")])
            places = got if got.dim() == sample[0].dim() else got.unsqueeze(dim)
            if is_close(sample[0].gather(dim, places).reshape(got.shape), expected[0], dtype):
                continue
        return f"result {position} of {sample} is {got}, not {wanted}"
    return None


def check(op, dtype, options):
    """Returns a status and a detail."""
    samples = choose_samples(op, dtype, options)
    first = len(mlir_autotune.reports())
    try:
        flags = {"effort": options.effort, "no_db": True, "jobs": 1}
        results = run_compiled(
            op, samples, backend="mlir_autotune", dynamic=options.dynamic, options=flags
        )
    except Exception as error:
        try:
            run_compiled(op, samples, backend="aot_eager", dynamic=options.dynamic)
        except Exception:
            return "not captured", ""
        return "crash", str(error)
    left = [
        each for report in mlir_autotune.reports()[first:] for each in report["left_to_pytorch"]
    ]
    if broken := [each for each in left if "failed" in each["reason"]]:
        return "crash", str(broken[0])
    for outcome in zip(samples, results, run_eagerly(op, samples), strict=True):
        if difference := explain_difference(op, *outcome, dtype):
            return "wrong", difference
    if left:
        return "left", "; ".join(sorted({f"{each['op']}: {each['reason']}" for each in left}))
    return "ok", ""


def print_table(lines):
    rows = sorted(map(json.loads, lines), key=lambda row: row["op"].lower())
    marks = {"ok": "yes", "left": "PyTorch", "not captured": "break"}
    statuses = [[row[name][0] for name in DTYPES if name in row] for row in rows]
    whole = sum(set(each) == {"ok"} for each in statuses)
    counts = Counter(status for each in statuses for status in each)
    print("<!-- Written by test/Support/check_ops.py --table. -->\n\n# PyTorch's ops\n")
    print(
        f"These are the {len(rows)} entries of OpInfo in PyTorch {rows[0]['torch']} that take one "
        f"of the three types, each run on up to\n{rows[0]['samples']} of its samples on the host "
        f"device. {whole} leave nothing to PyTorch in any type. {counts['wrong']} give a wrong "
        f"result, and {counts['crash']} crash.\n\n"
        "| Mark | Meaning |\n| --- | --- |\n| yes | All of it is tuned |\n"
        "| PyTorch | Part of it is left to PyTorch, for at least one sample |\n"
        "| break | `torch.compile` does not capture it as one graph, even with `aot_eager` |\n"
        "| Nothing | PyTorch does not take that type |\n"
    )
    print(f"| Op | {' | '.join(DTYPES)} |\n|{' --- |' * (len(DTYPES) + 1)}")
    for row in rows:
        cells = [marks.get(row[name][0], row[name][0]) if name in row else "" for name in DTYPES]
        print(f"| `{row['op']}` | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ops", nargs="*", help="their names (default: all)")
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=[*DTYPES])
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--effort", default="none")
    parser.add_argument("--samples", type=int, default=5, help="for each op and type, at most")
    parser.add_argument("--dynamic", action="store_true", help="make all sizes symbolic")
    parser.add_argument("--gradients", action="store_true", help="compare them too")
    parser.add_argument("--shard", default="0/1", help="I/N takes every N-th op")
    parser.add_argument("--table", action="store_true", help="read lines, and print the page")
    options = parser.parse_args()
    if options.table:
        return print_table(sys.stdin)
    warnings.simplefilter("ignore")
    # Setting the seed within the function would break its graph.
    op_info.wrapper_set_seed = lambda op, *args, **kwargs: op(*args, **kwargs)
    torch._functorch.config.donated_buffer = False
    index, count = map(int, options.shard.split("/"))
    ops = [op for op in op_info.op_db if not options.ops or op.full_name in options.ops]
    ops = [op for op in ops if op.supports_autograd or not options.gradients]
    failures = []
    for op in ops[index::count]:
        row = {"op": op.full_name, "torch": torch.__version__, "samples": options.samples}
        for name in options.dtypes:
            if op.supports_dtype(DTYPES[name], torch.device(options.device).type):
                row[name] = check(op, DTYPES[name], options)
                if row[name][0] in ("wrong", "crash"):
                    failures.append(f"{op.full_name} in {name}")
        if row.keys() & DTYPES:
            print(json.dumps(row), flush=True)
    sys.exit(f"failed: {', '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()

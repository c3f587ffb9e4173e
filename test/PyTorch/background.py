"""With `background`, calls do not wait for a search, which a gate holds up here."""

import sys
import threading

import torch

import mlir_autotune
from mlir_autotune import runtime
from mlir_autotune.tuner import background_tuner

gate, libraries = threading.Event(), []
tune, call = background_tuner.tune, runtime.TunedFunction.__call__


def tune_after_gate(arguments):
    gate.wait()
    return tune(arguments)


def note_call(function, *arguments):
    libraries.append(function)
    call(function, *arguments)


def count_measured(report):
    return [
        sum(each["status"] == "ok" for each in kernel["candidates"]) for kernel in report["kernels"]
    ]


background_tuner.tune, runtime.TunedFunction.__call__ = tune_after_gate, note_call
options = {"background": True, "effort": "quick", "db": sys.argv[1], "strict": True}
x = torch.randn(64, 300, device=sys.argv[2])
functions = [torch.sin, lambda x: (x @ x.T).softmax(-1)]
tuned = [torch.compile(each, backend="mlir_autotune", options=options) for each in functions]


def run():
    libraries.clear()
    for function, ours in zip(functions, tuned, strict=True):
        torch.testing.assert_close(ours(x / 8), function(x / 8), atol=1e-4, rtol=1e-3)
    return {*libraries}


guesses = run()
print("checked guesses:", [*map(count_measured, mlir_autotune.reports())])
print("kept during the search:", run() == guesses)
gate.set()
mlir_autotune.wait()
print("swapped:", run().isdisjoint(guesses))
print("searched:", [max(count_measured(each)) > 1 for each in mlir_autotune.reports()])

# This search never begins, and Python ends all the same.
gate.clear()
torch.compile(torch.cos, backend="mlir_autotune", options=options)(x)

"""Says where a new process gets a graph's plan and its kernels from."""

import sys

import torch
from torch._dynamo.utils import counters

import mlir_autotune


def step(state, x):
    state += x.lgamma()
    return (state @ x.t()).relu() * torch.tensor([2.0, 3.0])


state, x = torch.zeros(2, 8), torch.rand(2, 8)
options = {"effort": "quick", "db": sys.argv[1]}
result = torch.compile(step, backend="mlir_autotune", options=options)(state, x)
torch.testing.assert_close((result, state), (step(torch.zeros(2, 8), x), x.lgamma()))
[report] = mlir_autotune.reports()
print("stored plans:", counters["aot_autograd"]["autograd_cache_hit"])
print("stored kernels:", {kernel["from_db"] for kernel in report["kernels"]})
print("library:", "kept" if report["seconds"] == 0 else "built")
print("left:", *(each["op"] for each in report["left_to_pytorch"]))
print("loaded Inductor:", "torch._inductor.lowering" in sys.modules)

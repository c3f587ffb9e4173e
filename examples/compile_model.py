#!/usr/bin/env python3
"""Compiles a PyTorch module with tuned kernels, and says which ones it got."""

import torch
from torch import nn

import mlir_autotune

device = "cuda" if torch.cuda.is_available() else "cpu"
model = nn.Sequential(nn.LayerNorm(64), nn.Linear(64, 256), nn.GELU(), nn.Linear(256, 64))
model, x = model.to(device), torch.randn(100, 64, device=device)

tuned = torch.compile(model, backend="mlir_autotune")
with torch.no_grad():
    torch.testing.assert_close(tuned(x), model(x))

[report] = mlir_autotune.reports()
for kernel in report["kernels"]:
    print(kernel["name"], kernel["location"])
print("left to PyTorch:", report["left_to_pytorch"])

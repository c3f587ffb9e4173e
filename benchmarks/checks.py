"""What a function under `torch.compile` must pass before it is timed."""

import torch

import mlir_autotune
from tuned import CaseError

# The norm of the difference from PyTorch's result, over the norm of that.
MAX_ERROR = 2 * torch.finfo(torch.bfloat16).eps


def check_compiled(results: list[torch.Tensor], expected: list[torch.Tensor]) -> None:
    for got, wanted in zip(results, expected, strict=True):
        if not (error := (got - wanted).float().norm() / wanted.float().norm()) <= MAX_ERROR:
            raise CaseError(f"its error is {error:.4f}")
    for report in mlir_autotune.reports():
        if left := report["left_to_pytorch"]:
            raise CaseError(f"{left[0]['op']} is left to PyTorch")

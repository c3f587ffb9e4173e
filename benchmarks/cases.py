"""The benchmark's cases: each is a file in cases/ and the same work in PyTorch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn import functional


@dataclass(frozen=True)
class Case:
    name: str
    entry: str
    shapes: tuple[tuple[int, ...], ...]
    peer: Callable[..., torch.Tensor]
    dtype: torch.dtype = torch.bfloat16

    @property
    def source(self) -> Path:
        return Path(__file__).parent / "cases" / f"{self.name}.mlir"

    def make_inputs(self) -> list[torch.Tensor]:
        """Random normal values: zeros would draw less power, and run faster."""
        return [torch.randn(shape, dtype=self.dtype, device="cuda") for shape in self.shapes]


CASES = {
    case.name: case
    for case in (
        Case("matmul-4096", "matmul", ((4096, 4096), (4096, 4096)), torch.matmul),
        Case("linear-1024", "linear", ((1024, 1024), (1024, 1024)), functional.linear),
    )
}

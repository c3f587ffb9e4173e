"""The cases whose MLIR torch-mlir exports, as PyTorch modules and their inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import torch
from torch.nn import functional

Shape = tuple[int, ...]
Results: TypeAlias = torch.Tensor | tuple[torch.Tensor, ...]


@dataclass(frozen=True)
class Program:
    name: str
    function: Callable[..., Results]
    shapes: tuple[Shape, ...]
    dtype: torch.dtype = torch.bfloat16
    # If not zero, the last input holds indices below this.
    last_indexes: int = 0
    # The input that is a variance.
    positive: int | None = None
    # Whether the second result says where in the input's rows the first was.
    gives_positions: bool = False
    # What is exported in place of the function.
    spelled: Callable[..., Results] | None = None

    def make_inputs(self, device: str) -> list[torch.Tensor]:
        """Random normal values: zeros would draw less power, and run faster."""
        inputs = [torch.randn(shape, dtype=self.dtype, device=device) for shape in self.shapes]
        if self.last_indexes:
            inputs[-1] = torch.randint(self.last_indexes, self.shapes[-1], device=device)
        if self.positive is not None:
            inputs[self.positive] = inputs[self.positive].abs() + 0.5
        return inputs


def depthwise(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    """The permutations are views, of an image with its channels last."""
    sums = functional.conv2d(x.permute(0, 3, 1, 2), w, padding=2, groups=w.shape[0])
    return functional.silu(sums).permute(0, 2, 3, 1)


def add_and_normalize(
    x: torch.Tensor, residual: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor
) -> torch.Tensor:
    return functional.layer_norm(x + residual, weight.shape, weight, bias)


MEMORY_BOUND = [
    Program("depthwise-5x5", depthwise, ((32, 28, 28, 240), (240, 1, 5, 5))),
    Program("softmax", lambda x: x.softmax(-1), ((16384, 4096),)),
    Program("softmax-vocab", lambda x: x.softmax(-1), ((1024, 50265),), torch.float32),
    Program("layernorm", add_and_normalize, ((65536, 768), (65536, 768), (768,), (768,))),
    Program("swiglu", lambda a, b: functional.silu(a) * b, ((8192, 8192),) * 2),
    Program("transpose", lambda x: x.T.contiguous(), ((8192, 8192),), torch.float32),
    Program("column-sum", lambda x: x.sum(0), ((65536, 1024),), torch.float32),
]

ATTENTION = Program("attention", functional.scaled_dot_product_attention, ((8, 12, 1024, 64),) * 3)

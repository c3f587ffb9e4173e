"""The cases whose MLIR torch-mlir exports, as PyTorch modules and their inputs."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch.nn import functional

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Program:
    name: str
    function: Callable[..., torch.Tensor]
    shapes: tuple[Shape, ...]
    dtype: torch.dtype = torch.bfloat16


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

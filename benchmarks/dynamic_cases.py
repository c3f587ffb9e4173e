"""The cases whose sizes vary, and the same work in PyTorch."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch.nn import functional

from cases import conv_relu, linear_gelu


@dataclass(frozen=True)
class Span:
    """A dimension that varies. Those with one name are equal."""

    name: str
    low: int
    high: int
    step: int = 1

    def __str__(self) -> str:
        return f"{self.low}..{self.high}/{self.step}"

    def draw(self, chooser: random.Random) -> int:
        size = 2 ** chooser.uniform(math.log2(self.low), math.log2(self.high))
        return self.step * round(size / self.step)


@dataclass(frozen=True)
class DynamicCase:
    name: str
    shapes: tuple[tuple[int | Span, ...], ...]
    peer: Callable[..., torch.Tensor]
    # A model takes tokens and then small weights, and its errors add up over its layers.
    is_model: bool = False

    def make_inputs(self, sizes: dict[Span, int]) -> list[torch.Tensor]:
        shapes = [[sizes[n] if isinstance(n, Span) else n for n in each] for each in self.shapes]
        inputs = [torch.randn(shape, dtype=torch.bfloat16, device="cuda") for shape in shapes]
        if not self.is_model:
            return inputs
        tokens = torch.randint(len(inputs[1]), shapes[0], device="cuda")
        return [tokens, *(each * (0.02 if each.dim() > 1 else 1) for each in inputs[1:])]

    @property
    def spans(self) -> list[Span]:
        """In the order in which the library takes them."""
        return [each for shape in self.shapes for each in shape if isinstance(each, Span)]

    def get_flags(self, sizes: dict[Span, int]) -> list[str]:
        """Gives the ranges, or for those in `sizes` an exact sample."""
        return [
            f"--shape=forward:{index}="
            + "x".join(str(sizes.get(n, n) if isinstance(n, Span) else n) for n in shape)
            for index, shape in enumerate(self.shapes)
            if any(isinstance(each, Span) for each in shape)
        ]


def rms_norm(x: torch.Tensor, gain: torch.Tensor) -> torch.Tensor:
    return functional.rms_norm(x, (4096,), gain, 1e-6)


def encode(ids: torch.Tensor, *weights: torch.Tensor) -> torch.Tensor:
    """The encoder of BART base, with the weights in the order of its MLIR."""

    def norm(x: torch.Tensor, gain: torch.Tensor, shift: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(x, (768,), gain, shift)

    x = norm(
        functional.embedding(ids, weights[0]) + weights[1][2 : ids.shape[1] + 2], *weights[2:4]
    )
    for start in range(4, len(weights), len(BART_LAYER)):
        q, k, v, out, first, up, down, second = (
            weights[at : at + 2] for at in range(start, start + len(BART_LAYER), 2)
        )
        heads = (functional.linear(x, *w).unflatten(2, (12, 64)).transpose(1, 2) for w in (q, k, v))
        mixed = functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
        x = norm(x + functional.linear(mixed, *out), *first)
        x = norm(x + functional.linear(linear_gelu(x, *up), *down), *second)
    return x


BART_NORM = ((768,), (768,))
BART_LAYER = (
    *((768, 768), (768,)) * 4,
    *BART_NORM,
    *((3072, 768), (3072,), (768, 3072), (768,)),
    *BART_NORM,
)
TOKENS = (Span("batch", 1, 16), Span("length", 32, 1024))
BART = (TOKENS, (50265, 768), (1026, 768), *BART_NORM, *BART_LAYER * 6)
M, N, K = (Span(name, 64, 4096, 8) for name in "MNK")
HEADS = (Span("batch", 1, 16), 16, Span("length", 64, 4096), 64)
IMAGES = (Span("batch", 1, 64), Span("height", 14, 112), Span("width", 14, 112), 128)
CASES = [
    DynamicCase("dynamic-linear", ((Span("M", 1, 8192), 4096), (4096, 4096), (4096,)), linear_gelu),
    DynamicCase("dynamic-matmul", ((M, K), (K, N)), torch.matmul),
    DynamicCase("dynamic-softmax", ((4096, Span("length", 32, 32768)),), lambda x: x.softmax(1)),
    DynamicCase("dynamic-rmsnorm", ((Span("rows", 1, 16384), 4096), (4096,)), rms_norm),
    DynamicCase("dynamic-attention", (HEADS,) * 3, functional.scaled_dot_product_attention),
    DynamicCase("dynamic-conv", (IMAGES, (128, 3, 3, 128)), conv_relu),
    DynamicCase("dynamic-bart", BART, encode, is_model=True),
]

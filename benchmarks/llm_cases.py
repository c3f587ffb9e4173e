"""The matmuls of language models, each as a user writes it and as PyTorch's best call has it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

COLUMNS, DEPTH, GROUP = 14336, 4096, 128


@dataclass(frozen=True)
class Work:
    function: Callable[..., Tensor]
    inputs: tuple[Tensor, ...]
    # The same work on weights that were prepared for it. By default, it is the function itself.
    library: Callable[[], Tensor] | None = None


def draw(*shape: int) -> Tensor:
    return torch.randn(shape, dtype=torch.bfloat16)


def make_fp8(rows: int) -> Work:
    def multiply(x: Tensor, w: Tensor, by_row: Tensor, by_column: Tensor) -> Tensor:
        return torch._scaled_mm(x, w.T, by_row, by_column, out_dtype=torch.bfloat16)

    x, w = (draw(side, DEPTH).to(torch.float8_e4m3fn) for side in (rows, COLUMNS))
    return Work(multiply, (x, w, torch.rand(rows, 1), torch.rand(1, COLUMNS)))


def make_int8() -> Work:
    def multiply(x: Tensor, w: Tensor, by_row: Tensor, by_column: Tensor) -> Tensor:
        return (torch._int_mm(x, w.T) * by_row * by_column).bfloat16()

    x, w = torch.randint(-128, 128, (2, DEPTH, DEPTH), dtype=torch.int8)
    return Work(multiply, (x, w, torch.rand(DEPTH, 1), torch.rand(1, DEPTH)))


def make_w8(rows: int) -> Work:
    w = torch.randint(-128, 128, (COLUMNS, DEPTH), dtype=torch.int8)
    return Work(lambda *x: torch._weight_int8pack_mm(*x), (draw(rows, DEPTH), w, draw(COLUMNS)))


def make_w4(rows: int) -> Work:
    def multiply(x: Tensor, packed: Tensor, scales: Tensor, zeros: Tensor) -> Tensor:
        w = torch.stack([packed >> 4, packed & 15], -1).view(COLUMNS, -1, GROUP).to(x.dtype)
        return functional.linear(x, ((w - 8) * scales + zeros).flatten(1))

    x, packed = draw(rows, DEPTH), torch.randint(256, (COLUMNS, DEPTH // 2), dtype=torch.uint8)
    scales, zeros = draw(2, COLUMNS, DEPTH // GROUP, 1)
    both = torch.cat([scales, zeros], -1).transpose(0, 1).contiguous()
    tiles = torch._convert_weight_to_int4pack(packed, 8)
    library = partial(torch._weight_int4pack_mm, x, tiles, GROUP, both)
    return Work(multiply, (x, packed, scales, zeros), library)


def make_gated_mlp() -> Work:
    def gate(x: Tensor, w1: Tensor, w3: Tensor) -> Tensor:
        return functional.silu(functional.linear(x, w1)) * functional.linear(x, w3)

    return Work(gate, (draw(4096, DEPTH), *draw(2, COLUMNS, DEPTH)))


def make_experts() -> Work:
    """The rows are divided at random, so the groups differ by a few percent."""

    def multiply(x: Tensor, w: Tensor, ends: Tensor) -> Tensor:
        return torch._grouped_mm(x, w.mT, ends)

    rows, experts = 16384, 64
    ends = torch.randint(experts, (rows,)).bincount(minlength=experts).cumsum(0).int()
    return Work(multiply, (draw(rows, 2048), draw(experts, 1536, 2048), ends))


CASES: dict[str, Callable[[], Work]] = {
    "fp8-large": partial(make_fp8, 8192),
    "fp8-small": partial(make_fp8, 64),
    "int8": make_int8,
    "w8-decode": partial(make_w8, 16),
    "w4-one": partial(make_w4, 1),
    "w4-batch": partial(make_w4, 32),
    "gemv": lambda: Work(
        lambda x, w: functional.linear(x, w), (draw(1, DEPTH), draw(COLUMNS, DEPTH))
    ),
    "gated-mlp": make_gated_mlp,
    "experts": make_experts,
}

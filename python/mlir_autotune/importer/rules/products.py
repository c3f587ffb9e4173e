"""Products of matrices and vectors."""

import math
import operator
from typing import Any

import torch

from ..builder import Tensor, is_static, require
from ..movement import permute, reshape
from ..scalars import Scalar, counter, extract, widen
from ..structured import apply, cast, compute, contract, full, generic, name_loops
from ..table import Result, aten, rule

SCALE_BLOCK = 128


def allows_tf32(backend: Any) -> bool:
    return bool(backend.fp32_precision == "tf32")


@rule(aten.mm, aten.bmm, aten.mv, aten.dot, aten.vdot)
def multiply(result: Result, a: Tensor, b: Tensor, *_: Any) -> Tensor:
    require(a.dtype != torch.bool, "it multiplies Booleans")
    *loops, k = name_loops(len(result.shape) + 1)
    rows, columns = loops[: a.rank - 1], loops[a.rank - 1 :]
    lhs, rhs = (a, [*rows, k]), (b, [*rows[:-1], k, *columns])
    tf32 = result.is_on_gpu and allows_tf32(torch.backends.cuda.matmul)
    return contract(len(loops) + 1, lhs, rhs, result.shape, allows_tf32=tf32)


@rule(aten._int_mm)
def multiply_bytes(result: Result, a: Tensor, b: Tensor) -> Tensor:
    return multiply(result, cast(a, result.dtype), cast(b, result.dtype))


def dequantize(x: Tensor, scale: Tensor) -> Tensor:
    """A scale is for the whole matrix, for each row or column, or for each block of 128."""
    scale = scale if scale.rank == 2 else reshape(scale, (1, 1))
    at = []
    for loop, size, count in zip(name_loops(2), x.shape, scale.shape, strict=True):
        is_by_block = is_static(size) and count == math.ceil(size / SCALE_BLOCK)
        require(count in (1, size) or is_by_block, "its scales are for blocks of an unknown size")
        at.append(
            "0" if count == 1 else loop if count == size else f"{loop} floordiv {SCALE_BLOCK}"
        )
    reads = (x, name_loops(2)), (scale, at)
    return compute(x.shape, scale.dtype, lambda x, scale: x.to(scale.dtype) * scale, *reads)


@rule(aten._scaled_mm.default)
def multiply_scaled(result: Result, a: Tensor, b: Tensor, *arguments: Any) -> Tensor:
    scale_a, scale_b, bias, *_ = arguments
    require(scale_a.dtype == scale_b.dtype == torch.float32, "its scales are not f32")
    require(result.dtype.itemsize > 1, "its result has 8 bits, which devices scale differently")
    factors = (dequantize(a, scale_a), ["d0", "d2"]), (dequantize(b, scale_b), ["d2", "d1"])
    product = contract(3, *factors, result.shape, allows_tf32=False)
    return apply(operator.add, product, bias) if bias else product


@rule(aten._weight_int8pack_mm.default)
def multiply_by_bytes(result: Result, x: Tensor, weights: Tensor, scales: Tensor) -> Tensor:
    factors = (x, ["d0", "d2"]), (cast(weights, x.dtype), ["d1", "d2"])
    return apply(operator.mul, contract(3, *factors, result.shape, allows_tf32=False), scales)


@rule(aten._grouped_mm.default)
def multiply_groups(
    result: Result, a: Tensor, b: Tensor, ends: Tensor | None, bias: Tensor | None, *_: Any
) -> Tensor:
    """PyTorch leaves the rows after the last group's end unset. Here they are in that group."""
    require(b.rank == 3 and a.rank == (2 if ends else 3), "its groups are not of rows")
    require(not bias, "it has a bias")
    if not ends:
        return multiply(result, a, b)
    require(b.shape[0] != 0, "it has no group")
    start = full(a.shape[:1], torch.int32, 0), ["d0"]
    [groups] = generic(
        2, [(ends, ["d1"])], [start], lambda end, so_far: so_far + (counter(0) >= end)
    )
    dtype = widen(a.dtype)

    def body(x: Scalar, group: Scalar, so_far: Scalar) -> Scalar:
        return so_far + x.to(dtype) * extract(b, [group, counter(2), counter(1)]).to(dtype)

    sums = full(result.shape, dtype, 0), ["d0", "d1"]
    return generic(3, [(a, ["d0", "d2"]), (groups, ["d0"])], [sums], body)[0]


@rule(aten.addmm.default, aten.baddbmm.default, aten.addmv.default)
def add_product(
    result: Result, bias: Tensor, a: Tensor, b: Tensor, beta: Any, alpha: Any
) -> Tensor:
    def body(product: Scalar, bias: Scalar) -> Scalar:
        product = product if alpha == 1 else product * alpha
        if beta == 0:
            return product
        return product + (bias if beta == 1 else bias.to(product.dtype) * beta)

    return apply(body, multiply(result, a, b), bias)


@rule(aten.addbmm.default)
def add_products(result: Result, bias: Tensor, a: Tensor, b: Tensor, *scales: Any) -> Tensor:
    rows, columns = result.shape
    depth = a.shape[0] * a.shape[2]
    a, b = reshape(permute(a, [1, 0, 2]), (rows, depth)), reshape(b, (depth, columns))
    return add_product(result, bias, a, b, *scales)

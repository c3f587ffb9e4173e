"""Products of matrices and vectors."""

from typing import Any

import torch

from ..builder import Tensor, require
from ..movement import permute, reshape
from ..scalars import Scalar
from ..structured import apply, cast, contract, name_loops
from ..table import Result, aten, rule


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

"""Ops that make a tensor from nothing but sizes and scalars."""

from typing import Any

import torch

from ..builder import Tensor, require
from ..layout import Layout
from ..nodes import get_example
from ..scalars import Scalar, convert, counter, is_float
from ..structured import compute, full
from ..table import Result, aten, prims, rule


@rule(aten.zeros, aten.zeros_like, aten.new_zeros, aten.zero)
@rule(aten.empty, aten.empty_like, aten.new_empty)
@rule(aten.empty_permuted, aten._efficientzerotensor)
def zeros(result: Result, *_: Any) -> Tensor:
    return full(result.shape, result.dtype, 0)


@rule(aten.empty_strided, aten.new_empty_strided)
def zeros_with_strides(result: Result, *_: Any) -> Tensor:
    require(Layout.of_dense(get_example(result.node)), "its result has gaps, or overlaps itself")
    return zeros(result)


@rule(aten.ones, aten.ones_like, aten.new_ones)
def ones(result: Result, *_: Any) -> Tensor:
    return full(result.shape, result.dtype, 1)


@rule(aten.full, aten.full_like, aten.fill.Scalar)
def filled(result: Result, _like: Any, value: Any, *_: Any) -> Tensor:
    return full(result.shape, result.dtype, value)


rule(aten.scalar_tensor)(lambda result, value, *_: filled(result, None, value))
rule(aten.new_full)(lambda result, like, _shape, value, *_: filled(result, like, value))


def count_from(result: Result, start: Any, step: Any) -> Tensor:
    has_fraction = any(isinstance(each, float | Scalar) for each in (start, step))
    dtype = torch.float64 if has_fraction and is_float(result.dtype) else torch.int64
    return compute(
        result.shape, result.dtype, lambda: convert(start, dtype) + counter(0).to(dtype) * step
    )


rule(aten.arange.default)(lambda result, *_: count_from(result, 0, 1))
rule(aten.arange.start)(lambda result, start, *_: count_from(result, start, 1))
rule(aten.arange.start_step)(lambda result, start, _end, step, *_: count_from(result, start, step))
rule(prims.iota)(lambda result, _length, start, step, *_: count_from(result, start, step))

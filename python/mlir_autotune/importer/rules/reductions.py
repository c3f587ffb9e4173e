"""Reductions, scans and sorts."""

import math
import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..builder import Size, Tensor, current, get_tensor_type, is_static, join, require
from ..movement import flatten, narrow, replace
from ..scalars import (
    Scalar,
    convert,
    counter,
    extract,
    get_extreme,
    is_float,
    is_unsigned,
    where,
    widen,
)
from ..structured import (
    Body,
    apply,
    cast,
    compute,
    count_elements,
    counters,
    make_region,
    pointwise,
    reduce,
    reduce_several,
    total,
    upcast,
    with_rows,
)
from ..table import Result, aten, prims, rule, wrap_dim


def to_dims(dims: int | Sequence[int] | None, x: Tensor) -> list[int]:
    """No dimensions stand for all."""
    listed = [dims] if isinstance(dims, int) else dims or range(x.rank)
    return [dim % x.rank for dim in listed if x.rank]


def count_terms(x: Tensor, dims: Sequence[int]) -> Size:
    return count_elements([x.shape[dim] for dim in dims])


def average(x: Tensor, dims: Sequence[int]) -> Tensor:
    return apply(operator.truediv, total(x, dims), count_terms(x, dims))


def find_variance(x: Tensor, dims: Sequence[int], correction: float = 0) -> tuple[Tensor, Tensor]:
    """Returns the variance and the mean, in two passes."""
    mean = average(x, dims)
    squares = total(apply(lambda d: d * d, with_rows(operator.sub, x, dims, mean)), dims)

    def divide(squares: Scalar) -> Scalar:
        return squares / (convert(count_terms(x, dims), x.dtype) - correction).maximum(0)

    return apply(divide, squares), mean


def to_terms(x: Tensor, result: Result) -> Tensor:
    return upcast(cast(x, result.dtype))


@rule(aten.sum.dim_IntList, prims.sum)
def sum_along(result: Result, x: Tensor, dims: Any, *_: Any) -> Tensor:
    return total(to_terms(x, result), to_dims(dims, x))


@rule(aten.mean.dim)
def mean_along(result: Result, x: Tensor, dims: Any, *_: Any) -> Tensor:
    return average(cast(x, widen(result.dtype)), to_dims(dims, x))


@rule(aten.prod.dim_int, prims.prod)
def product_along(result: Result, x: Tensor, dims: Any, *_: Any) -> Tensor:
    return reduce(to_terms(x, result), to_dims(dims, x), 1, operator.mul)


rule(aten.sum.default)(lambda result, x, _dtype: sum_along(result, x, None))
rule(aten.mean.default)(lambda result, x, _dtype: mean_along(result, x, None))
rule(aten.prod.default)(lambda result, x, _dtype: product_along(result, x, None))


def find_extreme(greatest: bool, _result: Any, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    start = get_extreme(x.dtype, greatest=not greatest)
    return reduce(
        upcast(x), to_dims(dims, x), start, Scalar.maximum if greatest else Scalar.minimum
    )


rule(aten.amax, aten.max.default)(partial(find_extreme, True))
rule(aten.amin, aten.min.default)(partial(find_extreme, False))


def quantify(combine: Body, _result: Result, x: Tensor, dims: Any = None, *_: Any) -> Tensor:
    x = cast(x, torch.bool)
    return x if dims == [] else reduce(x, to_dims(dims, x), combine is operator.and_, combine)


rule(aten.any.default, aten.any.dim, aten.any.dims)(partial(quantify, operator.or_))
rule(aten.all.default, aten.all.dim, aten.all.dims)(partial(quantify, operator.and_))


def beats(x: Scalar, best: Scalar, *, greatest: bool) -> Scalar:
    """A NaN beats any number."""
    is_better = x > best if greatest else x < best
    return is_better | (x.is_nan() & best.eq(best)) if is_float(x.dtype) else is_better


def as_rows(x: Tensor, dim: int | None) -> tuple[Tensor, int]:
    """Returns a tensor with the dimension to work along. None stands for all elements."""
    if dim is None or x.rank == 0:
        return flatten(x), 0
    return x, dim % x.rank


def locate_extreme(greatest: bool, _results: Any, x: Tensor, dim: Any, *_: Any) -> list[Tensor]:
    x, dim = as_rows(upcast(x), dim)

    def body(value: Scalar, best: Scalar, position: Scalar) -> tuple[Scalar, Scalar]:
        is_better = beats(value, best, greatest=greatest)
        return where(is_better, value, best), where(
            is_better, counter(dim).to(torch.int64), position
        )

    starts = [(x.dtype, get_extreme(x.dtype, greatest=not greatest)), (torch.int64, 0)]
    return reduce_several(x, [dim], starts, body)


rule(aten.max.dim)(partial(locate_extreme, True))
rule(aten.min.dim)(partial(locate_extreme, False))
rule(aten.argmax)(lambda *arguments: locate_extreme(True, *arguments)[1])
rule(aten.argmin)(lambda *arguments: locate_extreme(False, *arguments)[1])


@rule(aten.var_mean.correction)
def var_mean(_results: Any, x: Tensor, dims: Any, correction: Any, *_: Any) -> list[Tensor]:
    return [*find_variance(upcast(x), to_dims(dims, x), 1 if correction is None else correction)]


rule(aten.var.correction, prims.var)(lambda *arguments: var_mean(*arguments)[0])


def scan(inputs: Sequence[Tensor], dim: int, combine: Body) -> list[Tensor]:
    """`combine` takes an earlier element of each input, and then a later one of each."""
    dtypes = [each.dtype for each in inputs]
    region = make_region(dtypes * 2, dtypes, combine, "autotune.yield")
    types = join(each.type for each in inputs)
    op = f"autotune.scan {join(inputs)} dimension({dim}) : {types} {region}"
    names = current().emit(op, len(inputs))
    return [Tensor(name, each.shape, each.dtype) for name, each in zip(names, inputs, strict=True)]


def accumulate(combine: Body, result: Result, x: Tensor, dim: int, *_: Any) -> Tensor:
    x, dim = as_rows(to_terms(x, result), dim)
    return scan([x], dim, combine)[0]


def add_logarithms(a: Scalar, b: Scalar) -> Scalar:
    large, small = a.maximum(b), a.minimum(b)
    both_infinite = small.eq(large) & large.abs().eq(math.inf)
    return where(both_infinite, large, large + (small - large).math("exp").math("log1p"))


rule(aten.cumsum.default)(partial(accumulate, operator.add))
rule(aten.cumprod.default)(partial(accumulate, operator.mul))
rule(aten.logcumsumexp.default)(partial(accumulate, add_logarithms))


def running_extreme(greatest: bool, _results: Any, x: Tensor, dim: int) -> list[Tensor]:
    """Of equal elements, the last one counts."""
    x, dim = as_rows(upcast(x), dim)

    def combine(a: Scalar, i: Scalar, b: Scalar, j: Scalar) -> tuple[Scalar, Scalar]:
        stays = beats(a, b, greatest=greatest)
        return where(stays, a, b), where(stays, i, j)

    return scan([x, compute(x.shape, torch.int64, lambda: counter(dim))], dim, combine)


rule(aten.cummax.default)(partial(running_extreme, True))
rule(aten.cummin.default)(partial(running_extreme, False))


def sort(x: Tensor, dim: int, *, descending: bool, first: Size | None = None) -> list[Tensor]:
    """Returns the sorted keys and their positions, or only the `first` few."""
    x, dim = as_rows(cast(x, torch.uint8) if x.dtype == torch.bool else x, dim)
    if first is not None and not is_static(first):
        return [narrow(each, dim, 0, first) for each in sort(x, dim, descending=descending)]
    shape = x.shape if first is None else replace(x.shape, dim, first)
    dtypes = x.dtype, torch.int64
    order = "descending " * descending + "unsigned " * is_unsigned(x.dtype)
    types = join(get_tensor_type(shape, dtype) for dtype in dtypes)
    names = current().emit(f"autotune.sort {order}{x} dimension({dim}) : {x.type} -> {types}", 2)
    return [Tensor(name, shape, dtype) for name, dtype in zip(names, dtypes, strict=True)]


rule(aten.sort.default)(lambda _results, x, dim, down: sort(x, dim, descending=down))
rule(aten.sort.stable)(lambda _results, x, _stable, dim, down: sort(x, dim, descending=down))
rule(aten.topk)(lambda _results, x, k, dim, down, _sorted: sort(x, dim, descending=down, first=k))


@rule(aten.kthvalue.default)
def kthvalue(_results: Any, x: Tensor, k: Size, dim: int, _keepdim: bool) -> list[Tensor]:
    require(is_static(k), "its k is symbolic")
    least = sort(x, dim, descending=False, first=k)
    return [narrow(each, wrap_dim(dim, x.rank), k - 1, 1) for each in least]


def find_median(
    skips_nans: bool, _results: Any, x: Tensor, dim: Any = None, *_: Any
) -> list[Tensor]:
    """NaNs are sorted last, so the first of them follows the numbers."""
    x, dim = as_rows(x, dim)
    require(x.shape[dim] != 0, "it has no elements")
    numbers = total(pointwise(x.shape, torch.int64, lambda value: value.eq(value), x), [dim])

    def pick(ordered: Tensor, count: Scalar) -> Scalar:
        middle = (count - 1).maximum(0) / 2
        position = middle if skips_nans else where(count < x.shape[dim], count, middle)
        at = counters(numbers.rank)
        return extract(ordered, [*at[:dim], position, *at[dim:]])

    both = sort(x, dim, descending=False)
    return [pointwise(numbers.shape, each.dtype, partial(pick, each), numbers) for each in both]


rule(aten.median.dim)(partial(find_median, False))
rule(aten.nanmedian.dim)(partial(find_median, True))
rule(aten.median.default)(lambda *arguments: find_median(False, *arguments)[0])
rule(aten.nanmedian.default)(lambda *arguments: find_median(True, *arguments)[0])

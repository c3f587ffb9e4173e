"""Gathers and scatters.

No kernel can raise an error. So an index out of range reads the nearest element, and writes none.
"""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..builder import INDEX, Shape, Size, Tensor, current, is_static, join, require, to_shape
from ..movement import expand, extract_slice, flatten, permute, remap, replace, reshape
from ..nodes import get_example
from ..scalars import Scalar, convert, counter, extract, get_extreme, is_float, where
from ..structured import (
    Body,
    apply,
    broadcast,
    cast,
    compute,
    counters,
    full,
    make_region,
    name_loops,
    pointwise,
)
from ..table import Result, aten, rule, wrap_dim
from .pointwise import find_common_type, floor_divide
from .reductions import scan


def count_from_end(index: Scalar, size: Size) -> Scalar:
    index = index.to(INDEX)
    return where(index < 0, index + size, index)


def with_a_dimension(x: Tensor) -> Tensor:
    return x if x.rank else reshape(x, [1])


def take_slices(x: Tensor, dim: int, indices: Tensor) -> Tensor:
    def body(index: Scalar) -> Scalar:
        at = counters(x.rank + indices.rank - 1)
        return extract(x, [*at[:dim], index, *at[dim + indices.rank :]])

    shape = replace(x.shape, dim, *indices.shape)
    return compute(shape, x.dtype, body, (indices, name_loops(indices.rank, dim)))


rule(aten.embedding)(lambda _result, table, indices, *_: take_slices(table, 0, indices))


@rule(aten.index_select.default)
def index_select(_result: Result, x: Tensor, dim: int, indices: Tensor) -> Tensor:
    return take_slices(with_a_dimension(x), wrap_dim(dim, x.rank), indices)


@rule(aten.gather.default)
def gather(_result: Result, x: Tensor, dim: int, indices: Tensor, _is_sparse: bool) -> Tensor:
    x, indices = with_a_dimension(x), with_a_dimension(indices)

    def body(index: Scalar) -> Scalar:
        return extract(x, list(replace(counters(x.rank), dim % x.rank, index)))

    return pointwise(indices.shape, x.dtype, body, indices)


@rule(aten.take.default)
def take(_result: Result, x: Tensor, indices: Tensor) -> Tensor:
    x = flatten(x)
    return take_slices(x, 0, pointwise(indices.shape, INDEX, count_from_end, indices, x.shape[0]))


@rule(aten.masked_scatter.default)
def masked_scatter(result: Result, x: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    if 0 in source.shape:
        return expand(x, result.shape)
    x, mask, source = map(flatten, (expand(x, result.shape), expand(mask, result.shape), source))
    [taken] = scan([cast(mask, torch.int64)], 0, operator.add)
    return apply(
        lambda old, on, count: where(on, extract(source, [count - 1]), old), x, mask, taken
    )


@rule(aten.searchsorted.Tensor, aten.searchsorted.Scalar)
def search_sorted(
    result: Result, keys: Tensor, values: Any, _narrow: bool, *settings: Any
) -> Tensor:
    is_right, side, sorter = settings
    length = keys.shape[-1]
    require(sorter is None and is_static(length), "it has a sorter, or a symbolic number of keys")
    dtype = find_common_type(result)

    def bisect(value: Any) -> Scalar:
        value, row, passed = convert(value, dtype), counters(keys.rank - 1), convert(0, INDEX)
        for bit in reversed(range(length.bit_length())):
            further = passed + (1 << bit)
            key = extract(keys, [*row, further - 1]).to(dtype)
            stops = key > value if is_right or side == "right" else key >= value
            passed = where(stops | (further > length), passed, further)
        return passed

    return pointwise(result.shape, result.dtype, bisect, values)


@rule(aten.bucketize.Tensor, aten.bucketize.Scalar)
def bucketize(result: Result, values: Any, keys: Tensor, narrow: bool, is_right: bool) -> Tensor:
    return search_sorted(result, keys, values, narrow, is_right, None, None)


class AdvancedIndex:
    """Tensors of indices for some of a tensor's dimensions, which are broadcast together.

    Their shape takes the place of those dimensions if they are adjacent, and else comes first.
    """

    def __init__(self, x: Tensor, indices: Sequence[Tensor | None]) -> None:
        self.tensors = {dim: each for dim, each in enumerate(indices) if each}
        given = self.tensors.values()
        is_mask = any(each.dtype in (torch.bool, torch.uint8) for each in given)
        require(not is_mask, "its index is a mask, so its size depends on data")
        rank = max(each.rank for each in given)
        columns = zip(*((1,) * (rank - each.rank) + each.shape for each in given), strict=True)
        self.shape: Shape = tuple(next((n for n in column if n != 1), 1) for column in columns)
        dims = list(self.tensors)
        self.first = dims[0] if dims[-1] - dims[0] < len(dims) else 0
        self.others = [dim for dim in range(x.rank) if dim not in dims]
        kept = [x.shape[dim] for dim in self.others]
        self.selected: Shape = (*kept[: self.first], *self.shape, *kept[self.first :])
        # Which of the selected dimensions are the indices', and which are the tensor's others.
        self.own = list(range(self.first, self.first + rank))
        self.rest = [dim for dim in range(len(self.selected)) if dim not in self.own]


@rule(aten.index.Tensor, aten._unsafe_index.Tensor)
def index(_result: Result, x: Tensor, indices: list[Tensor | None]) -> Tensor:
    picked = AdvancedIndex(x, indices)

    def body(*values: Scalar) -> Scalar:
        at = dict(zip(picked.others, map(counter, picked.rest), strict=True))
        for dim, value in zip(picked.tensors, values, strict=True):
            at[dim] = count_from_end(value, x.shape[dim])
        return extract(x, [at[dim] for dim in range(x.rank)])

    loops = picked.selected[: picked.first + len(picked.shape)]
    reads = [broadcast(each, loops) for each in picked.tensors.values()]
    return compute(picked.selected, x.dtype, body, *reads)


def scatter(x: Tensor, indices: dict[int, Tensor], updates: Tensor, combine: Body) -> Tensor:
    """`combine` takes the old element and an update. The updates are made in order."""
    if 0 in updates.shape:
        return x
    updates = cast(updates, x.dtype)
    region = make_region([x.dtype] * 2, [x.dtype], combine, "autotune.yield")
    types = join(each.type for each in indices.values())
    [name] = current().emit(
        f"autotune.scatter {updates} into {x}[{join(indices.values())}] dimensions {list(indices)}"
        f" : {updates.type} into {x.type}[{types}] {region}"
    )
    return Tensor(name, x.shape, x.dtype)


def keep_last(_old: Scalar, new: Scalar) -> Scalar:
    return new


@rule(aten.index_put.default, aten._unsafe_index_put.default)
def index_put(_result: Result, x: Tensor, indices: list[Any], values: Tensor, adds: bool) -> Tensor:
    combine = operator.add if adds else keep_last
    if len(indices) == 1 and indices[0].dtype == torch.bool and all(n == 1 for n in values.shape):
        mask = reshape(indices[0], indices[0].shape + (1,) * (x.rank - indices[0].rank))
        return apply(
            lambda old, on, new: where(on, combine(old, new).to(x.dtype), old),
            x,
            mask,
            reshape(values, ()),
        )
    picked = AdvancedIndex(x, indices)
    values = reshape(values, values.shape[max(values.rank - len(picked.selected), 0) :])
    updates = permute(expand(values, picked.selected), picked.own + picked.rest)
    positions = {
        dim: pointwise(picked.shape, INDEX, count_from_end, each, x.shape[dim])
        for dim, each in picked.tensors.items()
    }
    return scatter(x, positions, updates, combine)


@rule(aten.index_copy.default)
def index_copy(_result: Result, x: Tensor, dim: int, indices: Tensor, source: Tensor) -> Tensor:
    x, indices, source = map(with_a_dimension, (x, indices, source))
    dim %= x.rank
    updates = permute(source, [dim, *replace(range(x.rank), dim)])
    return scatter(x, {dim: indices}, updates, keep_last)


@rule(aten.put.default)
def put(_result: Result, x: Tensor, indices: Tensor, source: Tensor, adds: bool) -> Tensor:
    x, indices, source = map(flatten, (x, indices, source))
    positions = pointwise(indices.shape, INDEX, count_from_end, indices, x.shape[0])
    return scatter(x, {0: positions}, source, operator.add if adds else keep_last)


@rule(aten.histc.default)
def histogram(_result: Result, x: Tensor, bins: int, low: float, high: float) -> Tensor:
    """A mixture of experts counts each one's tokens with this."""
    require(low < high, "its range follows from its data")
    require(x.dtype not in (torch.float16, torch.bfloat16), "devices round its bins differently")
    x = flatten(x if x.dtype.is_floating_point else cast(x, torch.int64))
    # PyTorch rounds the bounds before it subtracts them.
    places = apply(
        lambda each: (each - low) * bins / (convert(high, x.dtype) - convert(low, x.dtype)), x
    )
    places = pointwise(
        x.shape, INDEX, lambda each: each.to(torch.int64).minimum(bins - 1).maximum(0), places
    )
    ones = pointwise(x.shape, torch.int32, lambda each: (each >= low) & (each <= high), x)
    return scatter(full([bins], torch.int32, 0), {0: places}, ones, operator.add)


def scatter_elements(x: Tensor, dim: int, indices: Tensor, source: Any, combine: Body) -> Tensor:
    """Each update goes to its own place, but along `dim`, where an index says."""
    if 0 in indices.shape:
        return x
    x, indices = with_a_dimension(x), with_a_dimension(indices)
    if isinstance(source, Tensor):
        updates = extract_slice(with_a_dimension(source), [0] * x.rank, indices.shape, [1] * x.rank)
    else:
        updates = full(indices.shape, x.dtype, source)
    if indices.shape == replace(x.shape, dim % x.rank, 1):
        # With one update for each row, as in a loss's gradient, this fuses as a pointwise op.
        def body(old: Scalar, index: Scalar, new: Scalar) -> Scalar:
            return where(index.eq(counter(dim % x.rank)), combine(old, new.to(old.dtype)), old)

        return apply(body, x, indices, updates)
    positions = [compute(indices.shape, indices.dtype, partial(counter, n)) for n in range(x.rank)]
    positions[dim] = indices
    return scatter(x, dict(enumerate(positions)), updates, combine)


def scatter_along(
    result: Result, x: Tensor, dim: int, indices: Tensor, source: Any, combine: Body
) -> Tensor:
    """An index that is broadcast along the other dimensions picks whole slices."""
    dim, strides = wrap_dim(dim, x.rank), to_shape(get_example(result.node.args[2]).stride())
    others = replace(range(x.rank), dim)
    is_broadcast = all(strides[n] == 0 and indices.shape[n] == x.shape[n] for n in others)
    if others and is_broadcast and isinstance(source, Tensor) and source.shape == indices.shape:
        line = remap(indices, [indices.shape[dim]], replace(["0"] * x.rank, dim, "d0"))
        return scatter(x, {dim: line}, permute(source, [dim, *others]), combine)
    return scatter_elements(x, dim, indices, source, combine)


COMBINERS: dict[str | None, Body] = {
    None: keep_last,
    "add": operator.add,
    "sum": operator.add,
    "mean": operator.add,
    "multiply": operator.mul,
    "prod": operator.mul,
    "amax": Scalar.maximum,
    "amin": Scalar.minimum,
}


@rule(aten.scatter.src, aten.scatter.value, aten.scatter.reduce, aten.scatter.value_reduce)
def scatter_with(
    result: Result, x: Tensor, dim: int, indices: Tensor, source: Any, how: Any = None
) -> Tensor:
    return scatter_along(result, x, dim, indices, source, COMBINERS[how])


rule(aten.scatter_add.default)(partial(scatter_with, how="add"))


@rule(aten.scatter_reduce.two)
def scatter_reduce(
    result: Result, x: Tensor, dim: int, indices: Tensor, source: Tensor, how: str, keeps_old: bool
) -> Tensor:
    def update(x: Tensor, source: Any, how: str | None) -> Tensor:
        source = source if isinstance(source, Tensor) else full(indices.shape, x.dtype, source)
        return scatter_with(result, x, dim, indices, source, how)

    if not keeps_old:
        is_extreme = how in ("amax", "amin")
        start = get_extreme(x.dtype, greatest=how == "amin") if is_extreme else int(how == "prod")
        x = update(x, start, None)
    x = update(x, source, how)
    if how != "mean":
        return x
    counts = update(full(x.shape, torch.int64, int(keeps_old)), 1, "add")
    divide = operator.truediv if is_float(x.dtype) else floor_divide
    return apply(lambda sum, count: divide(sum, count.maximum(1).to(x.dtype)), x, counts)

"""Views, and other ops that only move data.

Here a view is a value like any other, whatever its strides are in PyTorch.
"""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import torch
from torch.fx import Node

from .. import movement
from ..builder import (
    INDEX,
    Size,
    Tensor,
    UnsupportedError,
    greatest,
    is_known,
    is_static,
    least,
    require,
    to_size,
)
from ..layout import Layout
from ..movement import flatten, insert_slice, narrow, remap, replace, reshape
from ..nodes import get_example, is_alias
from ..scalars import Scalar, convert, counter, extract, where
from ..structured import Body, apply, cast, compute, count_elements, counters, name_loops, pointwise
from ..table import Result, aten, prims, rule, wrap_dim


@rule(aten.view.default, aten._unsafe_view, aten._reshape_alias, aten.squeeze, aten.unsqueeze)
@rule(aten.alias, aten.detach, aten.lift_fresh, prims.view_of, prims.split_dim, prims.collapse_view)
def same_elements(_result: Result, x: Tensor, *_: Any) -> Tensor:
    return x


@rule(aten.view.dtype)
def reinterpret(result: Result, x: Tensor, _dtype: Any) -> Tensor:
    require(x.dtype.itemsize == result.dtype.itemsize, "it changes the width of the elements")
    if torch.bool in (x.dtype, result.dtype):
        return x
    return pointwise(x.shape, result.dtype, lambda bits: bits.cast("bitcast", result.dtype), x)


@rule(aten.permute)
def permute(_result: Result, x: Tensor, order: list[int]) -> Tensor:
    return movement.permute(x, [dim % x.rank for dim in order])


@rule(aten.t, aten.transpose.int)
def transpose(_result: Result, x: Tensor, first: int = 0, second: int = -1) -> Tensor:
    order = list(range(x.rank))
    if order:
        order[first], order[second] = order[second], order[first]
    return movement.permute(x, order)


rule(aten.expand)(lambda result, x, *_: movement.expand(x, result.shape))


@rule(prims.broadcast_in_dim)
def broadcast_in_dim(result: Result, x: Tensor, _shape: Any, dims: list[int]) -> Tensor:
    sizes = dict(zip(dims, x.shape, strict=True))
    return movement.expand(
        reshape(x, [sizes.get(dim, 1) for dim in range(len(result.shape))]), result.shape
    )


def wrap_index(index: Size, size: Size) -> Size:
    """A negative index counts from the end."""
    if is_known(index >= 0):
        return index
    return to_size(
        index + size if is_known(index < 0) else index + size * least(1, greatest(0, -index))
    )


def find_start(start: Size | None, size: Size, length: Size) -> Size:
    """Returns where a slice of `length` elements starts, by Python's rules."""
    if start is None or length == 0:
        return 0
    start = wrap_index(start, size)
    if to_size(start + length) == size:
        return start
    start = start if is_known(start >= 0) else greatest(start, 0)
    return start if start == 0 or is_known(length > 0) else least(start, size)


@rule(aten.slice.Tensor)
def take_slice(result: Result, x: Tensor, dim: int, start: Any, _end: Any, step: Size) -> Tensor:
    dim %= x.rank
    length = result.shape[dim]
    return narrow(x, dim, find_start(start, x.shape[dim], length), length, step)


@rule(aten.select.int)
def select(_result: Result, x: Tensor, dim: int, index: Size) -> Tensor:
    dim %= x.rank
    return narrow(x, dim, wrap_index(index, x.shape[dim]), 1)


@rule(aten.split.Tensor, aten.split_with_sizes)
def split(results: list[Result], x: Tensor, _sizes: Any, dim: int) -> list[Tensor]:
    lengths = [each.shape[dim] for each in results]
    starts = accumulate(lengths, initial=0)
    return [narrow(x, dim % x.rank, *part) for part in zip(starts, lengths, strict=False)]


@rule(aten.unbind.int)
def unbind(results: list[Result], x: Tensor, dim: int) -> list[Tensor]:
    return [narrow(x, dim % x.rank, index, 1) for index in range(len(results))]


def put_along(part: Tensor, whole: Tensor, dim: int, start: Size, step: Size) -> Tensor:
    part = reshape(cast(part, whole.dtype), replace(whole.shape, dim, part.shape[dim]))
    offsets, steps = replace([0] * whole.rank, dim, start), replace([1] * whole.rank, dim, step)
    return part if part.shape == whole.shape else insert_slice(part, whole, offsets, steps)


@rule(aten.slice_scatter)
def slice_scatter(
    _result: Result, x: Tensor, part: Tensor, dim: int, start: Any, _end: Any, step: Size
) -> Tensor:
    dim %= x.rank
    return put_along(part, x, dim, find_start(start, x.shape[dim], part.shape[dim]), step)


@rule(aten.select_scatter)
def select_scatter(_result: Result, x: Tensor, part: Tensor, dim: int, index: Size) -> Tensor:
    dim %= x.rank
    part = reshape(part, replace(x.shape, dim, 1))
    return put_along(part, x, dim, wrap_index(index, x.shape[dim]), 1)


@rule(aten.diagonal.default)
def diagonal(result: Result, x: Tensor, offset: int, first: int, second: int) -> Tensor:
    *others, last = name_loops(x.rank - 1)
    starts = {first % x.rank: max(-offset, 0), second % x.rank: max(offset, 0)}
    for dim, start in starts.items():
        x = narrow(x, dim, start, result.shape[-1])
    return remap(
        x, result.shape, [last if dim in starts else others.pop(0) for dim in range(x.rank)]
    )


@rule(aten.diagonal_scatter)
def diagonal_scatter(
    _result: Result, x: Tensor, part: Tensor, offset: int, first: int, second: int
) -> Tensor:
    dims = first % x.rank, second % x.rank

    def body(old: Scalar) -> Scalar:
        at = counters(x.rank)
        row, column = at[dims[0]], at[dims[1]]
        others = [index for dim, index in enumerate(at) if dim not in dims]
        return where(
            (row + offset).eq(column),
            extract(part, [*others, row.minimum(column)]).to(x.dtype),
            old,
        )

    return x if 0 in part.shape else apply(body, x)


@rule(aten.tril, aten.triu)
def triangle(result: Result, x: Tensor, offset: Size) -> Tensor:
    def body(value: Scalar) -> Scalar:
        distance = counter(x.rank - 1) - counter(x.rank - 2)
        is_lower = result.node.target == aten.tril.default
        return where(distance <= offset if is_lower else distance >= offset, value, 0)

    return apply(body, x)


@rule(aten.unfold)
def unfold(result: Result, x: Tensor, dim: int, _size: int, step: int) -> Tensor:
    *at, within = name_loops(x.rank + 1)
    if at:
        at[dim] = f"{at[dim]} * {step} + {within}"
    return remap(x, result.shape, at)


def find_dense_layout(example: torch.Tensor) -> Layout:
    layout = Layout.of_dense(example)
    if not layout:
        raise UnsupportedError("it works on memory with gaps or overlaps")
    return layout


def reorder(x: Tensor, old: Layout, new: Layout) -> Tensor:
    """Reads the same memory in another layout."""
    return new.from_memory(reshape(old.to_memory(x), new.memory))


@rule(aten.as_strided_scatter)
def as_strided_scatter(result: Result, x: Tensor, new: Tensor, *place: Any) -> Tensor:
    whole = get_example(result.node.args[0])
    view = whole.as_strided(*torch.fx.map_arg(result.node.args[2:], get_example))
    is_all = count_elements(new.shape) == count_elements(x.shape)
    require(
        is_all and place[2] in (None, 0) and to_size(whole.storage_offset()) == 0,
        "it updates part of its operand",
    )
    return reorder(new, find_dense_layout(view), find_dense_layout(whole))


def is_part_of_input(node: Node) -> bool:
    return bool(node.op == "placeholder" or (is_alias(node) and is_part_of_input(node.args[0])))


@rule(aten.as_strided)
def as_strided(result: Result, x: Tensor, _shape: Any, strides: list[Size], start: Any) -> Tensor:
    """This depends on the layout, so it needs a tensor that is all of its memory."""
    whole, view = get_example(result.node.args[0]), get_example(result.node)
    # No guard covers a fixed storage offset of an input. A decomposition has added that to `start`
    # itself, so only there is their difference right for every call.
    is_from_user = "as_strided" in str(result.node.meta.get("original_aten", result.node.target))
    if start is not None and is_from_user and is_part_of_input(result.node.args[0]):
        require(not is_static(whole.storage_offset()), "its offset is into an input's storage")
    layout, wanted = find_dense_layout(whole), Layout.of(view)
    offset = to_size(view.storage_offset() - whole.storage_offset())
    elements = count_elements(x.shape)
    if offset == 0 and wanted and count_elements(wanted.memory) == elements:
        return reorder(x, layout, wanted)
    require(is_static(offset, elements, *result.shape, *strides), "its strides are symbolic")
    last = offset + sum((size - 1) * step for size, step in zip(result.shape, strides, strict=True))
    require(offset >= 0 and last < elements, "it reads outside of its operand")
    terms = [f"d{loop} * {stride}" for loop, stride in enumerate(strides) if result.shape[loop] > 1]
    memory = narrow(flatten(layout.to_memory(x)), 0, offset, last - offset + 1)
    return remap(memory, result.shape, [" + ".join(terms) or "0"])


@rule(aten.flip, prims.rev)
def flip(_result: Result, x: Tensor, dims: Sequence[int]) -> Tensor:
    return movement.flip(x, [wrap_dim(dim, x.rank) for dim in dims]) if x.rank else x


@rule(aten.repeat)
def repeat(_result: Result, x: Tensor, counts: list[Size]) -> Tensor:
    new = len(counts) - x.rank
    shape = [size for pair in zip(counts, [1] * new + [*x.shape], strict=True) for size in pair]
    return remap(x, shape, name_loops(len(shape))[2 * new + 1 :: 2])


@rule(aten.cat.default)
def cat(result: Result, parts: list[Tensor], dim: int) -> Tensor:
    parts = [cast(part, result.dtype) for part in parts if 0 not in part.shape]
    return movement.concat(parts, dim % len(result.shape), result.shape)


@rule(aten.constant_pad_nd)
def constant_pad(result: Result, x: Tensor, widths: list[Size], value: Any) -> Tensor:
    if all(is_static(width) or is_known(width >= 0) for width in widths):
        return movement.pad(x, widths[-2::-2], widths[::-2], value)
    lows = [0] * (x.rank - len(widths) // 2) + widths[-2::-2]

    def body() -> Scalar:
        at = [index - low for index, low in zip(counters(x.rank), lows, strict=True)]
        element = extract(x, at)
        for index, size in zip(at, x.shape, strict=True):
            element = where((index >= 0) & (index < size), element, value)
        return element

    return compute(result.shape, x.dtype, body)


def pad_with_own(fold: Body, result: Result, x: Tensor, widths: list[Size]) -> Tensor:
    """`fold` takes an index that may be outside its dimension, and the last one inside."""

    def body() -> Scalar:
        at = counters(x.rank)
        for dim, low in zip(reversed(range(x.rank)), widths[::2], strict=False):
            at[dim] = fold(at[dim] - low, convert(x.shape[dim] - 1, INDEX))
        return extract(x, at)

    return compute(result.shape, x.dtype, body)


def reflect(index: Scalar, last: Scalar) -> Scalar:
    return index.maximum(-index).minimum(last * 2 - index)


def replicate(index: Scalar, last: Scalar) -> Scalar:
    return index.minimum(last).maximum(0)


for rank in (1, 2, 3):
    rule(getattr(aten, f"reflection_pad{rank}d").default)(partial(pad_with_own, reflect))
    rule(getattr(aten, f"replication_pad{rank}d").default)(partial(pad_with_own, replicate))

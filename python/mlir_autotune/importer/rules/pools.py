"""Pools and their gradients."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..builder import INDEX, Shape, Size, Tensor, Type, is_known, is_static, require, to_size
from ..movement import pad, reshape
from ..scalars import Operand, Scalar, convert, counter, extract, get_extreme, where, widen
from ..structured import Body, apply, count_elements, counters, full, generic, name_loops, upcast
from ..table import Result, aten, rule
from .convolutions import Window, make_windows, spread
from .indexing import scatter_elements
from .reductions import average


def pad_for(image: Tensor, windows: list[Window], shape: Shape, value: float) -> Tensor:
    """With `ceil_mode`, the last window may reach past the padding."""
    highs = []
    for dim, window in enumerate(windows, -len(windows)):
        end = (shape[dim] - 1) * window.stride + window.span - window.padding
        reach = to_size(end - image.shape[dim])
        most = reach if is_static(reach) else window.padding + window.stride - 1
        highs.append(window.padding if is_known(reach <= window.padding) else most)
    return pad(image, [window.padding for window in windows], highs, value)


def pool(
    padded: Tensor,
    windows: list[Window],
    shape: Shape,
    starts: Sequence[tuple[Type, Operand]],
    body: Body,
) -> list[Tensor]:
    """The loops are those of `shape`, and then the taps. `body` is as for `reduce_several`."""
    loops, taps = name_loops(len(shape)), name_loops(len(windows), len(shape))
    slid = map(Window.get_index, windows, loops[-len(windows) :], taps)
    image = padded, [*loops[: -len(windows)], *slid]
    # This operand only gives the taps' loops their lengths.
    extent = full([window.size for window in windows], padded.dtype, 0), taps
    outputs = [(full(shape, dtype, start), loops) for dtype, start in starts]
    return generic(len(loops + taps), [image, extent], outputs, lambda x, _, *rest: body(x, *rest))


def max_pool(rank: int, results: list[Result], image: Tensor, *settings: Any) -> list[Tensor]:
    size, stride, padding, dilation, _ = settings
    windows = make_windows(rank, size, stride or size, padding, dilation)
    shape, dtype = results[0].shape, widen(image.dtype)
    lowest = get_extreme(dtype, greatest=False)
    padded = pad_for(image, windows, shape, lowest)

    def locate(value: Scalar, best: Scalar, position: Scalar) -> tuple[Scalar, Scalar]:
        here, is_inside = convert(0, INDEX), convert(True, torch.bool)
        for dim, window in enumerate(windows, image.rank - rank):
            index = (
                counter(dim) * window.stride
                + counter(dim + rank) * window.dilation
                - window.padding
            )
            here = here * image.shape[dim] + index
            is_inside &= (index >= 0) & (index < image.shape[dim])
        value = value.to(dtype)
        is_better = is_inside & ((value > best) | value.is_nan() | (position < 0))
        return where(is_better, value, best), where(is_better, here.to(torch.int64), position)

    # Inference needs only the first of the two, which is a plain maximum.
    [greatest] = pool(padded, windows, shape, [(dtype, lowest)], lambda x, best: best.maximum(x))
    return [greatest, pool(padded, windows, shape, [(dtype, lowest), (torch.int64, -1)], locate)[1]]


def max_pool_backward(rank: int, result: Result, gradient: Tensor, *arguments: Any) -> Tensor:
    def flatten(shape: Shape) -> Shape:
        return (*shape[:-rank], count_elements(shape[-rank:]))

    positions = reshape(arguments[-1], flatten(gradient.shape))
    zeros = full(flatten(result.shape), widen(result.dtype), 0)
    return scatter_elements(zeros, -1, positions, reshape(gradient, positions.shape), operator.add)


def divide_by_windows(
    sums: Tensor, windows: list[Window], image: Shape, counts_padding: bool, divisor: int | None
) -> Tensor:
    def body(value: Scalar) -> Scalar:
        count = convert(1, INDEX)
        for dim, window in enumerate(windows, len(image) - len(windows)):
            margin = window.padding if counts_padding else 0
            last = (sums.shape[dim] - 1) * window.stride + window.size - window.padding
            if margin == window.padding and is_known(last <= image[dim] + margin):
                count *= window.size
                continue
            start = counter(dim) * window.stride - window.padding
            count *= (start + window.size).minimum(image[dim] + margin) - start.maximum(-margin)
        return value / (divisor or count)

    return apply(body, sums)


def add_windows(padded: Tensor, windows: list[Window], shape: Shape) -> Tensor:
    return pool(padded, windows, shape, [(widen(padded.dtype), 0)], lambda x, sum: sum + x)[0]


def average_pool(rank: int, result: Result, image: Tensor, *settings: Any) -> Tensor:
    size, stride, padding, _, *division = settings
    windows = make_windows(rank, size, stride or size, padding, [1])
    sums = add_windows(pad_for(image, windows, result.shape, 0), windows, result.shape)
    return divide_by_windows(sums, windows, image.shape, *division)


def average_pool_backward(rank: int, result: Result, gradient: Tensor, *arguments: Any) -> Tensor:
    _, size, stride, padding, _, *division = arguments
    windows = make_windows(rank, size, stride or size, padding, [1])
    shares = divide_by_windows(upcast(gradient), windows, result.shape, *division)
    dense = [Window(window.size, 1, 0, 1) for window in windows]
    return add_windows(spread(shares, windows, result.shape[-rank:]), dense, result.shape)


def adaptive_average_pool(rank: int, result: Result, image: Tensor, _sizes: Any) -> Tensor:
    first = image.rank - rank
    sizes, counts = image.shape[first:], result.shape[first:]
    require(is_static(*sizes, *counts), "its windows depend on a symbolic size")
    pairs = list(zip(sizes, counts, strict=True))
    if all(size % count == 0 for size, count in pairs):
        split = [part for size, count in pairs for part in (count, size // count)]
        rows = reshape(upcast(image), (*image.shape[:first], *split))
        return average(rows, range(first + 1, rows.rank, 2))

    def find_bounds(dim: int, size: Size, count: Size) -> tuple[Scalar, Scalar]:
        return counter(dim) * size / count, (counter(dim) * size + (size + count - 1)) / count

    def add(_: Scalar, so_far: Scalar) -> Scalar:
        at, is_inside = counters(first), convert(True, torch.bool)
        for dim, pair in enumerate(pairs, first):
            start, end = find_bounds(dim, *pair)
            at.append(start + counter(dim + rank))
            is_inside &= at[-1] < end
        return so_far + where(is_inside, extract(image, at).to(so_far.dtype), 0)

    def divide(value: Scalar) -> Scalar:
        for dim, pair in enumerate(pairs, first):
            start, end = find_bounds(dim, *pair)
            value /= end - start
        return value

    longest = [size // count + 2 for size, count in pairs]
    extent = full(longest, image.dtype, 0), name_loops(rank, image.rank)
    zeros = full(result.shape, widen(image.dtype), 0), name_loops(image.rank)
    return apply(divide, generic(image.rank + rank, [extent], [zeros], add)[0])


for rank in (2, 3):
    for name, function in (
        ("max_pool{}d_with_indices", max_pool),
        ("max_pool{}d_with_indices_backward", max_pool_backward),
        ("avg_pool{}d", average_pool),
        ("avg_pool{}d_backward", average_pool_backward),
        ("_adaptive_avg_pool{}d", adaptive_average_pool),
    ):
        rule(getattr(aten, name.format(rank)))(partial(function, rank))

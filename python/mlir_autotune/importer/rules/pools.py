"""Pools and their gradients."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from ..builder import INDEX, Shape, Size, Tensor, Type, floor_divide, is_known, is_static, to_size
from ..movement import pad, reshape
from ..scalars import Operand, Scalar, convert, counter, extract, get_extreme, where, widen
from ..structured import Body, apply, counters, full, generic, name_loops, upcast
from ..table import Result, aten, rule
from .convolutions import Window, make_windows, spread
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


def add_over_taps(shape: Shape, dtype: Type, counts: Sequence[Size], add: Body) -> Tensor:
    """For a body that gathers. The loops are those of `shape`, and then those of `counts`."""
    extent = full(counts, dtype, 0), name_loops(len(counts), len(shape))
    zeros = full(shape, dtype, 0), name_loops(len(shape))
    return generic(len(shape) + len(counts), [extent], [zeros], lambda _, so_far: add(so_far))[0]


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
    """Each pixel looks at the few windows that hold it, and takes from those that chose it."""
    _, size, stride, padding, dilation, _, positions = arguments
    windows = make_windows(rank, size, stride or size, padding, dilation)
    first = gradient.rank - rank

    def add(so_far: Scalar) -> Scalar:
        at, here, is_window = counters(first), convert(0, INDEX), convert(True, torch.bool)
        for dim, window in enumerate(windows, first):
            at.append((counter(dim) + window.padding) / window.stride - counter(dim + rank))
            is_window &= (at[-1] >= 0) & (at[-1] < gradient.shape[dim])
            here = here * result.shape[dim] + counter(dim)
        is_chosen = is_window & extract(positions, at).eq(here)
        return so_far + where(is_chosen, extract(gradient, at).to(so_far.dtype), 0)

    counts = [floor_divide(window.span - 1, window.stride) + 1 for window in windows]
    return add_over_taps(result.shape, widen(gradient.dtype), counts, add)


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


def find_span(dim: int, size: Size, count: Size) -> tuple[Scalar, Scalar]:
    """Of `count` even spans that cover `size` elements, returns the ends of loop `dim`'s."""
    return counter(dim) * size / count, (counter(dim) * size + (size + count - 1)) / count


def add_spans(image: Tensor, shape: Shape, rank: int) -> Tensor:
    dims = range(image.rank - rank, image.rank)

    def add(so_far: Scalar) -> Scalar:
        at, is_inside = counters(dims.start), convert(True, torch.bool)
        for dim in dims:
            start, end = find_span(dim, image.shape[dim], shape[dim])
            at.append(start + counter(dim + rank))
            is_inside &= at[-1] < end
        return so_far + where(is_inside, extract(image, at).to(so_far.dtype), 0)

    longest = [floor_divide(image.shape[dim], shape[dim]) + 2 for dim in dims]
    return add_over_taps(shape, widen(image.dtype), longest, add)


def divide_by_spans(sums: Tensor, image: Shape, rank: int) -> Tensor:
    def divide(value: Scalar) -> Scalar:
        for dim in range(sums.rank - rank, sums.rank):
            start, end = find_span(dim, image[dim], sums.shape[dim])
            value /= end - start
        return value

    return apply(divide, sums)


def adaptive_average_pool(rank: int, result: Result, image: Tensor, _sizes: Any) -> Tensor:
    first = image.rank - rank
    pairs = list(zip(image.shape[first:], result.shape[first:], strict=True))
    if not all(
        count == 1 or (is_static(size, count) and size % count == 0) for size, count in pairs
    ):
        return divide_by_spans(add_spans(image, result.shape, rank), image.shape, rank)
    split = [part for size, count in pairs for part in (count, floor_divide(size, count))]
    rows = reshape(upcast(image), (*image.shape[:first], *split))
    return average(rows, range(first + 1, rows.rank, 2))


def adaptive_average_pool_backward(rank: int, result: Result, gradient: Tensor, _: Any) -> Tensor:
    """The spans that hold a pixel are themselves a span, with the two sizes swapped."""
    return add_spans(divide_by_spans(upcast(gradient), result.shape, rank), result.shape, rank)


for rank in (2, 3):
    for name, function in (
        ("max_pool{}d_with_indices", max_pool),
        ("max_pool{}d_with_indices_backward", max_pool_backward),
        ("avg_pool{}d", average_pool),
        ("avg_pool{}d_backward", average_pool_backward),
        ("_adaptive_avg_pool{}d", adaptive_average_pool),
        ("_adaptive_avg_pool{}d_backward", adaptive_average_pool_backward),
    ):
        rule(getattr(aten, name.format(rank)))(partial(function, rank))

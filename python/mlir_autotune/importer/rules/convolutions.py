"""Convolutions and their gradients."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..builder import Shape, Size, Tensor, is_known, is_static, require, to_size
from ..movement import along, flip, insert_slice, pad, permute, reshape, split_dim
from ..structured import Access, compute, contract, full, name_loops, total, upcast
from ..table import Result, aten, rule
from .products import allows_tf32


@dataclass(frozen=True)
class Window:
    """How a window slides along one of the last dimensions of an image."""

    size: Size
    stride: int
    padding: Size
    dilation: int

    @property
    def span(self) -> Size:
        return self.dilation * (self.size - 1) + 1

    def get_index(self, step: str, tap: str) -> str:
        return f"{step} * {self.stride} + {tap} * {self.dilation}"


def make_windows(rank: int, *settings: Sequence[Size]) -> list[Window]:
    """A list of one number stands for all dimensions."""
    lists = [list(each) * rank if len(each) == 1 else each for each in settings]
    windows = [Window(*each) for each in zip(*lists, strict=True)]
    require(all(is_static(each.stride, each.dilation) for each in windows), "a stride is symbolic")
    return windows


def pad_evenly(image: Tensor, windows: list[Window]) -> Tensor:
    widths = [window.padding for window in windows]
    return pad(image, widths, widths, 0)


def contract_windows(result: Result, loops: int, lhs: Access, rhs: Access, shape: Shape) -> Tensor:
    tf32 = result.is_on_gpu and allows_tf32(torch.backends.cudnn.conv)
    return contract(loops, lhs, rhs, shape, allows_tf32=tf32)


def correlate(
    result: Result, padded: Tensor, filters: Tensor, windows: list[Window], groups: int
) -> Tensor:
    """Takes filters whose first two dimensions are the results' channels and the image's."""
    batch, channels, *pixels = result.shape
    is_depthwise = groups == padded.shape[1] == channels and groups > 1
    if is_depthwise:
        filters = reshape(filters, (channels, *filters.shape[2:]))
    elif groups > 1:
        padded, filters = split_dim(padded, 1, groups), split_dim(filters, 0, groups)
    shape = (batch, *filters.shape[: 1 if is_depthwise else -len(windows) - 1], *pixels)
    n, *outputs = name_loops(len(shape) - len(windows))
    steps = name_loops(len(windows), 1 + len(outputs))
    summed = name_loops(0 if is_depthwise else 1, len(shape))
    taps = name_loops(len(windows), len(shape) + len(summed))
    slid = map(Window.get_index, windows, steps, taps)
    image = padded, [n, *outputs[: groups > 1], *summed, *slid]
    loops = len(shape) + len(summed) + len(taps)
    sums = contract_windows(result, loops, image, (filters, [*outputs, *summed, *taps]), shape)
    return reshape(sums, result.shape)


def spread(image: Tensor, windows: list[Window], pixels: Shape) -> Tensor:
    """Puts zeros between and around the pixels, so that windows of stride one give `pixels`."""
    first = image.rank - len(windows)
    lengths = [size + window.span - 1 for size, window in zip(pixels, windows, strict=True)]
    lows = [window.span - 1 - window.padding for window in windows]
    sizes = image.shape[first:]
    if all(window.stride == 1 for window in windows):
        highs = [
            length - low - size for length, low, size in zip(lengths, lows, sizes, strict=True)
        ]
        return pad(image, lows, highs, 0)
    require(is_static(*lows), "its window is symbolic")
    # Pixels that no window reaches are put in too, and then cropped.
    before, after = [max(-low, 0) for low in lows], []
    for low, size, window, length in zip(lows, sizes, windows, lengths, strict=True):
        excess = to_size(low + (size - 1) * window.stride + 1 - length)
        most = excess if is_static(excess) else window.padding + window.stride
        after.append(0 if is_known(excess <= 0) else most)
    shape = (*image.shape[:first], *map(sum, zip(before, lengths, after, strict=True)))
    offsets = [0] * first + [max(low, 0) for low in lows]
    steps = [1] * first + [window.stride for window in windows]
    whole = insert_slice(image, full(shape, image.dtype, 0), offsets, steps)
    return pad(whole, [-width for width in before], [-width for width in after], 0)


def correlate_transposed(
    result: Result, image: Tensor, filters: Tensor, windows: list[Window], groups: int
) -> Tensor:
    taps = list(range(3, filters.rank + 1))
    turned = permute(flip(split_dim(filters, 0, groups), taps), [0, 2, 1, *taps])
    turned = reshape(turned, (result.shape[1], *turned.shape[2:]))
    dense = [Window(window.size, 1, 0, window.dilation) for window in windows]
    return correlate(result, spread(image, windows, result.shape[2:]), turned, dense, groups)


@rule(aten.convolution)
def convolution(
    result: Result, image: Tensor, filters: Tensor, bias: Any, *settings: Any
) -> Tensor:
    *sliding, is_transposed, _, groups = settings
    require(image.rank == filters.rank and is_static(groups), "it has no batch, or symbolic groups")
    windows = make_windows(filters.rank - 2, filters.shape[2:], *sliding)
    if is_transposed:
        sums = correlate_transposed(result, image, filters, windows, groups)
    else:
        sums = correlate(result, pad_evenly(image, windows), filters, windows, groups)
    if bias is None:
        return sums
    return compute(
        sums.shape, sums.dtype, operator.add, (sums, name_loops(sums.rank)), along(bias, 1)
    )


def correlate_pixels(
    result: Result, padded: Tensor, gradient: Tensor, windows: list[Window], groups: int
) -> Tensor:
    """Returns the gradient of the filters."""
    _, inputs, *sizes = result.shape
    if groups > 1:
        padded, gradient = split_dim(padded, 1, groups), split_dim(gradient, 1, groups)
    shape = (*gradient.shape[1 : -len(windows)], inputs, *sizes)
    *group, output, channel = name_loops(len(shape) - len(windows))
    taps = name_loops(len(windows), len(shape) - len(windows))
    n, *steps = name_loops(1 + len(windows), len(shape))
    image = padded, [n, *group, channel, *map(Window.get_index, windows, steps, taps)]
    loops = len(shape) + 1 + len(steps)
    return contract_windows(result, loops, image, (gradient, [n, *group, output, *steps]), shape)


@rule(aten.convolution_backward)
def convolution_backward(results: list[Any], *arguments: Any) -> list[Tensor | None]:
    gradient, image, filters, _, *sliding, is_transposed, _, groups, is_wanted = arguments
    require(image.rank == filters.rank and is_static(groups), "it has no batch, or symbolic groups")
    windows = make_windows(filters.rank - 2, filters.shape[2:], *sliding)
    large, small = (gradient, image) if is_transposed else (image, gradient)
    padded = pad_evenly(large, windows)
    found: list[Tensor | None] = [None] * 3
    if is_wanted[0] and is_transposed:
        found[0] = correlate(results[0], padded, filters, windows, groups)
    elif is_wanted[0]:
        found[0] = correlate_transposed(results[0], gradient, filters, windows, groups)
    if is_wanted[1]:
        found[1] = correlate_pixels(results[1], padded, small, windows, groups)
    if is_wanted[2]:
        found[2] = total(upcast(gradient), [0, *range(2, gradient.rank)])
    return found

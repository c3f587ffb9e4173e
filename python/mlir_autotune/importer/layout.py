"""How a strided tensor lies in the dense memory that the tuner takes."""

from dataclasses import dataclass
from itertools import pairwise

import sympy
import torch
from torch.utils._sympy.functions import Max

from .builder import Shape, Size, Tensor, is_known, is_static, to_shape, to_size
from .movement import expand, extract_slice, permute, reshape


def _simplify(size: Size) -> Size:
    """A contiguous tensor's strides have `Max(1, n)` for a size that may be zero."""
    if is_static(size):
        return size
    return to_size(size.replace(Max, lambda *terms: Max(*(set(terms) - {1}))).expand())


def _divide(outer: Size, inner: Size, least: Size) -> Size | None:
    """Returns how many steps of `inner` make one of `outer`, if that is at least `least`."""
    if outer == _simplify(inner * least):
        return least
    steps = sympy.cancel(sympy.sympify(outer) / inner)
    return to_size(steps) if steps.is_integer and is_known(steps >= least) else None


def get_contiguous_strides(shape: Shape) -> Shape:
    return tuple(to_size(sympy.prod(shape[dim + 1 :])) for dim in range(len(shape)))


@dataclass(frozen=True)
class Layout:
    """The tensor is a slice of dense memory, transposed and broadcast."""

    shape: Shape
    # The dimensions from the outermost to the innermost.
    order: list[int]
    # In that order: the memory's sizes, and how much of each the tensor takes. If the innermost
    # stride is not one, both end in one more dimension.
    memory: Shape
    taken: Shape

    @staticmethod
    def contiguous(shape: Shape) -> "Layout":
        return Layout(shape, list(range(len(shape))), shape, shape)

    @staticmethod
    def of(example: torch.Tensor) -> "Layout | None":
        """Returns None if elements may overlap, or a stride is no multiple of the next."""
        shape = to_shape(example.shape)
        strides = [_simplify(stride) for stride in to_shape(example.stride())]
        usual = zip(shape, strides, get_contiguous_strides(shape), strict=True)
        if 0 in shape or all(n == 1 or stride == _simplify(dense) for n, stride, dense in usual):
            return Layout.contiguous(shape)

        def estimate(dim: int) -> int:
            stride = sympy.sympify(strides[dim])
            return int(stride.subs(dict.fromkeys(stride.free_symbols, 1 << 20)))

        order = sorted(range(len(shape)), key=estimate, reverse=True)
        taken = {dim: shape[dim] if strides[dim] != 0 else 1 for dim in order}
        memory, live = dict(taken), [dim for dim in order if taken[dim] != 1]
        for outer, dim in pairwise(live):
            memory[dim] = _divide(strides[outer], strides[dim], shape[dim])
        if None in memory.values():
            return None
        gap = [strides[dim] for dim in live[-1:] if strides[dim] != 1]
        return Layout(shape, order, (*memory.values(), *gap), (*taken.values(), *[1] * len(gap)))

    @staticmethod
    def of_dense(example: torch.Tensor) -> "Layout | None":
        """Returns None too if the tensor has gaps, or is broadcast."""
        layout = Layout.of(example)
        if layout and layout.memory == tuple(layout.shape[dim] for dim in layout.order):
            return layout
        return None

    def from_memory(self, memory: Tensor) -> Tensor:
        part = extract_slice(memory, [0] * memory.rank, self.taken, [1] * memory.rank)
        part = reshape(part, self.taken[: len(self.shape)])
        return expand(permute(part, [*map(self.order.index, range(part.rank))]), self.shape)

    def to_memory(self, tensor: Tensor) -> Tensor:
        """The layout must be dense."""
        return permute(tensor, self.order)

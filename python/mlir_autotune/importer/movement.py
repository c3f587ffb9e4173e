"""The ops that only move data. They become part of the indexing of the kernel that reads them."""

from collections.abc import Sequence

from .builder import INDEX, Shape, Size, Tensor, current, floor_divide, is_static, join, to_shape
from .scalars import Operand, convert, extract
from .structured import (
    compute,
    count_elements,
    counters,
    emit_tensor,
    empty,
    make_region,
    name_loops,
    pointwise,
)


def replace(items: Sequence[Size], position: int, *new: Size) -> Shape:
    return (*items[:position], *new, *items[position + 1 :])


def remap(tensor: Tensor, shape: Sequence[Size], indices: Sequence[str]) -> Tensor:
    """Makes a tensor of `shape` whose elements are those of `tensor` at `indices`."""
    return compute(shape, tensor.dtype, lambda x: x, (tensor, indices))


def permute(tensor: Tensor, order: Sequence[int]) -> Tensor:
    if list(order) == sorted(order):
        return tensor
    indices = [f"d{list(order).index(dim)}" for dim in range(tensor.rank)]
    return remap(tensor, [tensor.shape[dim] for dim in order], indices)


def expand(tensor: Tensor, shape: Sequence[Size]) -> Tensor:
    if tensor.shape == tuple(shape):
        return tensor
    return pointwise(shape, tensor.dtype, lambda x: x, tensor)


def flip(tensor: Tensor, dims: Sequence[int]) -> Tensor:
    sizes = list(enumerate(tensor.shape))
    if is_static(*(tensor.shape[dim] for dim in dims)):
        indices = [f"{size - 1} - d{dim}" if dim in dims else f"d{dim}" for dim, size in sizes]
        return remap(tensor, tensor.shape, indices)

    def body() -> Operand:
        at = counters(tensor.rank)
        for dim in dims:
            at[dim] = convert(tensor.shape[dim] - 1, INDEX) - at[dim]
        return extract(tensor, at)

    return compute(tensor.shape, tensor.dtype, body)


def retype(tensor: Tensor, shape: Shape) -> Tensor:
    """Takes a shape that is known to be the tensor's, but may be spelled otherwise."""
    result = Tensor(tensor.name, shape, tensor.dtype)
    if result.type == tensor.type:
        return result
    return emit_tensor(f"tensor.cast {tensor} : {tensor.type} to", shape, tensor.dtype)


def _find_groups(old: Shape, new: Shape) -> list[tuple[list[int], list[int]]]:
    """Pairs the shortest runs of dimensions that provably hold as many elements."""
    groups, i, j = [], 0, 0
    while i < len(old) and j < len(new):
        ends = (
            (a, b)
            for a in range(i + 1, len(old) + 1)
            for b in range(j + 1, len(new) + 1)
            if count_elements(old[i:a]) == count_elements(new[j:b])
        )
        a, b = next(ends, (len(old), len(new)))
        groups.append((list(range(i, a)), list(range(j, b))))
        i, j = a, b
    if groups:
        groups[-1][0].extend(range(i, len(old)))
        groups[-1][1].extend(range(j, len(new)))
    return groups


def reshape(tensor: Tensor, shape: Sequence[Size]) -> Tensor:
    shape, dtype = to_shape(shape), tensor.dtype
    if shape == tensor.shape:
        return tensor
    if 0 in shape:
        return empty(shape, dtype)
    if not shape or not tensor.shape:
        # Each size is one, even if it is not known to be.
        return remap(tensor, shape, ["0"] * tensor.rank)
    old, new = zip(*_find_groups(tensor.shape, shape), strict=True)
    if len(old) < tensor.rank:
        merged = [count_elements([tensor.shape[dim] for dim in group]) for group in old]
        op = f"tensor.collapse_shape {tensor} {list(old)} : {tensor.type} into"
        tensor = emit_tensor(op, merged, dtype)
    tensor = retype(tensor, tuple(count_elements([shape[dim] for dim in group]) for group in new))
    if len(new) == len(shape):
        return tensor
    sizes = current().get_mixed(shape)
    op = f"tensor.expand_shape {tensor} {list(new)} output_shape {sizes} : {tensor.type} into"
    return emit_tensor(op, shape, dtype)


def flatten(tensor: Tensor) -> Tensor:
    return reshape(tensor, [count_elements(tensor.shape)])


def _format_slice(*lists: Sequence[Size]) -> str:
    return " ".join([current().get_mixed(each) for each in lists])


def extract_slice(
    tensor: Tensor, offsets: Sequence[Size], shape: Sequence[Size], steps: Sequence[Size]
) -> Tensor:
    if tuple(shape) == tensor.shape:
        return tensor
    if 0 in shape:
        return empty(shape, tensor.dtype)
    op = f"tensor.extract_slice {tensor}{_format_slice(offsets, shape, steps)} : {tensor.type} to"
    return emit_tensor(op, shape, tensor.dtype)


def insert_slice(
    part: Tensor, whole: Tensor, offsets: Sequence[Size], steps: Sequence[Size]
) -> Tensor:
    if 0 in part.shape:
        return whole
    place = _format_slice(offsets, part.shape, steps)
    op = f"tensor.insert_slice {part} into {whole}{place} : {part.type} into"
    return emit_tensor(op, whole.shape, whole.dtype)


def narrow(tensor: Tensor, dim: int, start: Size, length: Size, step: Size = 1) -> Tensor:
    offsets, steps = replace([0] * tensor.rank, dim, start), replace([1] * tensor.rank, dim, step)
    return extract_slice(tensor, offsets, replace(tensor.shape, dim, length), steps)


def pad(tensor: Tensor, lows: Sequence[Size], highs: Sequence[Size], value: Operand) -> Tensor:
    """The widths are those of the last dimensions. A static one may be negative."""
    lows, highs = (to_shape([0] * (tensor.rank - len(each)) + [*each]) for each in (lows, highs))
    if all(width == 0 for width in lows + highs):
        return tensor
    scalar = convert(value, tensor.dtype)
    region = make_region([INDEX] * tensor.rank, [tensor.dtype], lambda *_: scalar, "tensor.yield")
    shape = to_shape(map(sum, zip(lows, tensor.shape, highs, strict=True)))
    widths = f"low{current().get_mixed(lows)} high{current().get_mixed(highs)}"
    return emit_tensor(
        f"tensor.pad {tensor} {widths} {region} : {tensor.type} to", shape, tensor.dtype
    )


def concat(parts: Sequence[Tensor], dim: int, shape: Shape) -> Tensor:
    parts = [retype(part, replace(shape, dim, part.shape[dim])) for part in parts]
    if len(parts) == 1:
        return parts[0]
    op = f"tensor.concat dim({dim}) {join(parts)} : ({join(part.type for part in parts)}) ->"
    return emit_tensor(op, shape, parts[0].dtype)


def split_dim(tensor: Tensor, dim: int, parts: int) -> Tensor:
    """Makes two dimensions of one, of which the outer has the size `parts`."""
    return reshape(
        tensor, replace(tensor.shape, dim, parts, floor_divide(tensor.shape[dim], parts))
    )


def along(tensor: Tensor, dim: int) -> tuple[Tensor, list[str]]:
    """Reads a vector along one loop."""
    return tensor, name_loops(1, dim)

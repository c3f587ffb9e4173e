"""The linalg ops that compute. An index is the text of an affine expression of the loops."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeAlias

import torch

from .builder import (
    Shape,
    Size,
    Tensor,
    Type,
    current,
    get_tensor_type,
    indent,
    is_static,
    join,
    to_shape,
    to_size,
)
from .scalars import Operand, Scalar, convert, counter, widen

# A tensor, and its index in each dimension.
Access: TypeAlias = tuple[Tensor, Sequence[str]]
# Takes scalars, and gives an operand or a tuple of them.
Body: TypeAlias = Callable[..., Any]


def name_loops(count: int, first: int = 0) -> list[str]:
    return [f"d{loop}" for loop in range(first, first + count)]


def count_elements(shape: Sequence[Size]) -> Size:
    return to_size(math.prod(shape))


def emit_tensor(op: str, shape: Sequence[Size], dtype: Type) -> Tensor:
    """`op` is the op's text up to its result type."""
    shape = to_shape(shape)
    return Tensor(current().emit(f"{op} {get_tensor_type(shape, dtype)}")[0], shape, dtype)


def empty(shape: Sequence[Size], dtype: Type) -> Tensor:
    sizes = join([current().get_index(size) for size in to_shape(shape) if not is_static(size)])
    return emit_tensor(f"tensor.empty({sizes}) :", shape, dtype)


def full(shape: Sequence[Size], dtype: Type, value: Operand) -> Tensor:
    scalar, output = convert(value, dtype), empty(shape, dtype)
    op = f"linalg.fill ins({scalar} : {scalar.type}) outs({output} : {output.type}) ->"
    return emit_tensor(op, shape, dtype)


def make_region(takes: Sequence[Type], gives: Sequence[Type], body: Body, terminator: str) -> str:
    function = current()
    arguments = [Scalar(function.make_name(), dtype) for dtype in takes]
    with function.region() as lines:
        given = body(*arguments)
        results = [
            convert(value, dtype)
            for value, dtype in zip(
                given if isinstance(given, tuple) else [given], gives, strict=True
            )
        ]
        function.emit(f"{terminator} {join(results)} : {join(each.type for each in results)}", 0)
    return f"{{\n^bb0({join(f'{each}: {each.type}' for each in arguments)}):\n{indent(lines)}}}"


def generic(
    loops: int, inputs: Sequence[Access], outputs: Sequence[Access], body: Body
) -> list[Tensor]:
    """The loops that do not index the outputs reduce. `body` takes an element of each operand."""
    names = name_loops(loops)
    operands = [*inputs, *outputs]
    maps = join(f"affine_map<({join(names)}) -> ({join(at)})>" for _, at in operands)
    kinds = join('"parallel"' if name in outputs[0][1] else '"reduction"' for name in names)
    op = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
    for keyword, group in (("ins", inputs), ("outs", outputs)):
        if group:
            tensors = [tensor for tensor, _ in group]
            op += f" {keyword}({join(tensors)} : {join(each.type for each in tensors)})"
    results = [tensor for tensor, _ in outputs]
    takes, gives = [tensor.dtype for tensor, _ in operands], [each.dtype for each in results]
    region = make_region(takes, gives, body, "linalg.yield")
    named = current().emit(
        f"{op} {region} -> ({join(each.type for each in results)})", len(results)
    )
    return [Tensor(name, each.shape, each.dtype) for name, each in zip(named, results, strict=True)]


def compute(shape: Sequence[Size], dtype: Type, body: Body, *inputs: Access) -> Tensor:
    """Makes a tensor with a loop for each dimension. `body` takes an element of each input."""
    output = empty(shape, dtype), name_loops(len(shape))
    return generic(len(shape), inputs, [output], lambda *values: body(*values[:-1]))[0]


def broadcast(tensor: Tensor, shape: Sequence[Size]) -> Access:
    """Reads `tensor` in loops of `shape`, by NumPy's rules."""
    first = len(shape) - tensor.rank
    return tensor, [
        "0" if size == 1 and shape[loop] != 1 else f"d{loop}"
        for loop, size in enumerate(tensor.shape, first)
    ]


def pointwise(shape: Sequence[Size], dtype: Type, body: Body, *operands: Any) -> Tensor:
    """`body` takes an element in place of each tensor, and the other operands as they are."""

    def call(*elements: Scalar) -> Any:
        rest = iter(elements)
        return body(*(next(rest) if isinstance(each, Tensor) else each for each in operands))

    tensors = [broadcast(each, shape) for each in operands if isinstance(each, Tensor)]
    return compute(shape, dtype, call, *tensors)


def apply(body: Body, tensor: Tensor, *others: Any) -> Tensor:
    """A pointwise op whose result is like its first operand."""
    return pointwise(tensor.shape, tensor.dtype, body, tensor, *others)


def cast(tensor: Tensor, dtype: Type) -> Tensor:
    return tensor if tensor.dtype == dtype else pointwise(tensor.shape, dtype, lambda x: x, tensor)


def upcast(tensor: Tensor) -> Tensor:
    return cast(tensor, widen(tensor.dtype))


def counters(rank: int) -> list[Scalar]:
    return [counter(loop) for loop in range(rank)]


def reduce_several(
    tensor: Tensor, dims: Collection[int], starts: Sequence[tuple[Type, Operand]], body: Body
) -> list[Tensor]:
    """Drops `dims`. `body` takes an element and the accumulators, whose types `starts` gives."""
    kept = [dim for dim in range(tensor.rank) if dim not in dims]
    shape: Shape = tuple(tensor.shape[dim] for dim in kept)
    outputs = [(full(shape, dtype, start), [f"d{dim}" for dim in kept]) for dtype, start in starts]
    return generic(tensor.rank, [(tensor, name_loops(tensor.rank))], outputs, body)


def reduce(tensor: Tensor, dims: Collection[int], start: Operand, combine: Body) -> Tensor:
    return reduce_several(tensor, dims, [(tensor.dtype, start)], combine)[0]


def total(tensor: Tensor, dims: Collection[int]) -> Tensor:
    return reduce(tensor, dims, 0, Scalar.__add__)


def with_rows(body: Body, tensor: Tensor, dims: Collection[int], *reduced: Tensor) -> Tensor:
    """Combines each element of `tensor` with what its row, along `dims`, has been reduced to."""
    loops = name_loops(tensor.rank)
    row = [loop for dim, loop in enumerate(loops) if dim not in dims]
    rows = [(each, row) for each in reduced]
    return compute(tensor.shape, tensor.dtype, body, (tensor, loops), *rows)


def contract(
    loops: int, lhs: Access, rhs: Access, shape: Sequence[Size], *, allows_tf32: bool
) -> Tensor:
    """Sums products over the loops after those of `shape`, in the factors' widened type."""
    dtype = widen(lhs[0].dtype)
    mark = " {autotune.tf32}" * (allows_tf32 and lhs[0].dtype == torch.float32)

    def body(a: Scalar, b: Scalar, so_far: Scalar) -> Scalar:
        if mark:
            return so_far + a.apply("arith.mulf", b, attributes=mark)
        return so_far + a.to(dtype) * b.to(dtype)

    return generic(loops, [lhs, rhs], [(full(shape, dtype, 0), name_loops(len(shape)))], body)[0]

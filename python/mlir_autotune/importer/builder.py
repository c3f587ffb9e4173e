"""The text of one MLIR function: its types, its values and its sizes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, reduce
from itertools import count
from typing import Any, TypeAlias

import sympy
import torch
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.utils._sympy import functions

# A size is an `int` if it is static, and otherwise an expression of PyTorch's symbols.
Size: TypeAlias = Any
Shape: TypeAlias = tuple[Size, ...]
# A `torch.dtype`, or `INDEX`.
Type: TypeAlias = Any

INDEX = "index"
TYPE_NAMES = {
    INDEX: "index",
    torch.bool: "i1",
    torch.int8: "i8",
    torch.int16: "i16",
    torch.int32: "i32",
    torch.int64: "i64",
    torch.uint8: "i8",
    torch.float8_e4m3fn: "f8E4M3FN",
    torch.float8_e5m2: "f8E5M2",
    torch.float16: "f16",
    torch.bfloat16: "bf16",
    torch.float32: "f32",
    torch.float64: "f64",
}
# The operations on sizes that the tuner can follow. The caller computes any others.
SIZE_OPS = {
    sympy.Add: "addi",
    sympy.Mul: "muli",
    functions.FloorDiv: "floordivsi",
    functions.CleanDiv: "floordivsi",
    functions.Mod: "remsi",
    functions.Max: "maxsi",
    functions.Min: "minsi",
    sympy.Max: "maxsi",
    sympy.Min: "minsi",
}


class UnsupportedError(Exception):
    """Says why an op is left to PyTorch."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UnsupportedError(reason)


def to_size(value: Any) -> Size:
    """Takes a number, or one of PyTorch's symbolic ones."""
    if isinstance(value, torch.SymInt | torch.SymFloat | torch.SymBool):
        value = value.node.expr
    if isinstance(value, sympy.Integer):
        return int(value)
    return value


def to_shape(sizes: Iterable[Any]) -> Shape:
    return tuple(map(to_size, sizes))


def is_static(*sizes: Size) -> bool:
    return all(isinstance(size, int) for size in sizes)


def is_known(condition: Any) -> bool:
    """Whether a comparison of sizes holds for all the values that the graph's guards allow."""
    if isinstance(condition, bool):
        return condition
    return bool(current().shapes._maybe_evaluate_static(condition) is sympy.true)


def floor_divide(size: Size, divisor: Size) -> Size:
    return (
        size // divisor
        if is_static(size, divisor)
        else to_size(functions.FloorDiv(*map(sympy.sympify, (size, divisor))))
    )


def greatest(*sizes: Size) -> Size:
    return to_size(functions.Max(*map(sympy.sympify, sizes)))


def least(*sizes: Size) -> Size:
    return to_size(functions.Min(*map(sympy.sympify, sizes)))


def join(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: Shape
    dtype: Type

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def type(self) -> str:
        return get_tensor_type(self.shape, self.dtype)

    def __str__(self) -> str:
        return self.name


def get_tensor_type(shape: Shape, dtype: Type) -> str:
    sizes = "".join(f"{size}x" if is_static(size) else "?x" for size in shape)
    return f"tensor<{sizes}{TYPE_NAMES[dtype]}>"


@dataclass
class Parameter:
    name: str
    type: str
    # The caller's value for it: a node of the graph, or an expression of the symbols.
    source: Any
    # None for a scalar.
    shape: Shape | None = None


class Function:
    """Collects the ops of a function. Within `with`, it is the one that `current` returns."""

    def __init__(self, name: str, shapes: ShapeEnv) -> None:
        self.name = name
        self.shapes = shapes
        self.parameters: list[Parameter] = []
        self.location = ""
        self._numbers = count()
        self._blocks: list[list[str]] = [[]]
        self._sizes: dict[Size, str] = {}

    def __enter__(self) -> "Function":
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    def make_name(self) -> str:
        return f"%{next(self._numbers)}"

    def locate(self, file: str, line: int) -> None:
        """Gives a place in the user's code to the ops that follow."""
        self.location = f" loc({json.dumps(file, ensure_ascii=False)}:{line}:1)"

    def emit(self, op: str, results: int = 1, *, outermost: bool = False) -> list[str]:
        """Adds an op to the innermost open region, and returns the names of its results."""
        names = [self.make_name() for _ in range(results)]
        block = self._blocks[0 if outermost else -1]
        block.append((f"{join(names)} = " if names else "") + op + self.location)
        return names

    @contextmanager
    def region(self) -> Iterator[list[str]]:
        """Collects the ops that are emitted within it, as lines."""
        self._blocks.append([])
        try:
            yield self._blocks[-1]
        finally:
            self._blocks.pop()

    def add_tensor(self, source: Any, shape: Shape, dtype: Type) -> Tensor:
        tensor = Tensor(self.make_name(), shape, dtype)
        self.parameters.append(Parameter(tensor.name, tensor.type, source, shape))
        for dim, size in enumerate(shape):
            if isinstance(size, sympy.Symbol):
                self._bind_symbol(size, tensor, dim)
        return tensor

    def _bind_symbol(self, symbol: Size, tensor: Tensor, dim: int) -> None:
        """An assertion tells the tuner of equal dimensions that it could not infer from the ops."""
        emit = partial(self.emit, outermost=True)
        [size] = emit(f"tensor.dim {tensor}, {self.get_index(dim)} : {tensor.type}")
        if (known := self._sizes.setdefault(symbol, size)) != size:
            [is_equal] = emit(f"arith.cmpi eq, {known}, {size} : index")
            emit(f'cf.assert {is_equal}, "two dimensions differ that were traced as equal"', 0)

    def add_scalar(self, source: Any, dtype: Type) -> str:
        self.parameters.append(Parameter(self.make_name(), TYPE_NAMES[dtype], source))
        return self.parameters[-1].name

    def get_index(self, size: Size) -> str:
        """Returns a size as a value of type `index`."""
        size = to_size(size)
        if size not in self._sizes:
            self._sizes[size] = self._compute(size)
        return self._sizes[size]

    def get_mixed(self, sizes: Iterable[Size]) -> str:
        """Returns sizes as a list of numbers and values, as slices and pads take them."""
        mixed = [size if is_static(size) else self.get_index(size) for size in to_shape(sizes)]
        return f"[{join(mixed)}]"

    def _compute(self, size: Size) -> str:
        def combine(op: str, terms: Sequence[Size]) -> str:
            return reduce(
                lambda a, b: self.emit(f"arith.{op} {a}, {b} : index", outermost=True)[0],
                map(self.get_index, terms),
            )

        if is_static(size):
            return self.emit(f"arith.constant {size} : index", outermost=True)[0]
        if size.func in SIZE_OPS and all(term.is_integer for term in size.args):
            return combine(SIZE_OPS[size.func], size.args)
        if size.is_Pow and size.exp.is_Integer and size.exp > 0:
            return combine("muli", [size.base] * int(size.exp))
        return self.add_scalar(size, INDEX)

    def finish(self, results: Sequence[tuple[Tensor, Any]]) -> str:
        """Takes each result with the source of the parameter that it updates, or None.

        Puts the scalars after the other parameters, and returns the function's text.
        """
        self.parameters.sort(key=lambda each: each.shape is None)
        positions = {each.source: index for index, each in enumerate(self.parameters)}
        updated = {source for _, source in results}
        parameters = join(
            f"{each.name}: {each.type}"
            + " {bufferization.writable = true}" * (each.source in updated)
            for each in self.parameters
        )
        types = join(
            tensor.type + (f" {{autotune.updates = {positions[source]}}}" if source else "")
            for tensor, source in results
        )
        tensors = [tensor for tensor, _ in results]
        end = f"return {join(tensors)} : {join(each.type for each in tensors)}"
        body = indent([*self._blocks[0], end])
        return f"func.func @{self.name}({parameters}) -> ({types}) {{\n{body}}}\n"


def indent(lines: Iterable[str]) -> str:
    return "".join("  " + line.replace("\n", "\n  ") + "\n" for line in lines)


_current: ContextVar[Function] = ContextVar("function")
current = _current.get

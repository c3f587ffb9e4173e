"""Arithmetic in the body of a linalg op, written with Python's operators."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import torch

from .builder import INDEX, TYPE_NAMES, Tensor, Type, current, join, require

# A `Scalar`, a Python number or a size.
Operand: TypeAlias = Any

# The bits of an infinity, or of the NaN that stands for it.
INFINITIES = {
    torch.float8_e4m3fn: 0x7F,
    torch.float8_e5m2: 0x7C,
    torch.float16: 0x7C00,
    torch.bfloat16: 0x7F80,
    torch.float32: 0x7F80_0000,
    torch.float64: 0x7FF0_0000_0000_0000,
}
INTEGERS_BY_WIDTH = {8: torch.int8, 16: torch.int16, 32: torch.int32, 64: torch.int64}


def is_float(dtype: Type) -> bool:
    return dtype in INFINITIES


def is_unsigned(dtype: Type) -> bool:
    return dtype in (torch.bool, torch.uint8)


def get_width(dtype: Type) -> int:
    return 1 if dtype == torch.bool else 64 if dtype == INDEX else 8 * int(dtype.itemsize)


def widen(dtype: Type) -> Type:
    """Returns the type in which PyTorch computes on elements of `dtype`."""
    return torch.float32 if is_float(dtype) and get_width(dtype) < 32 else dtype


def get_extreme(dtype: Type, *, greatest: bool) -> float:
    if dtype == torch.float8_e4m3fn:
        return float(torch.finfo(dtype).max if greatest else torch.finfo(dtype).min)
    if is_float(dtype):
        return math.inf if greatest else -math.inf
    if dtype == torch.bool:
        return greatest
    return int(torch.iinfo(dtype).max if greatest else torch.iinfo(dtype).min)


@dataclass(frozen=True, eq=False)
class Scalar:
    """A value in a body. The other operand of an operator is converted to its type."""

    name: str
    dtype: Type

    def __str__(self) -> str:
        return self.name

    @property
    def type(self) -> str:
        return TYPE_NAMES[self.dtype]

    def apply(self, op: str, *others: Operand, attributes: str = "") -> "Scalar":
        operands = join([self, *(convert(other, self.dtype) for other in others)])
        return emit(f"{op} {operands}{attributes} : {self.type}", self.dtype)

    def _choose(self, floats: str, signed: str, unsigned: str | None = None) -> str:
        if is_float(self.dtype):
            return floats
        return unsigned if unsigned and is_unsigned(self.dtype) else signed

    def _arith(self, other: Operand, *names: str) -> "Scalar":
        return self.apply(f"arith.{self._choose(*names)}", other)

    def _compare(self, other: Operand, *predicates: str) -> "Scalar":
        op = f"arith.{self._choose('cmpf', 'cmpi')} {self._choose(*predicates)},"
        return Scalar(self.apply(op, other).name, torch.bool)

    def __add__(self, other: Operand) -> "Scalar":
        return self._arith(other, "addf", "ori" if self.dtype == torch.bool else "addi")

    def __sub__(self, other: Operand) -> "Scalar":
        return self._arith(other, "subf", "subi")

    def __mul__(self, other: Operand) -> "Scalar":
        return self._arith(other, "mulf", "andi" if self.dtype == torch.bool else "muli")

    def __truediv__(self, other: Operand) -> "Scalar":
        """Integers are divided as in C."""
        return self._arith(other, "divf", "divsi", "divui")

    def __mod__(self, other: Operand) -> "Scalar":
        """The remainder has the sign of the dividend, as in C."""
        return self._arith(other, "remf", "remsi", "remui")

    def __and__(self, other: Operand) -> "Scalar":
        return self.apply("arith.andi", other)

    def __or__(self, other: Operand) -> "Scalar":
        return self.apply("arith.ori", other)

    def __xor__(self, other: Operand) -> "Scalar":
        return self.apply("arith.xori", other)

    def __lshift__(self, other: Operand) -> "Scalar":
        return self.apply("arith.shli", other)

    def __rshift__(self, other: Operand) -> "Scalar":
        return self._arith(other, "", "shrsi", "shrui")

    def __invert__(self) -> "Scalar":
        return self ^ -1

    def __neg__(self) -> "Scalar":
        return self.apply("arith.negf") if is_float(self.dtype) else 0 - self

    def __rsub__(self, other: Operand) -> "Scalar":
        return convert(other, self.dtype) - self

    def __rtruediv__(self, other: Operand) -> "Scalar":
        return convert(other, self.dtype) / self

    __radd__, __rmul__ = __add__, __mul__

    def __lt__(self, other: Operand) -> "Scalar":
        return self._compare(other, "olt", "slt", "ult")

    def __le__(self, other: Operand) -> "Scalar":
        return self._compare(other, "ole", "sle", "ule")

    def __gt__(self, other: Operand) -> "Scalar":
        return self._compare(other, "ogt", "sgt", "ugt")

    def __ge__(self, other: Operand) -> "Scalar":
        return self._compare(other, "oge", "sge", "uge")

    def eq(self, other: Operand) -> "Scalar":
        return self._compare(other, "oeq", "eq")

    def ne(self, other: Operand) -> "Scalar":
        return self._compare(other, "une", "ne")

    def maximum(self, other: Operand) -> "Scalar":
        return self._arith(other, "maximumf", "maxsi", "maxui")

    def minimum(self, other: Operand) -> "Scalar":
        return self._arith(other, "minimumf", "minsi", "minui")

    def is_nan(self) -> "Scalar":
        return self.ne(self)

    def abs(self) -> "Scalar":
        return self if is_unsigned(self.dtype) else self.math(self._choose("absf", "absi"))

    def math(self, name: str, *others: Operand) -> "Scalar":
        return self.apply(f"math.{name}", *others)

    def to(self, dtype: Type) -> "Scalar":
        return convert(self, dtype)

    def cast(self, op: str, dtype: Type) -> "Scalar":
        if self.type == TYPE_NAMES[dtype]:
            return Scalar(self.name, dtype)
        return emit(f"arith.{op} {self} : {self.type} to {TYPE_NAMES[dtype]}", dtype)

    def get_bits(self) -> "Scalar":
        return self.cast("bitcast", INTEGERS_BY_WIDTH[get_width(self.dtype)])


def emit(op: str, dtype: Type) -> Scalar:
    return Scalar(current().emit(op)[0], dtype)


def format_number(value: float, dtype: Type) -> str:
    width = get_width(dtype)
    if dtype == torch.bool:
        return str(int(bool(value)))
    if not is_float(dtype):
        require(math.isfinite(value), f"it makes an integer of {value}")
        half = 1 << (width - 1)
        return str((int(value) + half) % (2 * half) - half)
    if math.isfinite(value):
        return f"{value:.17e}"
    sign = 1 << (width - 1)
    return hex(sign - 1 if math.isnan(value) else INFINITIES[dtype] | sign * (value < 0))


def convert(value: Operand, dtype: Type) -> Scalar:
    """Converts as `Tensor.to` does."""
    if isinstance(value, int | float):
        return emit(f"arith.constant {format_number(value, dtype)} : {TYPE_NAMES[dtype]}", dtype)
    if not isinstance(value, Scalar):
        require(not isinstance(value, complex), "it takes a complex number")
        value = Scalar(current().get_index(value), INDEX)
    scalar: Scalar = value
    source = scalar.dtype
    if source == dtype:
        return scalar
    if dtype == torch.bool:
        return scalar.ne(0)
    if INDEX in (source, dtype):
        if torch.int64 in (source, dtype):
            return scalar.cast("index_cast", dtype)
        return scalar.to(torch.int64).to(dtype)
    grows = get_width(dtype) > get_width(source)
    if is_float(source) and is_float(dtype):
        if torch.float32 not in (source, dtype):
            return scalar.to(torch.float32).to(dtype)
        return scalar.cast("extf" if grows else "truncf", dtype)
    if is_float(source):
        # A value out of a narrow type's range wraps around.
        return scalar.cast("fptosi", dtype if dtype == torch.int32 else torch.int64).to(dtype)
    if is_float(dtype):
        return scalar.cast("uitofp" if is_unsigned(source) else "sitofp", widen(dtype)).to(dtype)
    return scalar.cast(("extui" if is_unsigned(source) else "extsi") if grows else "trunci", dtype)


def where(condition: Scalar, yes: Operand, no: Operand) -> Scalar:
    """At least one of the two choices must be a `Scalar`."""
    dtype = (yes if isinstance(yes, Scalar) else no).dtype
    choices = join([convert(yes, dtype), convert(no, dtype)])
    return emit(f"arith.select {condition}, {choices} : {TYPE_NAMES[dtype]}", dtype)


def counter(loop: int) -> Scalar:
    """Returns the counter of one of the op's loops."""
    return emit(f"linalg.index {loop} : index", INDEX)


def extract(tensor: Tensor, indices: list[Scalar]) -> Scalar:
    """An index out of range reads the nearest element."""
    position = join([index.to(INDEX) for index in indices])
    return emit(f"tensor.extract {tensor}[{position}] : {tensor.type}", tensor.dtype)

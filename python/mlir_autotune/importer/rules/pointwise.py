"""Ops on single elements. As in PyTorch, each computes 16-bit floats in f32, and then rounds."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch._prims_common import ELEMENTWISE_TYPE_PROMOTION_KIND, elementwise_dtypes

from ..builder import Tensor, Type, require
from ..nodes import get_example
from ..scalars import Scalar, convert, get_width, is_float, is_unsigned, where, widen
from ..structured import Body, cast, pointwise
from ..table import Result, Rule, aten, prims, rule


def apply_as(body: Body, result: Result, *operands: Any) -> Tensor:
    """Converts the operands to the result's type, and widens them. Scalars are not rounded."""

    def prepare(operand: Any, value: Any) -> Any:
        if value is None or isinstance(value, str):
            return value
        if isinstance(operand, Tensor) and operand.rank > 0:
            value = value.to(result.dtype)
        return convert(value, widen(result.dtype))

    return pointwise(
        result.shape, result.dtype, lambda *values: body(*map(prepare, operands, values)), *operands
    )


def arithmetic(*ops: Any) -> Callable[[Rule], Rule]:
    """Adds a function of scalars as the rule for ops that compute in their result's type."""

    def add(body: Rule) -> Rule:
        rule(*ops)(lambda result, *operands: apply_as(body, result, *operands))
        return body

    return add


def find_common_type(result: Result) -> Type:
    """Returns the type in which the op compares its first two operands."""
    examples = torch.fx.map_arg(result.node.args[:2], get_example)
    kind = ELEMENTWISE_TYPE_PROMOTION_KIND.NO_OPMATH
    return elementwise_dtypes(*examples, type_promotion_kind=kind)[0]


def compare(test: Body, result: Result, *operands: Any) -> Tensor:
    dtype = find_common_type(result)
    return pointwise(
        result.shape,
        result.dtype,
        lambda *values: test(*(convert(each, dtype).to(widen(dtype)) for each in values)),
        *operands,
    )


for name in ("lt", "le", "gt", "ge"):
    rule(getattr(aten, name))(partial(compare, getattr(operator, name)))
rule(aten.eq)(partial(compare, Scalar.eq))
rule(aten.ne)(partial(compare, Scalar.ne))
rule(aten.isnan)(partial(compare, Scalar.is_nan))
rule(aten.isinf)(partial(compare, lambda x: x.abs().eq(math.inf) if is_float(x.dtype) else False))
rule(aten.signbit)(partial(compare, lambda x: (x.get_bits() if is_float(x.dtype) else x) < 0))

for name in (
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p"),
    *("sqrt", "rsqrt", "erf", "erfc", "copysign"),
):
    arithmetic(getattr(aten, name))(lambda x, *others, name=name: x.math(name, *others))

for op, name in (
    (aten.floor, "floor"),
    (aten.ceil, "ceil"),
    (aten.trunc, "trunc"),
    (aten.round.default, "roundeven"),
):
    arithmetic(op)(lambda x, name=name: x.math(name) if is_float(x.dtype) else x)

arithmetic(aten.mul)(operator.mul)
arithmetic(aten.neg)(operator.neg)
arithmetic(aten.abs)(Scalar.abs)
arithmetic(aten.fmod)(operator.mod)
arithmetic(aten.reciprocal)(lambda x: 1 / x)
arithmetic(aten.maximum, aten.clamp_min)(Scalar.maximum)
arithmetic(aten.minimum, aten.clamp_max)(Scalar.minimum)
arithmetic(aten.fmax)(lambda x, y: where(x.is_nan() | (y > x), y, x))
arithmetic(aten.fmin)(lambda x, y: where(x.is_nan() | (y < x), y, x))
arithmetic(aten.bitwise_and, aten.logical_and)(operator.and_)
arithmetic(aten.bitwise_or, aten.logical_or)(operator.or_)
arithmetic(aten.bitwise_xor, aten.logical_xor)(operator.xor)
arithmetic(aten.bitwise_not, aten.logical_not)(operator.invert)
arithmetic(aten.sign, aten.sgn)(lambda x: (x > 0).to(x.dtype) - (x < 0))
arithmetic(aten.relu)(lambda x: x.maximum(0))
arithmetic(aten.leaky_relu)(lambda x, slope: where(x > 0, x, x * slope))
arithmetic(aten.sigmoid)(lambda x: 1 / (1 + (-x).math("exp")))
arithmetic(aten.silu)(lambda x: x / (1 + (-x).math("exp")))


def add_scaled(combine: Body, result: Result, x: Any, y: Any, alpha: Any) -> Tensor:
    if isinstance(alpha, int | float) and alpha == 1:
        return apply_as(combine, result, x, y)
    return apply_as(lambda x, y, alpha: combine(x, y * alpha), result, x, y, alpha)


rule(aten.add)(partial(add_scaled, operator.add))
rule(aten.sub)(partial(add_scaled, operator.sub))
rule(aten.rsub)(lambda result, x, y, alpha: add_scaled(operator.sub, result, y, x, alpha))


def rounds_up(rest: Scalar, divisor: Scalar) -> Scalar:
    """Whether a division as in C, which left `rest`, gave more than the floor."""
    return rest.ne(0) & (rest < 0).ne(divisor < 0)


@arithmetic(aten.remainder)
def remainder(x: Scalar, y: Scalar) -> Scalar:
    rest = x % y
    return where(rounds_up(rest, y), rest + y, rest)


@arithmetic(aten.floor_divide)
def floor_divide(x: Scalar, y: Scalar) -> Scalar:
    rest = x % y
    if not is_float(x.dtype):
        return x / y - rounds_up(rest, y)
    # The floor of a rounded quotient could be one too large.
    return where(y.eq(0), x / y, ((x - rest) / y - rounds_up(rest, y)).math("roundeven"))


def divide(x: Scalar, y: Scalar, rounding: str | None = None) -> Scalar:
    if rounding == "floor":
        return floor_divide(x, y)
    return (x / y).math("trunc") if rounding and is_float(x.dtype) else x / y


@rule(aten.div, aten.true_divide)
def quotient(result: Result, x: Any, y: Any, rounding: str | None = None) -> Tensor:
    """On a GPU, PyTorch multiplies by the reciprocal of a number too."""
    is_number = isinstance(y, int | float) and 1e-30 < abs(y) < 1e30
    if is_number and result.is_on_gpu and result.dtype == torch.float32 and not rounding:
        return apply_as(operator.mul, result, x, 1 / y)
    return apply_as(divide, result, x, y, rounding)


@arithmetic(aten.mish)
def mish(x: Scalar) -> Scalar:
    """With e = exp(x), tanh(log(1 + e)) is e (e + 2) / (e (e + 2) + 2). Past 20, that is one."""
    power = x.minimum(20).math("exp")
    part = power * (power + 2)
    return x * part.apply("arith.divf", part + 2, attributes=" fastmath<afn>")


def raise_to(x: Scalar, exponent: int) -> Scalar:
    if exponent < 2:
        return x if exponent else convert(1, x.dtype)
    half = raise_to(x, exponent // 2)
    return half * half * x if exponent % 2 else half * half


@rule(aten.pow.Tensor_Scalar)
def power_of_number(result: Result, x: Tensor, exponent: Any) -> Tensor:
    def body(x: Scalar) -> Scalar:
        if exponent in (0, 1, 2, 3) or (isinstance(exponent, int) and not is_float(x.dtype)):
            return raise_to(x, int(exponent))
        if exponent in (-1, -2):
            return 1 / raise_to(x, -int(exponent))
        if exponent in (0.5, -0.5):
            return x.math("sqrt" if exponent > 0 else "rsqrt")
        return power(x, convert(exponent, x.dtype))

    return apply_as(body, result, x)


@arithmetic(aten.pow.Tensor_Tensor, aten.pow.Scalar)
def power(x: Scalar, y: Scalar) -> Scalar:
    if is_float(x.dtype):
        return x.math("powf", y)
    require(x.dtype != torch.bool, "it raises a Boolean to a power")
    product, square = convert(1, x.dtype), x
    for bit in range(get_width(x.dtype)):
        product = where(((y >> bit) & 1).ne(0), product * square, product)
        square = square * square
    return where((y < 0) & x.abs().ne(1), 0, product)


def is_whole_shift(amount: Scalar) -> Scalar:
    return (amount < 0) | (amount >= get_width(amount.dtype))


@arithmetic(aten.bitwise_left_shift, aten.__lshift__)
def shift_left(x: Scalar, amount: Scalar) -> Scalar:
    return where(is_whole_shift(amount), 0, x << (amount & get_width(x.dtype) - 1))


@arithmetic(aten.bitwise_right_shift, aten.__rshift__)
def shift_right(x: Scalar, amount: Scalar) -> Scalar:
    last = get_width(x.dtype) - 1
    sign = 0 if is_unsigned(x.dtype) else x >> last
    return where(is_whole_shift(amount), sign, x >> (amount & last))


@arithmetic(aten.angle)
def angle(x: Scalar) -> Scalar:
    return where(x.is_nan(), x, (x < 0).to(x.dtype) * math.pi)


@rule(aten.round.decimals)
def round_to(result: Result, x: Tensor, decimals: int) -> Tensor:
    def body(x: Scalar, scale: Scalar) -> Scalar:
        if decimals < 0:
            return (x / scale).math("roundeven") * scale
        return (x * scale).math("roundeven") / scale

    require(is_float(x.dtype), "it rounds an integer")
    return apply_as(body, result, x, 10.0 ** abs(decimals))


@arithmetic(aten.hypot)
def hypot(x: Scalar, y: Scalar) -> Scalar:
    x, y = x.abs(), y.abs()
    large = x.maximum(y)
    ratio = x.minimum(y) / large
    length = where(large.eq(0), large, large * (1 + ratio * ratio).math("sqrt"))
    return where(x.eq(math.inf) | y.eq(math.inf), math.inf, length)


@arithmetic(aten.clamp, aten.hardtanh)
def clamp(x: Scalar, low: Scalar | None, high: Scalar | None) -> Scalar:
    x = x if low is None else x.maximum(low)
    return x if high is None else x.minimum(high)


@arithmetic(aten.gelu)
def gelu(x: Scalar, approximation: str) -> Scalar:
    if approximation == "tanh":
        return 0.5 * x * (1 + (math.sqrt(2 / math.pi) * (x + 0.044715 * (x * x * x))).math("tanh"))
    return 0.5 * x * (1 + (x * math.sqrt(0.5)).math("erf"))


@rule(aten.where.self)
def choose(result: Result, condition: Tensor, yes: Any, no: Any) -> Tensor:
    def body(condition: Scalar, yes: Any, no: Any) -> Scalar:
        return where(condition.to(torch.bool), convert(yes, result.dtype), no)

    return pointwise(result.shape, result.dtype, body, condition, yes, no)


@rule(aten.masked_fill)
def masked_fill(result: Result, x: Tensor, mask: Tensor, value: Any) -> Tensor:
    return choose(result, mask, value, x)


@rule(aten._to_copy, aten.clone, aten.lift_fresh_copy, prims.convert_element_type)
def copy_of(result: Result, x: Tensor, *_: Any) -> Tensor:
    return cast(x, result.dtype)


@rule(aten.copy.default, aten.fill.Tensor)
def overwrite(result: Result, _old: Tensor, new: Any, *_: Any) -> Tensor:
    if isinstance(new, Tensor) and new.shape == result.shape:
        return new
    return pointwise(result.shape, result.dtype, lambda x: x, new)

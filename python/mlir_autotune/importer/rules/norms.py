"""Softmax and the norms, each as a chain of reductions that the tuner keeps in one kernel."""

import math
import operator
from typing import Any

import torch

from ..builder import Tensor
from ..scalars import Scalar, where, widen
from ..structured import apply, pointwise, reduce, total, upcast, with_rows
from ..table import Result, aten, rule
from .reductions import average, find_variance, to_dims, to_terms


def exponentiate(x: Tensor) -> Tensor:
    return apply(lambda element: element.math("exp"), x)


def softmax(x: Tensor, dims: list[int], *, clears_hidden_rows: bool = False) -> list[Tensor]:
    """Gives the weights, and the maximum and the sum of each row.

    A row is hidden if all of it is minus infinity. Its weights are then zeros, or else NaNs.
    """
    maxima = reduce(x, dims, -math.inf, Scalar.maximum)
    powers = exponentiate(with_rows(operator.sub, x, dims, maxima))
    weights = with_rows(operator.truediv, powers, dims, sums := total(powers, dims))
    if clears_hidden_rows:
        is_hidden = pointwise(x.shape, torch.bool, lambda score: score.eq(-math.inf), x)
        rows = reduce(is_hidden, dims, True, operator.and_)
        weights = with_rows(lambda weight, hidden: where(hidden, 0, weight), weights, dims, rows)
    return [weights, maxima, sums]


rule(aten._softmax)(lambda _result, x, dim, _widens: softmax(upcast(x), to_dims(dim, x))[0])


@rule(aten._safe_softmax)
def safe_softmax(result: Result, x: Tensor, dim: int, _dtype: Any) -> Tensor:
    return softmax(to_terms(x, result), to_dims(dim, x), clears_hidden_rows=True)[0]


@rule(aten._log_softmax)
def log_softmax(_result: Result, x: Tensor, dim: int, _widens: bool) -> Tensor:
    dims = to_dims(dim, x)
    x = upcast(x)
    shifted = with_rows(operator.sub, x, dims, reduce(x, dims, -math.inf, Scalar.maximum))
    logarithms = apply(lambda sum: sum.math("log"), total(exponentiate(shifted), dims))
    return with_rows(operator.sub, shifted, dims, logarithms)


def scale_and_shift(x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    x = apply(operator.mul, x, weight) if weight else x
    return apply(operator.add, x, bias) if bias else x


@rule(aten.native_layer_norm)
def layer_norm(
    _results: Any, x: Tensor, shape: list[int], weight: Any, bias: Any, epsilon: float
) -> list[Tensor]:
    x, dims = upcast(x), list(range(x.rank - len(shape), x.rank))
    variance, mean = find_variance(x, dims)
    scale = apply(lambda variance: (variance + epsilon).math("rsqrt"), variance)
    normal = with_rows(lambda x, mean, scale: (x - mean) * scale, x, dims, mean, scale)
    return [scale_and_shift(normal, weight, bias), mean, scale]


@rule(aten._fused_rms_norm)
def rms_norm(_results: Any, x: Tensor, shape: list[int], weight: Any, epsilon: Any) -> list[Tensor]:
    epsilon = torch.finfo(widen(x.dtype)).eps if epsilon is None else epsilon
    x, dims = upcast(x), list(range(x.rank - len(shape), x.rank))
    scale = apply(
        lambda mean: (mean + epsilon).math("rsqrt"), average(apply(lambda x: x * x, x), dims)
    )
    return [scale_and_shift(with_rows(operator.mul, x, dims, scale), weight, None), scale]

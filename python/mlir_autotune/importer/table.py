"""The table from ATen ops to the rules that import them.

A rule takes the `Result` that PyTorch expects, and then every argument of the op's schema, in
order. Tensors arrive as `Tensor`s, and symbolic integers as sizes. It may return a tensor of
another type or shape, which is then converted and reshaped, so a reduction need not care about
`keepdim`. For an op with several results, both are lists, and a result that the rule cannot compute
is None. A rule that cannot take its arguments raises `UnsupportedError`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import torch

from .builder import Shape, Type

aten, prims = torch.ops.aten, torch.ops.prims

Rule = TypeVar("Rule", bound=Callable[..., Any])
RULES: dict[Any, Callable[..., Any]] = {}


@dataclass(frozen=True)
class Result:
    shape: Shape
    dtype: Type
    is_on_gpu: bool
    node: torch.fx.Node


def list_overloads(op: Any) -> list[Any]:
    """Takes one overload, or an op, of which it lists those that return new tensors or views."""
    if isinstance(op, torch._ops.OpOverload):
        return [op]
    overloads = [getattr(op, name) for name in op.overloads()]
    return [
        each
        for each in overloads
        if not each._schema.is_mutable
        and all("Tensor" in str(result.type) for result in each._schema.returns)
    ]


def rule(*ops: Any) -> Callable[[Rule], Rule]:
    def add(function: Rule) -> Rule:
        RULES.update({overload: function for op in ops for overload in list_overloads(op)})
        return function

    return add


def wrap_dim(dim: int, rank: int) -> int:
    """A tensor without dimensions takes 0 and -1, as if it had one."""
    return dim % max(rank, 1)

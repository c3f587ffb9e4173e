"""The ops that are rewritten as others while the graph is traced, and so need no rule."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch
from torch._decomp import _core_aten_decompositions_post_autograd, get_decompositions

from . import layers, rules  # noqa: F401
from .scalars import widen
from .table import RULES, aten, list_overloads

# These are beyond the ones that lead to core ATen.
FURTHER_OPS = """
    _batch_norm_no_update _batch_norm_with_update _batch_norm_with_update_functional
    _euclidean_dist _fused_rms_norm_backward _native_batch_norm_legit
    _native_batch_norm_legit_functional _upsample_nearest_exact1d _upsample_nearest_exact2d
    _upsample_nearest_exact3d alias_copy
    as_strided_copy batch_norm_backward cudnn_batch_norm cudnn_batch_norm_backward dist
    elu float_power grid_sampler_2d linalg_vector_norm max_unpool2d max_unpool3d narrow_copy
    native_batch_norm native_group_norm permute_copy reflection_pad1d_backward
    reflection_pad2d_backward reflection_pad3d_backward special_erfcx special_ndtr squeeze_copy
    upsample_bicubic2d upsample_bilinear2d upsample_linear1d upsample_nearest1d upsample_nearest2d
    upsample_nearest2d_backward upsample_nearest3d upsample_trilinear3d view_copy
"""
# Optimizers apply these to lists of tensors.
FOREACH_OPS = """
    abs add addcdiv addcmul clamp_max clamp_min div exp lerp log maximum minimum mul neg pow
    reciprocal rsqrt sign sqrt sub
"""


def fold_batch_norm(
    x: torch.Tensor,
    weight: torch.Tensor | None,
    bias: torch.Tensor | None,
    mean: torch.Tensor,
    variance: torch.Tensor,
    _momentum: float,
    epsilon: float,
) -> tuple[torch.Tensor, ...]:
    """Leaves one product and one sum for each element. The rest is work on weights alone."""
    wide, channels = widen(x.dtype), [-1] + [1] * (x.dim() - 2)
    scale = torch.rsqrt(variance.to(wide) + epsilon)
    scale = scale if weight is None else scale * weight
    shift = -(mean * scale) if bias is None else bias - mean * scale
    y = (x * scale.view(channels) + shift.view(channels)).to(x.dtype)
    if x.is_cpu:
        return y, x.new_zeros(0), x.new_zeros(0)
    return y, mean.to(wide), torch.rsqrt(variance.to(wide) + epsilon)


def apply_to_each(op: Callable[..., torch.Tensor], *args: Any, **kwargs: Any) -> list[torch.Tensor]:
    count = next(len(each) for each in args if isinstance(each, list | tuple))
    lists = [each if isinstance(each, list | tuple) else [each] * count for each in args]
    if op in (torch.addcmul, torch.addcdiv) and len(lists) == 4:
        return [op(*tensors, value=value) for *tensors, value in zip(*lists, strict=True)]
    if op in (torch.maximum, torch.minimum):
        op = torch.clamp_min if op is torch.maximum else torch.clamp_max
    return [op(*operands, **kwargs) for operands in zip(*lists, strict=True)]


def unless_integer(decomposition: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    dtype = kwargs.get("dtype") or torch.get_default_dtype()
    return decomposition(*args, **kwargs) if dtype.is_floating_point else NotImplemented


@cache
def select_decompositions() -> dict[Any, Any]:
    table = _core_aten_decompositions_post_autograd()
    table |= get_decompositions([getattr(aten, name) for name in FURTHER_OPS.split()])
    table[aten._native_batch_norm_legit_no_training.default] = fold_batch_norm
    table[aten._transformer_encoder_layer_fwd.default] = layers.encoder_layer
    table[aten._native_multi_head_attention.default] = layers.multi_head_attention
    for name in FOREACH_OPS.split():
        for op in list_overloads(getattr(aten, f"_foreach_{name}")):
            # In these, one tensor holds a scalar for each of the others.
            if not (name.startswith("addc") and op._overloadname == "Tensor"):
                table[op] = partial(apply_to_each, getattr(torch, name))
    # Between integers, its decomposition does not round as the op does.
    for op in list_overloads(aten.linspace):
        table[op] = partial(unless_integer, table[op])
    return {
        op: decomposition
        for op, decomposition in table.items()
        if op not in RULES and torch.Tag.nondeterministic_seeded not in getattr(op, "tags", ())
    }

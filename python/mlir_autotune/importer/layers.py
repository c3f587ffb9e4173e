"""Decompositions of the ops that PyTorch's transformer layers call as a whole, in inference."""

from typing import Any

import torch
import torch.nn.functional as F

KEY_PADDING_MASK = 1


def multi_head_attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    _width: int,
    heads: int,
    qkv_weight: torch.Tensor,
    qkv_bias: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor,
    mask: torch.Tensor | None = None,
    needs_weights: bool = True,
    averages_weights: bool = True,
    mask_type: int | None = None,
) -> Any:
    """The mask hides the keys where it is not zero."""
    if query.is_nested:
        return NotImplemented
    parts = zip((query, key, value), qkv_weight.chunk(3), qkv_bias.chunk(3), strict=True)
    q, k, v = (F.linear(*part).unflatten(-1, (heads, -1)).transpose(1, 2) for part in parts)
    scores = (q * q.shape[-1] ** -0.5) @ k.transpose(2, 3)
    if mask is not None:
        mask = mask[:, None, None] if mask_type == KEY_PADDING_MASK else mask
        scores = scores.masked_fill(mask != 0, -torch.inf)
    weights = scores.softmax(-1)
    result = F.linear((weights @ v).transpose(1, 2).flatten(2), weight, bias)
    if not needs_weights:
        return result, None
    return result, weights.mean(1) if averages_weights else weights


def encoder_layer(x: torch.Tensor, width: int, heads: int, *arguments: Any) -> Any:
    projections, (uses_gelu, norms_first, epsilon) = arguments[:4], arguments[4:7]
    first_norm, second_norm, up, down = (arguments[at : at + 2] for at in range(7, 15, 2))
    mask, mask_type = (*arguments[15:], None, None)[:2]
    if x.is_nested:
        return NotImplemented

    def attend(x: torch.Tensor) -> torch.Tensor:
        settings = *projections, mask, False, False, mask_type
        return multi_head_attention(x, x, x, width, heads, *settings)[0]

    def feed_forward(x: torch.Tensor) -> torch.Tensor:
        return F.linear((F.gelu if uses_gelu else F.relu)(F.linear(x, *up)), *down)

    for block, norm in ((attend, first_norm), (feed_forward, second_norm)):
        if norms_first:
            x = x + block(F.layer_norm(x, [width], *norm, epsilon))
        else:
            x = F.layer_norm(x + block(x), [width], *norm, epsilon)
    return x

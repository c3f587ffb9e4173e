"""PyTorch's fused attentions, as two products and a softmax, which the tuner fuses again."""

import math
from typing import Any

from ..builder import Tensor, is_known, is_static, require
from ..movement import reshape, split_dim
from ..nodes import get_example, get_hint
from ..scalars import Scalar, convert, counter, where
from ..structured import apply, cast, contract, name_loops
from ..table import Result, aten, rule
from .norms import softmax

# The tuner fuses heads up to this size, except in f64. For others it writes the scores to memory.
MAX_FUSED_DEPTH = 256
MAX_STORED_SCORES = 1 << 26


def attend(
    results: list[Result],
    query: Tensor,
    key: Tensor,
    value: Tensor,
    *,
    bias: Tensor | None,
    dropout: float,
    is_causal: bool,
    scale: Any,
) -> list[Tensor | None]:
    """The other results serve the backward pass, which PyTorch's own kernel must then make."""
    require(dropout == 0, "it drops random weights")
    (batch, heads, queries, depth), (_, key_heads, keys, _) = query.shape, key.shape
    require(key.shape[0] == batch and value.shape[:2] == key.shape[:2], "its batches differ")
    require(heads == key_heads or is_static(key_heads), "its groups of heads are symbolic")
    if results[0].is_on_gpu and (query.dtype.itemsize > 4 or is_known(depth > MAX_FUSED_DEPTH)):
        q, k = (get_example(each) for each in results[0].node.args[:2])
        count = math.prod(map(get_hint, (*q.shape[:3], k.shape[2])))
        require(count <= MAX_STORED_SCORES, "it cannot be fused, and has too many scores to store")
    if heads != key_heads:
        query = split_dim(query, 1, key_heads)
    rows = query.shape[:-1]
    *row, column, summed = name_loops(query.rank + 1)

    def multiply(lhs: Tensor, rhs: Tensor, at: list[str], columns: Any) -> Tensor:
        factors = (lhs, [*row, summed]), (rhs, [*row[:2], *at])
        return contract(len(row) + 2, *factors, (*rows, columns), allows_tf32=False)

    def adjust(score: Scalar, bias: Scalar | None) -> Scalar:
        if scale is None:
            score *= depth**-0.5 if is_static(depth) else convert(depth, score.dtype).math("rsqrt")
        else:
            score *= scale
        score = score if bias is None else score + bias
        return where(counter(3) <= counter(2), score, -math.inf) if is_causal else score

    scores = reshape(multiply(query, key, [column, summed], keys), (batch, heads, queries, keys))
    weights = softmax(apply(adjust, scores, bias), [3], clears_hidden_rows=bias is not None)
    weights = reshape(cast(weights, value.dtype), (*rows, keys))
    output = multiply(weights, value, [summed, column], value.shape[-1])
    return [output, *[None] * (len(results) - 1)]


@rule(aten._scaled_dot_product_flash_attention_for_cpu.default)
def attend_on_cpu(results: list[Result], *arguments: Any) -> list[Tensor | None]:
    *tensors, dropout, is_causal, bias, scale = arguments
    return attend(results, *tensors, bias=bias, dropout=dropout, is_causal=is_causal, scale=scale)


@rule(aten._scaled_dot_product_flash_attention.default)
def attend_by_flash(results: list[Result], *arguments: Any) -> list[Tensor | None]:
    query, key, value, dropout, is_causal, _, scale = arguments
    is_square = query.shape[2] == key.shape[2]
    require(is_square or not is_causal, "its causal mask ends at the last key")
    return attend(
        results, query, key, value, bias=None, dropout=dropout, is_causal=is_causal, scale=scale
    )


@rule(aten._scaled_dot_product_efficient_attention.default)
@rule(aten._scaled_dot_product_cudnn_attention.default)
def attend_with_bias(results: list[Result], *arguments: Any) -> list[Tensor | None]:
    query, key, value, bias, _, dropout, is_causal, *_, scale = arguments
    return attend(
        results, query, key, value, bias=bias, dropout=dropout, is_causal=is_causal, scale=scale
    )

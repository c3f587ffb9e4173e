"""PyTorch's fused attentions, as products and pointwise ops, which the tuner fuses again."""

import math
import operator
from dataclasses import dataclass
from typing import Any

from torch.fx import Graph
from torch.fx.experimental.symbolic_shapes import guard_int
from torch.nn.functional import scaled_dot_product_attention

from ..builder import Size, Tensor, is_known, is_static, require
from ..movement import narrow, pad, permute, remap, reshape, split_dim
from ..nodes import get_example, get_hint
from ..scalars import Scalar, convert, counter, where
from ..structured import apply, cast, contract, total, upcast, with_rows
from ..table import Result, aten, rule
from .norms import softmax

# The tuner fuses heads up to this size, except in f64. For others it writes the scores to memory.
MAX_FUSED_DEPTH = 256
MAX_STORED_SCORES = 1 << 26

FORWARD_OPS = (
    aten._scaled_dot_product_flash_attention_for_cpu.default,
    aten._scaled_dot_product_flash_attention.default,
    aten._scaled_dot_product_efficient_attention.default,
    aten._scaled_dot_product_cudnn_attention.default,
)
BACKWARD_OPS = (
    aten._scaled_dot_product_flash_attention_for_cpu_backward.default,
    aten._scaled_dot_product_flash_attention_backward.default,
    aten._scaled_dot_product_efficient_attention_backward.default,
    aten._scaled_dot_product_cudnn_attention_backward.default,
)


def name_arguments(op: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
    return {each.name: value for each, value in zip(op._schema.arguments, arguments, strict=False)}


def pin_head_sizes(graph: Graph) -> None:
    """Takes a graph from Dynamo, and guards on the sizes that a fused attention must know."""
    for node in graph.find_nodes(op="call_function", target=scaled_dot_product_attention):
        given = dict(zip(("query", "key", "value"), node.args, strict=False)) | node.kwargs
        for name in ("query", "key", "value"):
            shape = given[name].meta["example_value"].shape
            for size in (shape[-1], shape[-3]) if given.get("enable_gqa") else shape[-1:]:
                guard_int(size)


def drop_unused_seeds(graph: Graph) -> None:
    """Without dropout, a backward pass needs none of the seeds that only PyTorch's kernels give."""
    for op in BACKWARD_OPS:
        for node in graph.find_nodes(op="call_function", target=op):
            given = name_arguments(op, node.args)
            if given["dropout_p"] == 0:
                node.args = tuple(None if "philox" in name else given[name] for name in given)
    graph.eliminate_dead_code()


def multiply(lhs: Tensor, rhs: Tensor, *, transposes: bool = False) -> Tensor:
    shape = (*lhs.shape[:3], rhs.shape[2 if transposes else 3])
    at = ["d3", "d4"] if transposes else ["d4", "d3"]
    factors = (lhs, ["d0", "d1", "d2", "d4"]), (rhs, ["d0", "d1", *at])
    return contract(5, *factors, shape, allows_tf32=False)


def repeat_heads(x: Tensor, heads: Size) -> Tensor:
    """This copies nothing, since it fuses into the products."""
    batch, own, *rest = x.shape
    if heads == own:
        return x
    grouped = remap(x, (batch, own, heads // own, *rest), ["d0", "d1", "d3", "d4"])
    return reshape(grouped, (batch, heads, *rest))


@dataclass(frozen=True)
class Attention:
    query: Tensor
    key: Tensor
    value: Tensor
    bias: Tensor | None
    is_causal: bool
    scale: Any

    @classmethod
    def of(cls, result: Result, given: dict[str, Any]) -> "Attention":
        query, key, value, op = given["query"], given["key"], given["value"], result.node.target
        require(given["dropout_p"] == 0, "it drops random weights")
        (batch, heads, queries, depth), (_, key_heads, keys, _) = query.shape, key.shape
        require(key.shape[0] == batch and value.shape[:2] == key.shape[:2], "its batches differ")
        require(heads == key_heads or is_static(key_heads), "its groups of heads are symbolic")
        if op in (FORWARD_OPS[1], BACKWARD_OPS[1]) and given["is_causal"]:
            require(queries == keys, "its causal mask ends at the last key")
        if result.is_on_gpu and (query.dtype.itemsize > 4 or is_known(depth > MAX_FUSED_DEPTH)):
            nodes = name_arguments(op, result.node.args)
            q, k = get_example(nodes["query"]), get_example(nodes["key"])
            count = math.prod(map(get_hint, (*q.shape[:3], k.shape[2])))
            reason = "it cannot be fused, and has too many scores to store"
            require(count <= MAX_STORED_SCORES, reason)
        bias = given.get("attn_bias", given.get("attn_mask"))
        key, value = repeat_heads(key, heads), repeat_heads(value, heads)
        return cls(query, key, value, bias, given["is_causal"], given["scale"])

    def apply_scale(self, x: Scalar) -> Scalar:
        depth, scale = self.query.shape[3], self.scale
        if scale is None:
            scale = depth**-0.5 if is_static(depth) else convert(depth, x.dtype).math("rsqrt")
        scaled: Scalar = x * scale
        return scaled

    def score(self, products: Tensor, *, is_transposed: bool = False) -> Tensor:
        """The rows of a transposed one are the keys."""
        query, key = (3, 2) if is_transposed else (2, 3)

        def adjust(product: Scalar, bias: Scalar | None) -> Scalar:
            score = self.apply_scale(product)
            score = score if bias is None else score + bias
            return (
                where(counter(key) <= counter(query), score, -math.inf) if self.is_causal else score
            )

        bias = self.bias and reshape(self.bias, (1,) * (4 - self.bias.rank) + self.bias.shape)
        return apply(adjust, products, bias and permute(bias, [0, 1, query, key]))


@rule(*FORWARD_OPS)
def attend(results: list[Result], *arguments: Any) -> list[Tensor | None]:
    """The second result is the logarithm of the sum of each row's exponentials."""
    own = Attention.of(results[0], name_arguments(results[0].node.target, arguments))
    scores = own.score(multiply(own.query, own.key, transposes=True))
    weights, maxima, sums = softmax(scores, [3], clears_hidden_rows=own.bias is not None)
    output = multiply(cast(weights, own.value.dtype), own.value)
    logarithms = apply(
        lambda max, sum: where(max.eq(-math.inf), 0, max + sum.math("log")), maxima, sums
    )
    # One of PyTorch's kernels pads them, or gives none.
    if (length := results[1].shape[2]) == 0:
        logarithms = narrow(logarithms, 2, 0, 0)
    elif length != logarithms.shape[2]:
        logarithms = pad(logarithms, [0, 0, 0], [0, 0, length - logarithms.shape[2]], math.inf)
    return [output, logarithms, *[None] * (len(results) - 2)]


@rule(*BACKWARD_OPS)
def attend_backward(results: list[Result], *arguments: Any) -> list[Tensor | None]:
    """Each gradient computes the weights P again, with its own rows as the rows of the scores:

    dS = P (dO V' - rowsum(dO O));  dQ = scale dS K;  dK = scale dS' Q;  dV = P' dO
    """
    given = name_arguments(results[0].node.target, arguments)
    own, gradient = Attention.of(results[0], given), arguments[0]
    (batch, heads, queries, _), key_heads = own.query.shape, given["key"].shape[1]
    logarithms = reshape(narrow(given["logsumexp"], 2, 0, queries), (batch, heads, queries))
    means = total(apply(operator.mul, upcast(gradient), given["out"]), [3])

    def weigh(scores: Tensor, gates: Tensor, key: int) -> list[Tensor]:
        """Gives P and dS. The keys are their dimension `key`."""
        p = with_rows(lambda score, shift: (score - shift).math("exp"), scores, [key], logarithms)
        ds = apply(operator.mul, p, with_rows(operator.sub, gates, [key], means))
        return [cast(each, gradient.dtype) for each in (p, ds)]

    def sum_groups(x: Tensor) -> Tensor:
        return (
            x
            if heads == key_heads
            else total(upcast(split_dim(cast(x, gradient.dtype), 1, key_heads)), [2])
        )

    scores = own.score(multiply(own.query, own.key, transposes=True))
    _, ds = weigh(scores, multiply(gradient, own.value, transposes=True), key=3)
    of_query = apply(own.apply_scale, multiply(ds, own.key))

    scores = own.score(multiply(own.key, own.query, transposes=True), is_transposed=True)
    p, ds = weigh(scores, multiply(own.value, gradient, transposes=True), key=2)
    of_key = sum_groups(apply(own.apply_scale, multiply(ds, own.query)))
    return [of_query, of_key, sum_groups(multiply(p, gradient)), *[None] * (len(results) - 3)]

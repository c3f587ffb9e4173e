"""Attentions in bf16, each as a user writes it in PyTorch and as `flex_attention` takes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import torch
from torch.nn import functional
from torch.nn.attention.flex_attention import create_block_mask, flex_attention

WINDOW, CAP, PAGE = 1024, 30.0, 64

Tensors = dict[str, torch.Tensor]
Attend = Callable[[Tensors], torch.Tensor]


@dataclass(frozen=True)
class AttentionCase:
    batch: int
    heads: int
    key_heads: int
    queries: int
    keys: int
    depth: int
    # A window also has a soft cap, and pages also have lengths.
    form: Literal["plain", "causal", "window", "bias", "lengths", "pages"] = "plain"
    # Whether the backward pass is what is timed.
    is_backward: bool = False

    @property
    def family(self) -> str:
        return "backward" if self.is_backward else "decoding" if self.queries == 1 else "forward"

    def make_inputs(self) -> Tensors:
        batch, cache = self.batch, (self.batch, self.key_heads, self.keys)
        if self.form == "pages":
            cache = (batch * self.keys // PAGE, PAGE, self.key_heads)
        shapes = {"q": (batch, self.heads, self.queries), "k": cache, "v": cache}
        inputs = {
            name: torch.randn(*shape, self.depth, dtype=torch.bfloat16)
            for name, shape in shapes.items()
        }
        if self.form == "bias":
            inputs["bias"] = inputs["q"].new_empty(1, self.heads, self.queries, self.keys).normal_()
        if self.form in ("lengths", "pages"):
            inputs["lengths"] = torch.randint(1, self.keys + 1, (batch,))
        if self.form == "pages":
            inputs["table"] = torch.randperm(cache[0]).view(batch, -1)
        return inputs

    def count_cache_bytes(self, inputs: Tensors) -> int:
        """Of the keys and values that are in view."""
        keys = int(inputs["lengths"].sum()) if "lengths" in inputs else self.batch * self.keys
        return 2 * keys * self.key_heads * self.depth * int(inputs["k"].itemsize)

    def read_cache(self, inputs: Tensors) -> list[torch.Tensor]:
        if self.form != "pages":
            return [inputs["k"], inputs["v"]]
        return [inputs[name][inputs["table"]].flatten(1, 2).transpose(1, 2) for name in "kv"]

    def attend(self, inputs: Tensors) -> torch.Tensor:
        q, (k, v), mask = inputs["q"], self.read_cache(inputs), inputs.get("bias")
        positions = torch.arange(self.keys, device=q.device)
        if self.form == "window":
            age = positions[:, None] - positions
            scores = CAP * torch.tanh((q @ k.mT).float() * (self.depth**-0.5 / CAP))
            scores = scores.masked_fill((age < 0) | (age >= WINDOW), -torch.inf)
            return scores.softmax(-1).to(v.dtype) @ v
        if "lengths" in inputs:
            mask = positions < inputs["lengths"][:, None, None, None]
        return functional.scaled_dot_product_attention(
            q, k, v, mask, is_causal=self.form == "causal", enable_gqa=self.heads != self.key_heads
        )

    def make_flex(self, inputs: Tensors) -> Attend:
        """Its block mask is made beforehand, and is not timed."""
        masks = {
            "causal": lambda b, h, i, j: j <= i,
            "window": lambda b, h, i, j: (j <= i) & (i - j < WINDOW),
            **dict.fromkeys(("lengths", "pages"), lambda b, h, i, j: j < inputs["lengths"][b]),
        }
        bias = inputs["bias"][0] if self.form == "bias" else torch.empty(0)
        change = {
            "window": lambda score, b, h, i, j: CAP * torch.tanh(score / CAP),
            "bias": lambda score, b, h, i, j: score + bias[h, i, j],
        }.get(self.form)
        blocks = None
        if mask := masks.get(self.form):
            blocks = create_block_mask(mask, self.batch, None, self.queries, self.keys)
        is_grouped = self.heads != self.key_heads

        def attend(inputs: Tensors) -> torch.Tensor:
            k, v = self.read_cache(inputs)
            return flex_attention(inputs["q"], k, v, change, blocks, enable_gqa=is_grouped)

        compiled: Attend = torch.compile(attend)
        return compiled


CASES = {
    "attention": AttentionCase(8, 12, 12, 1024, 1024, 64),
    "attention-long": AttentionCase(2, 16, 16, 8192, 8192, 128),
    "attention-causal": AttentionCase(4, 32, 8, 4096, 4096, 128, "causal"),
    "attention-causal-64": AttentionCase(8, 32, 8, 2048, 2048, 64, "causal"),
    "attention-256": AttentionCase(2, 8, 8, 4096, 4096, 256, "causal"),
    "attention-window": AttentionCase(2, 16, 16, 8192, 8192, 128, "window"),
    "attention-vit": AttentionCase(64, 12, 12, 197, 197, 64, "bias"),
    "decode-one": AttentionCase(1, 32, 8, 1, 32768, 128),
    "decode-batch": AttentionCase(64, 32, 8, 1, 4096, 128, "lengths"),
    "decode-paged": AttentionCase(64, 32, 8, 1, 4096, 128, "pages"),
    "backward-causal": AttentionCase(4, 32, 8, 4096, 4096, 128, "causal", is_backward=True),
    "backward-causal-64": AttentionCase(8, 32, 8, 2048, 2048, 64, "causal", is_backward=True),
}

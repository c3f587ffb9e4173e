"""Fused attention agrees with eager PyTorch on masks that random inputs never make."""

import sys
from pathlib import Path

import torch
from pinning import narrow_candidates

from mlir_autotune.tuner import tuner

LENGTH, LOWEST = 136, torch.finfo(torch.float32).min
tune = tuner.tune


def tune_fused(arguments):
    """On the host device, `unfused` would win."""
    source = Path(arguments[0])
    text = source.read_text()
    source.write_text(
        narrow_candidates(
            sys.argv[1], text, "device=host", lambda own: own["attention"][:1], "device"
        )
    )
    return tune(arguments)


def attend(q, k, v, padding, hidden):
    positions = torch.arange(LENGTH)
    scores = (q @ k.mT).float().masked_fill(positions[:, None] < positions, hidden) + padding
    return scores.softmax(-1).to(v.dtype) @ v


tuner.tune = tune_fused
torch.manual_seed(0)
# The first queries see only padding. With two heads it counts as a bias, and with four as a mask.
for heads in (2, 4):
    for hidden in (LOWEST, -1e4):
        torch._dynamo.reset()
        compiled = torch.compile(
            attend, backend="mlir_autotune", options={"effort": "none", "no_db": True}
        )
        for low in (-torch.inf, hidden):
            padding = torch.zeros(2, 1, 1, LENGTH)
            padding[0, ..., :70] = low
            inputs = (*torch.randn(3, 2, heads, LENGTH, 16, dtype=torch.bfloat16), padding, hidden)
            torch.testing.assert_close(compiled(*inputs), attend(*inputs), atol=0.05, rtol=0.05)

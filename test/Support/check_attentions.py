"""Fused attention and its gradients agree with PyTorch, for random masks, sizes and candidates."""

import argparse
import random
from pathlib import Path

import torch
from pinning import narrow_candidates
from torch.nn.functional import scaled_dot_product_attention

import mlir_autotune
from mlir_autotune.tuner import tuner

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("plugin")
parser.add_argument("cases", nargs="+", help="seeds, or 'padding'")
parser.add_argument("--device", choices=["host", "cuda"], default="host")
args = parser.parse_args()
chooser, tune = random.Random(0), tuner.tune

# Each says which keys `j` the queries `i` see, given a span and each sequence's length.
MASKS = {
    "none": None,
    "causal": None,
    "window": lambda i, j, span, length: (j <= i) & (i - j < span),
    "prefix": lambda i, j, span, length: (j <= i) | (j < span),
    "length": lambda i, j, span, length: (j < length) & (i >= 0),
    "late": lambda i, j, span, length: j + span <= i,
    "stripes": lambda i, j, span, length: (i // span + j // span) % 3 == 0,
}


def choose(by_generator):
    """Of an attention, any fused candidate. On the host device, `unfused` would win."""
    fused = [own for name, own in by_generator.items() if "attention" in name]
    return [
        chooser.choice(chooser.choice(fused)) if fused else next(iter(by_generator.values()))[0]
    ]


def tune_pinned(arguments):
    source, options = Path(arguments[0]), f"device={args.device}"
    source.write_text(narrow_candidates(args.plugin, source.read_text(), options, choose, "device"))
    return tune(arguments)


def compile_fused(function, **settings):
    torch._dynamo.reset()
    options = {"effort": "none", "no_db": True, "strict": True}
    return torch.compile(function, backend="mlir_autotune", options=options, **settings)


def check_padding():
    """The first queries see only padding. With two heads it is a bias, and with four a mask."""

    def attend(q, k, v, padding, hidden):
        positions = torch.arange(q.shape[2])
        scores = (q @ k.mT).float().masked_fill(positions[:, None] < positions, hidden) + padding
        return scores.softmax(-1).to(v.dtype) @ v

    for heads in (2, 4):
        for hidden in (torch.finfo(torch.float32).min, -1e4):
            compiled = compile_fused(attend)
            for low in (-torch.inf, hidden):
                padding = torch.zeros(2, 1, 1, 136)
                padding[0, ..., :70] = low
                inputs = (*torch.randn(3, 2, heads, 136, 16).bfloat16(), padding, hidden)
                torch.testing.assert_close(compiled(*inputs), attend(*inputs), atol=0.05, rtol=0.05)


def check_random(seed):
    chooser.seed(seed)
    on_gpu = args.device == "cuda"
    mask, span = [*MASKS][seed % len(MASKS)], chooser.randint(1, 300 if on_gpu else 50)
    batch, heads = chooser.randint(1, 4 if on_gpu else 2), chooser.randint(1, 4 if on_gpu else 2)
    dtype = chooser.choice([torch.bfloat16, torch.bfloat16, torch.float16, torch.float32])
    # PyTorch has no fused kernel for groups in f32, and would write them out.
    group = 1 if dtype == torch.float32 else chooser.choice([1, 1, 2, 4])
    queries, keys = (chooser.randint(17, 1500 if on_gpu else 100) for _ in range(2))
    keys = queries if mask == "causal" else keys
    depth = chooser.choice([32, 64, 80, 96, 128, 256] if on_gpu else [16, 24, 32])
    lengths, is_dynamic = torch.randint(1, keys + 1, (batch, 1, 1, 1)), chooser.random() < 0.25
    print(
        seed, mask, span, dtype, batch, heads, group, queries, keys, depth, is_dynamic, flush=True
    )

    def attend(q, k, v):
        i, j = (torch.arange(each.shape[2], device=q.device) for each in (q, k))
        seen = MASKS[mask] and MASKS[mask](i[:, None], j, span, lengths)
        if mask in ("window", "late"):
            # A row may see no key. On its way to cuDNN, PyTorch turns False into a finite number.
            seen = torch.where(seen, 0, -torch.inf).to(q.dtype)
        return scaled_dot_product_attention(
            q, k, v, seen, is_causal=mask == "causal", enable_gqa=is_grouped
        )

    def differentiate(function, q, k, v, gradient):
        inputs = [each.detach().requires_grad_() for each in (q, k, v)]
        output = function(*inputs)
        return output.detach(), *torch.autograd.grad(output, inputs, gradient)

    is_grouped = group > 1
    q, gradient = torch.randn(2, batch, queries, heads * group, depth, dtype=dtype).transpose(2, 3)
    inputs = q, *torch.randn(2, batch, heads, keys, depth, dtype=dtype), gradient
    compiled = compile_fused(attend, dynamic=is_dynamic)
    got = differentiate(compiled, *inputs)
    wanted = differentiate(attend, *(each.double() for each in inputs))
    for ours, again, exact in zip(got, differentiate(compiled, *inputs), wanted, strict=True):
        assert torch.equal(ours, again), "two runs differ"
        limit = max(4 * torch.finfo(dtype).eps, 1e-5) * max(exact.abs().max(), 1)
        torch.testing.assert_close(ours.double(), exact, atol=float(limit), rtol=0)
    kinds = [[each["kind"] for each in own["kernels"]] for own in mlir_autotune.reports()[-2:]]
    assert all(count <= own.count("attention") for count, own in zip((1, 3), kinds, strict=True)), (
        kinds
    )


tuner.tune = tune_pinned
torch.manual_seed(0)
with torch.device("cuda" if args.device == "cuda" else "cpu"):
    for case in args.cases:
        check_padding() if case == "padding" else check_random(int(case))

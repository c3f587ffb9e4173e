"""A projection of few rows takes in the rotation of its heads, and the writes to the caches.

Takes a file for the cases' MLIR, and a device."""

import sys

import torch
from sources import keep_sources
from torch.nn import functional as F

import mlir_autotune

DEPTH, HEAD, CAPACITY = 256, 32, 12


def draw(*shape):
    return (torch.randn(shape) * shape[-1] ** -0.25).bfloat16()


def rotate_halves(x, cos, sin):
    a, b = x.chunk(2, -1)
    return x * cos + torch.cat([-b, a], -1) * sin


def rotate_neighbours(x, cos, sin):
    a, b = x.float().reshape(*x.shape[:-1], -1, 2).unbind(-1)
    cos, sin = cos[:, ::2], sin[:, ::2]
    return torch.stack([a * cos - b * sin, b * cos + a * sin], -1).flatten(-2).to(x.dtype)


def rotate_a_part(x, cos, sin):
    return torch.cat([rotate_halves(x[..., :8], cos[:, :8], sin[:, :8]), x[..., 8:]], -1)


def project_apart(x, *w):
    return [F.linear(x, each) for each in w]


def project_together(x, w, bias):
    return torch.split_with_sizes(F.linear(x, w, bias), [256, 128, 128], -1)


def project_nibbles(x, *w):
    def unpack(packed, scales):
        both = torch.stack([packed >> 4, packed & 15], -1).view(len(packed), -1, 128)
        return ((both.to(x.dtype) - 8) * scales).flatten(1)

    return project_apart(x, *map(unpack, w[::2], w[1::2]))


def write_at_positions(cache, positions, new):
    cache.index_copy_(2, positions, new)


def write_for_each_sequence(cache, positions, new):
    batch = torch.arange(len(new), device=new.device)
    cache[batch, :, positions[0] + batch] = new[:, :, 0]


def write_nothing(cache, positions, new):
    return new


def check(project, weights, rotate, write, batch, positions):
    def step(x, cos, sin, positions, keys, values, *w):
        q, k, v = (each.view(*x.shape[:2], -1, HEAD).transpose(1, 2) for each in project(x, *w))
        q, k = rotate(q, cos, sin), rotate(k, cos, sin)
        return q, write(keys, positions, k), write(values, positions, v)

    print(project.__name__, rotate.__name__, write.__name__, batch, positions, flush=True)
    tokens = len(positions)
    inputs = draw(batch, tokens, DEPTH), *draw(2, tokens, HEAD), torch.tensor(positions)
    caches = [draw(batch, 4, CAPACITY, HEAD) for _ in range(2)]
    copies = [each.cpu().clone() for each in caches]
    torch._dynamo.reset()
    options = {"effort": "none", "no_db": True, "strict": True}
    compiled = torch.compile(step, backend="mlir_autotune", options=options, fullgraph=True)
    got = compiled(*inputs, *caches, *weights)
    # On the CPU, the last of several writes to one place stays.
    with torch.device("cpu"):
        wanted = step(*(each.cpu() for each in (*inputs, *copies, *weights)))
    torch.testing.assert_close(
        (got, caches), (wanted, copies), atol=0.05, rtol=0.02, check_device=False
    )
    found = [each["name"] for each in mlir_autotune.reports()[-1]["kernels"]]
    assert len(found) == 1, found


torch.manual_seed(0)
with torch.device(sys.argv[2]), keep_sources(sys.argv[1]):
    apart = [draw(n, DEPTH) for n in (256, 128, 128)]
    together = [draw(512, DEPTH), draw(512)]
    nibbles = [
        each
        for n in (256, 128, 128)
        for each in (torch.randint(256, (n, DEPTH // 2), dtype=torch.uint8), draw(n, 2, 1) / 16)
    ]
    check(project_apart, apart, rotate_halves, write_at_positions, 1, [5])
    check(project_apart, apart, rotate_neighbours, write_at_positions, 2, [11, 0, 11])
    check(project_together, together, rotate_a_part, write_for_each_sequence, 3, [-4])
    check(project_together, together, lambda x, cos, sin: x, write_at_positions, 1, [3, 4])
    check(project_nibbles, nibbles, rotate_halves, write_at_positions, 1, [0])
    check(project_apart, apart, rotate_halves, write_nothing, 2, [1, 2])

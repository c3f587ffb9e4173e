"""Products that share a factor or pick their weights, each with what its kernels must be."""

import torch
from torch.nn import functional as F

CASES = {}


def case(*products):
    """`products` are the sizes in the names of the kernels that multiply, for M rows."""

    def add(function):
        CASES[function.__name__] = function, products
        return function

    return add


def draw(*shape, dtype=torch.bfloat16):
    return (torch.randn(shape) * shape[-1] ** -0.25).to(dtype)


def gate(x, w1, w3):
    return F.silu(F.linear(x, w1)) * F.linear(x, w3)


@case("Mx200x128")
def gated(m):
    return gate, draw(m, 128), draw(200, 128), draw(200, 128)


@case("Mx72x136")
def gated_f32(m):
    return gate, *(draw(rows, 136, dtype=torch.float32) for rows in (m, 72, 72))


@case("Mx128x256")
def gated_with_biases(m):
    def f(x, w1, b1, w3, b3):
        return F.gelu(x @ w1 + b1) * (x @ w3 + b3)

    return f, draw(m, 256), draw(256, 128), draw(128), draw(256, 128), draw(128)


@case("Mx64x128")
def gated_in_two_layouts(m):
    def f(x, w1, w3):
        return (x @ w1).relu() * F.linear(x, w3)

    return f, draw(m, 128), draw(128, 64), draw(64, 128)


@case("Mx64x256")
def gated_bytes(m):
    def f(x, w1, s1, w3, s3):
        return gate(x, w1.to(x.dtype) * s1, w3.to(x.dtype) * s3)

    w1, w3 = (torch.randint(-8, 8, (64, 256), dtype=torch.int8) for _ in range(2))
    return f, draw(m, 256), w1, draw(64, 1) / 16, w3, draw(64, 1) / 16


@case("Mx72x128")
def gated_halves(m):
    def f(x, w, bias):
        a, b = F.linear(x[None], w, bias).chunk(2, -1)
        return F.silu(a) * b

    return f, draw(m, 128), draw(144, 128), draw(144)


@case("Mx64x128")
def gated_in_turns(m):
    def f(x, w):
        both = F.linear(x, w)
        return both[:, ::2].sigmoid() * (both[:, 1::2] + 1)

    return f, draw(m, 128), draw(128, 128)


@case("Mx128x128")
def halves_that_are_returned(m):
    def f(x, w):
        a, b = F.linear(x, w).chunk(2, -1)
        return a.relu(), b.tanh()

    return f, draw(m, 128), draw(128, 128)


@case("Mx64x128", "Mx64x128")
def gate_that_is_returned(m):
    def f(x, w1, w3):
        a = F.linear(x, w1)
        return a, a.relu() * F.linear(x, w3)

    return f, draw(m, 128), draw(64, 128), draw(64, 128)


def mix(q, k, v):
    """Reads each several times, so that no epilogue can take it."""
    return q.flip(1) * q + (k.flip(1) * k).repeat(1, 2) + (v.flip(1) * v).repeat(1, 2)


@case("Mx256x128")
def projections(m):
    def f(x, *layers):
        return mix(*map(F.linear, [x] * 3, layers[::2], layers[1::2]))

    return f, draw(m, 128), *(each for n in (128, 64, 64) for each in (draw(n, 128), draw(n)))


@case("Mx256x136")
def projections_by_columns(m):
    return (
        lambda x, *w: mix(*(x @ each for each in w)),
        draw(m, 136),
        *(draw(136, n) for n in (128, 64, 64)),
    )


@case("Mx256x128")
def projections_of_bytes(m):
    def f(x, *w):
        return mix(*(F.linear(x, each.to(x.dtype) / 16) for each in w))

    return (
        f,
        draw(m, 128),
        *(torch.randint(-8, 8, (n, 128), dtype=torch.int8) for n in (128, 64, 64)),
    )


@case("Mx64x128", "Mx64x128")
def projections_in_a_row(m):
    def f(x, w1, w2):
        a = F.linear(x, w1)
        b = F.linear(x, w2 * a.sum())
        return a.flip(1) * a + b.flip(1) * b

    return f, draw(m, 128), draw(64, 128), draw(64, 128) / 8


@case("Mx64x128", "Mx128x128")
def projection_that_needs_another(m):
    def f(x, w1, w2, w3):
        q, k = F.linear(x, w1), F.linear(x, w2)
        v = F.linear(x, w3 * k.mean())
        return [each.flip(1) * each for each in (q, k, v)]

    return f, draw(m, 128), draw(64, 128), draw(64, 128), draw(64, 128)


@case("Mx1x72x128")
def experts_by_offsets(m):
    ends = torch.tensor([m // 5, m // 5, m - 1, m], dtype=torch.int32)
    return lambda x, w, ends: torch._grouped_mm(x, w.mT, ends), draw(m, 128), draw(4, 72, 128), ends


@case("Mx1x64x144")
def experts_by_index(m):
    def f(x, w, bias, ids):
        return (torch.bmm(x[:, None], w[ids])[:, 0] + bias[ids]).relu()

    return f, draw(m, 144), draw(5, 144, 64), draw(5, 64), torch.randint(-5, 5, (m,))


@case("Mx1x64x128")
def gated_experts(m):
    def f(x, w1, w3, ids):
        return F.silu(w1[ids] @ x[..., None]) * (w3[ids] @ x[..., None])

    return f, draw(m, 128), draw(3, 64, 128), draw(3, 64, 128), torch.randint(3, (m,))


@case("Mx1x64x128")
def gated_experts_by_offsets(m):
    def f(x, w1, w3, ends):
        return F.silu(torch._grouped_mm(x, w1.mT, ends)) * torch._grouped_mm(x, w3.mT, ends)

    ends = torch.tensor([1, m // 2, m], dtype=torch.int32)
    return f, draw(m, 128), draw(3, 64, 128), draw(3, 64, 128), ends


@case("Mx1x64x128", "Mx1x64x128")
def experts_by_two_indices(m):
    def f(x, w1, w3, ids, others):
        return F.silu(w1[ids] @ x[..., None]) * (w3[others] @ x[..., None])

    indices = torch.randint(3, (m,)), torch.randint(3, (m,))
    return f, draw(m, 128), draw(3, 64, 128), draw(3, 64, 128), *indices


@case("Mx1x64x128")
def gated_halves_of_experts(m):
    def f(x, w, ends):
        a, b = torch._grouped_mm(x, w.mT, ends).chunk(2, -1)
        return F.silu(a) * b

    return f, draw(m, 128), draw(3, 128, 128), torch.tensor([1, m // 2, m], dtype=torch.int32)

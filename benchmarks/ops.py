"""The group `ops`: the work that is neither a plain matmul nor a plain pass over memory."""

import torch
from torch.nn import functional

from programs import Program

Pair = tuple[torch.Tensor, torch.Tensor]
F32 = torch.float32
STENCIL_STEPS = 100


def to_channels_first(x: torch.Tensor) -> torch.Tensor:
    """A view. Both sides get images and filters with their channels last."""
    return x.permute(0, -1, *range(1, x.dim() - 1))


def to_channels_last(x: torch.Tensor) -> torch.Tensor:
    return x.permute(0, *range(2, x.dim()), 1)


def top_k(x: torch.Tensor) -> Pair:
    values, positions = x.topk(50)
    return values, positions


def sort(x: torch.Tensor) -> Pair:
    values, positions = x.sort()
    return values, positions


def scatter_add(table: torch.Tensor, rows: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
    return table.index_put((ids,), rows, accumulate=True)


def norm_rope(
    x: torch.Tensor, weight: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor
) -> torch.Tensor:
    wide = x.float()
    wide = wide * torch.rsqrt(wide.square().mean(-1, keepdim=True) + 1e-6) * weight
    low, high = wide.chunk(2, -1)
    return (wide * cos + torch.cat((-high, low), -1) * sin).to(x.dtype)


def group_norm(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    return functional.silu(functional.group_norm(x, 32, weight, bias))


def spell_group_norm(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    """The export of `group_norm` itself holds 600 KB of indices."""
    groups = x.float().view(len(x), 32, -1)
    variance, mean = groups.var(-1, correction=0, keepdim=True), groups.mean(-1, keepdim=True)
    normal = ((groups - mean) * torch.rsqrt(variance + 1e-5)).view(x.shape)
    return functional.silu((normal * weight[:, None, None] + bias[:, None, None]).to(x.dtype))


def conv_transposed(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    image, filters = to_channels_first(x), to_channels_first(w)
    return to_channels_last(functional.conv_transpose2d(image, filters, stride=2, padding=1))


def conv_3d(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    image, filters = to_channels_first(x), to_channels_first(w)
    return to_channels_last(functional.conv3d(image, filters, padding=1))


def conv_stem(x: torch.Tensor, w: torch.Tensor, *norm: torch.Tensor) -> torch.Tensor:
    mean, variance, weight, bias = norm
    sums = functional.conv2d(to_channels_first(x), to_channels_first(w), stride=2, padding=3)
    normal = functional.batch_norm(sums, mean, variance, weight, bias)
    return to_channels_last(functional.max_pool2d(functional.relu(normal), 3, 2, 1))


def conv_gradients(x: torch.Tensor, w: torch.Tensor, gradient: torch.Tensor) -> Pair:
    views = [to_channels_first(each) for each in (gradient, x, w)]
    ones, wanted = [1, 1], [True, True, False]
    of_x, of_w, _ = torch.ops.aten.convolution_backward(
        *views, None, ones, ones, ones, False, [0, 0], 1, wanted
    )
    return to_channels_last(of_x), to_channels_last(of_w)


def stencil(x: torch.Tensor) -> torch.Tensor:
    """The faces of the cube stay as they are."""
    old, new, inner = x.clone(), x.clone(), slice(1, -1)
    for _ in range(STENCIL_STEPS):
        total = old[inner, inner, inner] + old[:-2, inner, inner] + old[2:, inner, inner]
        total = total + old[inner, :-2, inner] + old[inner, 2:, inner]
        new[inner, inner, inner] = (total + old[inner, inner, :-2] + old[inner, inner, 2:]) * 0.14
        old, new = new, old
    return old


VOCABULARY = (64, 128256)
EXPORTED_OPS = [
    Program("argmax", lambda x: x.argmax(-1), (VOCABULARY,)),
    Program("top-k", top_k, (VOCABULARY,), gives_positions=True),
    Program("cumsum", lambda x: x.cumsum(-1), ((4096, 8192),), F32),
    Program("cumsum-long", lambda x: x.cumsum(-1), ((1 << 26,),), F32),
    Program("sort", sort, ((4096, 1024),), F32, gives_positions=True),
    Program(
        "scatter-add",
        scatter_add,
        ((50257, 1024), (65536, 1024), (65536,)),
        F32,
        last_indexes=50257,
    ),
    Program(
        "cross-entropy", functional.cross_entropy, ((8192, 50257), (8192,)), last_indexes=50257
    ),
    Program("norm-rope", norm_rope, ((8, 1024, 32, 128), (128,), *[(1024, 1, 128)] * 2)),
    Program(
        "group-norm", group_norm, ((16, 320, 64, 64), (320,), (320,)), spelled=spell_group_norm
    ),
    Program("conv-transposed", conv_transposed, ((16, 32, 32, 512), (512, 4, 4, 256))),
    Program("conv-3d", conv_3d, ((8, 16, 56, 56, 64), (64, 3, 3, 3, 64))),
    Program("conv-stem", conv_stem, ((64, 224, 224, 3), (64, 7, 7, 3), *[(64,)] * 4), positive=3),
    Program(
        "conv-gradients", conv_gradients, ((32, 28, 28, 128), (128, 3, 3, 128), (32, 28, 28, 128))
    ),
]
# Their MLIR is written by hand, and their last argument receives the result.
LOOP_PROGRAMS = [
    Program("stencil", stencil, ((256, 256, 256),), F32),
    Program("matmul-loops", torch.matmul, ((2048, 2048),) * 2, F32),
]

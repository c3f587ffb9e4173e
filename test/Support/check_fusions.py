"""Programs whose ops must share kernels agree with eager PyTorch, and have just those kernels."""

import sys

import torch
from sources import keep_sources
from torch.nn import functional as F

import mlir_autotune

CASES = []


def case(shapes, *kernels, dtype=torch.float32):
    """`kernels` are the starts of their names, in any order. Tables and small filters aside."""
    return lambda function: CASES.append((function, shapes, kernels, dtype))


@case([(96, 64), (128, 64), (32, 128)], "matmul", "matmul")
def activation_that_keeps_its_input(x, w1, w2):
    hidden = F.linear(x, w1)
    return hidden, F.linear(F.gelu(hidden), w2)


@case([(512, 136), (512, 136), (512, 1)], "reduce", "elementwise", dtype=torch.bfloat16)
def gradients_of_scale_and_bias(gradient, x, mean):
    normal = x.float() - mean
    return (gradient * normal).sum(0), gradient.sum(0), (normal * 2).bfloat16()


@case([(300, 256)], "reduce", "reduce")
def sum_that_needs_another(x):
    return (x * x.sum(0)[7]).amax(0)


@case([(5, 300)], "scan")
def reversed_sums(x):
    return x.flip(1).cumsum(1).flip(1)


@case([(600, 512)], "scan", "elementwise")
def exclusive_sums(x):
    return torch.cat([torch.zeros_like(x[:, :1]), x[:, :-1].cumsum(1)], 1)


@case([(1024, 32), (128, 32), (136, 32)], "matmul", "matmul", "elementwise", dtype=torch.bfloat16)
def products_side_by_side(x, w1, w2):
    return torch.cat([F.linear(x, w1).relu(), x, F.linear(x * 2, w2)], 1)


@case([(4, 8, 64, 64), (8, 8, 3, 3)], "elementwise", "conv", "reduce")
def branches_side_by_side(x, w):
    return torch.cat([F.conv2d(x, w, padding=1).relu(), F.max_pool2d(x, 3, 1, 1)], 1)


@case([(8, 16, 17, 19), (16, 8, 4, 3), (8,)], "elementwise", "conv")
def cropped_phases(x, w, bias):
    return F.conv_transpose2d(x, w, bias, stride=2, padding=1).tanh()


@case([(8, 24, 15, 15), (24, 8, 3, 2)], "elementwise", "conv")
def dilated_phases(x, w):
    return F.conv_transpose2d(x, w, stride=(2, 3), padding=(1, 0), dilation=2)


@case([(3, 40000)], "rows")
def long_norm(x):
    return F.mish(F.layer_norm(x + 1, x.shape[1:]))


@case([(4, 8192), (8192,)], "matmul")
def slice_of_long_sums(matrix, vector):
    return (matrix @ vector / 128)[1:] * 2


@case([(96, 768), (96, 768), (768,)], "rows", dtype=torch.bfloat16)
def norm_that_keeps_its_sum(x, residual, weight):
    hidden = x + residual
    return F.rms_norm(hidden, weight.shape, weight), hidden


@case([(700, 96), (700, 96)], "rows")
def norm_of_columns_that_keeps_its_sum(x, residual):
    hidden = x + residual
    return hidden, hidden - hidden.mean(0)


@case([(256, 300)] * 4, "elementwise")
def optimizer_step(weight, gradient, mean, squares):
    mean.lerp_(gradient, 0.1)
    squares.abs_().mul_(0.99).addcmul_(gradient, gradient, value=0.01)
    return weight.addcdiv_(mean, squares.sqrt() + 1, value=-0.1)


@case([(300, 256), (300, 256)], "elementwise", "reduce", "elementwise")
def sum_that_is_needed_too_soon(x, y):
    both = x + y
    return both.exp() * both.sum(0)[3]


@case([(300, 256)], "reduce", "reduce")
def squares_that_are_not_stored(x):
    squares = x * x + 1
    return squares.sum(0), squares.amax(1)


@case([(300, 1), (256,)], "reduce", "reduce")
def outer_difference_that_is_not_stored(a, b):
    return (a - b).abs().sum(0), (a - b).amin(1)


@case([(2, 8, 20, 24), (2, 26, 28, 2)], "elementwise")
def sampled_grid(image, grid):
    return F.grid_sample(image, grid, align_corners=False)


@case([(4, 12, 19, 11)], "elementwise", dtype=torch.float16)
def reflected_edges(x):
    return F.pad(x, (3, 2, 0, 4), mode="reflect")


@case([(60, 32), (500,)], "scatter")
def messages_along_edges(x, weights):
    edges = torch.arange(500, device=x.device)
    return torch.zeros_like(x).index_add(0, edges // 9, x[edges % 60].tanh() * weights[:, None])


@case([(1100, 1, 3), (256, 3)], "reduce")
def nearest_points(a, b):
    return (a - b).square().sum(-1).sqrt().amin(1)


@case([(1100, 1, 2, 3), (256, 2, 3)], "reduce", "reduce")
def nearest_pairs_of_points(a, b):
    return (a - b).square().sum(-1).sqrt().sum(-1).amin(1)


@case([(2000,)], "scatter", "elementwise")
def negative_zeros_that_meet(x):
    zeros, ids = -(x * x * 0), torch.zeros_like(x, dtype=torch.int64)
    return 1 / zeros[:3].index_add(0, ids, zeros)


@case([(40, 48, 16), (32, 48, 16)], "elementwise", "elementwise", "matmul", "elementwise")
def batches_that_come_last(a, b):
    return torch.einsum("ikc,jkc->ijc", a, b).contiguous()


@case([(6, 20, 20, 32)], "rows")
def statistics_with_channels_last(x):
    return F.batch_norm(x.permute(0, 3, 1, 2), None, None, training=True).relu()


@case([(3, 2000, 24)], "scatter", dtype=torch.float64)
def rows_that_mostly_meet(x):
    ids = (torch.arange(6000, device=x.device) % 1900 - 1700).clamp_min(0) // 40
    return x.new_zeros(7, 24).index_add(0, ids, x.flatten(0, 1))


@case([(2, 2, 40, 32)] * 3, "attention", dtype=torch.float16)
def mask_of_many_ops(q, k, v):
    at = torch.arange(40, device=q.device)
    is_seen = at[:, None] >= at
    for distance in range(2, 40, 2):
        is_seen = is_seen & (at[:, None] - at != distance)
    scores = (q @ k.transpose(2, 3) / 30).tanh() * 5
    return scores.masked_fill(~is_seen, -1e4).softmax(-1) @ v


def is_filter(kernel):
    sizes = kernel["name"].split("_")[1].split("x")
    return len(sizes) >= 4 and torch.Size(map(int, sizes)).numel() < 8192


torch.manual_seed(0)
torch.backends.cudnn.conv.fp32_precision = "ieee"
with keep_sources(sys.argv[1]):
    for function, shapes, kernels, dtype in CASES:
        print(function.__name__, flush=True)
        inputs = [torch.randn(shape, dtype=dtype, device=sys.argv[2]) for shape in shapes]
        options = {"effort": "none", "no_db": True, "strict": True}
        copies = [each.clone() for each in inputs]
        got = torch.compile(function, backend="mlir_autotune", options=options)(*copies)
        tolerance = max(4 * torch.finfo(dtype).eps, 1e-3)
        torch.testing.assert_close(
            (got, copies), (function(*inputs), inputs), atol=10 * tolerance, rtol=tolerance
        )
        found = [
            each
            for each in mlir_autotune.reports()[-1]["kernels"]
            if each["uses"] and not is_filter(each)
        ]
        names = [each["name"] for each in found]
        assert sorted(name.split("_")[0] for name in names) == sorted(kernels), names

"""Programs whose ops must share kernels agree with eager PyTorch, and have just those kernels."""

import sys

import torch
from sources import keep_sources
from torch.nn import functional as F

import mlir_autotune

CASES = []


def case(shapes, *kernels, dtype=torch.float32):
    """`kernels` are the starts of their names, in any order. Small copies of filters aside."""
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
        got = torch.compile(function, backend="mlir_autotune", options=options)(*inputs)
        tolerance = max(4 * torch.finfo(dtype).eps, 1e-3)
        torch.testing.assert_close(got, function(*inputs), atol=10 * tolerance, rtol=tolerance)
        found = [each for each in mlir_autotune.reports()[-1]["kernels"] if not is_filter(each)]
        names = [each["name"] for each in found]
        assert sorted(name.split("_")[0] for name in names) == sorted(kernels), names

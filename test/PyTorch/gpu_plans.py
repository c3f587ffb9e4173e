"""Plans for a GPU, made from fake tensors. Their MLIR runs on the host device too."""

import dataclasses
import unittest

import torch
import torch.nn.functional as F
from torch._subclasses import FakeTensorMode
from torch.fx.experimental.proxy_tensor import make_fx
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.testing import assert_close

import mlir_autotune
from mlir_autotune.building import build
from mlir_autotune.importer.decompositions import select_decompositions
from mlir_autotune.options import Options
from mlir_autotune.plan import make_plan

aten = torch.ops.aten
GUARD = "with torch.cuda._DeviceGuard(0):"


def plan_for_gpu(function, tensors):
    """A tensor without dimensions stays on the CPU."""
    with FakeTensorMode():
        fakes = [
            torch.empty_strided(
                x.shape, x.stride(), dtype=x.dtype, device="cuda:0" if x.dim() else "cpu"
            )
            for x in tensors
        ]
        module = make_fx(lambda *x: [function(*x)], select_decompositions())(*fakes)
        return make_plan(module, ShapeEnv(), weights=())


def run_for_gpu(function, *tensors):
    plan = plan_for_gpu(function, tensors)
    assert GUARD in plan.python
    python = plan.python.replace(GUARD, "if True:")
    on_host = dataclasses.replace(plan, device=torch.device("cpu"), python=python)
    options = Options.parse({"effort": "none", "strict": True}, "default")
    return build(on_host, options)([*tensors])[0]


class GpuPlans(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def test_fused_attentions(self):
        q, k, v = torch.randn(3, 2, 16, 2, 8).transpose(2, 3)
        bias = torch.randn(2, 2, 16, 16)

        def attend(q, k, v, bias):
            return (
                aten._scaled_dot_product_flash_attention(q, k, v, 0.0, True, scale=0.2)[0],
                aten._scaled_dot_product_efficient_attention(q, k, v, bias, False, scale=0.3)[0],
                aten._scaled_dot_product_cudnn_attention(q, k, v, bias, False, scale=0.4)[0],
            )

        wanted = (
            F.scaled_dot_product_attention(q, k, v, is_causal=True, scale=0.2),
            F.scaled_dot_product_attention(q, k, v, bias, scale=0.3),
            F.scaled_dot_product_attention(q, k, v, bias, scale=0.4),
        )
        assert_close(run_for_gpu(attend, q, k, v, bias), wanted)

    def test_gradients_of_fused_attentions(self):
        """Each kind of kernel passes its own shape of logarithms on to its backward pass."""
        q, k, v, grad = torch.randn(4, 2, 20, 2, 8).transpose(2, 3)

        def flash(q, k, v, grad):
            out, shifts, *_ = aten._scaled_dot_product_flash_attention(q, k, v, 0.0, True)
            return aten._scaled_dot_product_flash_attention_backward(
                grad, q, k, v, out, shifts, None, None, 20, 20, 0.0, True, None, None
            )

        def efficient(q, k, v, grad):
            out, shifts, *_ = aten._scaled_dot_product_efficient_attention(
                q, k, v, None, True, 0.0, True
            )
            return aten._scaled_dot_product_efficient_attention_backward(
                grad, q, k, v, None, out, shifts, None, None, 0.0, [True, True, True, False], True
            )[:3]

        def cudnn(q, k, v, grad):
            out, shifts, *_ = aten._scaled_dot_product_cudnn_attention(
                q, k, v, None, True, 0.0, True
            )
            return aten._scaled_dot_product_cudnn_attention_backward(
                grad, q, k, v, out, shifts, *[None] * 5, 20, 20, 0.0, True
            )

        _, backward = torch.func.vjp(
            lambda *x: F.scaled_dot_product_attention(*x, is_causal=True), q, k, v
        )
        for function in (flash, efficient, cudnn):
            assert_close(run_for_gpu(function, q, k, v, grad), backward(grad))

    def test_large_attention_that_cannot_be_fused(self):
        def attend(x):
            return aten._scaled_dot_product_efficient_attention(x, x, x, None, False)[0]

        x = torch.empty(1, 1, 16384, 64)
        for fused in (x, x.half()):
            self.assertFalse(plan_for_gpu(attend, [fused]).left_to_pytorch)
        [left] = plan_for_gpu(attend, [torch.empty(1, 1, 16384, 512).half()]).left_to_pytorch
        self.assertEqual(left["reason"], "it cannot be fused, and has too many scores to store")

    def test_batch_norm_of_cudnn(self):
        def normalize(x, weight, mean):
            return aten.cudnn_batch_norm(x, weight, mean, mean, weight, False, 0.1, 1e-5)[0]

        x, weight, mean = torch.randn(2, 3, 4, 3), torch.rand(3), torch.randn(3)
        wanted = F.batch_norm(x, mean, weight, weight, mean)
        assert_close(run_for_gpu(normalize, x, weight, mean), wanted)

    @unittest.skipUnless(torch.backends.cuda.is_built(), "only a build for CUDA keeps the op whole")
    def test_fused_rms_norm(self):
        x, weight = torch.randn(4, 6), torch.rand(6)
        got = run_for_gpu(
            lambda x, weight: aten._fused_rms_norm(x, [6], weight, None)[0], x, weight
        )
        assert_close(got, F.rms_norm(x, [6], weight))

    def test_scalars_on_the_cpu_go_by_value(self):
        def scale(x, factor):
            return torch.where(x > 0, x * (factor + 1).float(), torch.tensor(-2.0))

        given = torch.randn(9), torch.tensor(0.5, dtype=torch.float64)
        self.assertEqual([each.scalars for each in plan_for_gpu(scale, given).signatures], ["d"])
        assert_close(run_for_gpu(scale, *given), scale(*given))

    def test_literals_on_the_cpu_stay_there(self):
        def scale(x):
            return x * torch.full([], 64.0).sqrt(), torch.zeros(())

        plan = plan_for_gpu(scale, [torch.ones(3)])
        self.assertEqual(
            [(each.tensors, each.scalars, each.results) for each in plan.signatures], [(1, "d", 1)]
        )
        assert_close(run_for_gpu(scale, torch.ones(3)), scale(torch.ones(3)))

    def test_transfer_is_left_to_pytorch(self):
        [left] = plan_for_gpu(lambda x: (x + 1).cpu(), [torch.ones(3)]).left_to_pytorch
        self.assertEqual(left["reason"], "it works on cpu, and the graph on cuda:0")

    def test_tf32_flags_apply_to_their_own_ops(self):
        def list_products_on_tensor_cores():
            image, filters, a = (
                torch.ones(2, 16, 8, 8),
                torch.ones(16, 16, 3, 3),
                torch.ones(32, 32),
            )
            run_for_gpu(
                lambda image, filters, a: (F.conv2d(image, filters), a @ a), image, filters, a
            )
            return [
                kernel["name"].split("_")[0]
                for kernel in mlir_autotune.reports()[-1]["kernels"]
                if any(each["generator"] == "mma-sync" for each in kernel["candidates"])
            ]

        self.assertEqual(list_products_on_tensor_cores(), ["conv"])
        torch.backends.cudnn.allow_tf32 = False
        torch.set_float32_matmul_precision("high")
        self.assertEqual(list_products_on_tensor_cores(), ["matmul"])


unittest.main()

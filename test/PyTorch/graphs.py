"""Graphs of each sort, compiled for the device that is the first argument."""

import copy
import json
import sys
import tempfile
import unittest
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn
from torch._dynamo.exc import BackendCompilerFailed
from torch.testing import assert_close

import mlir_autotune

DEVICE = sys.argv.pop(1)


class Case(unittest.TestCase):
    def setUp(self):
        torch._dynamo.reset()
        torch.manual_seed(0)
        self.enterContext(torch.device(DEVICE))
        self.enterContext(torch.backends.cudnn.flags(enabled=True, allow_tf32=False))
        self.earlier = len(mlir_autotune.reports())

    @property
    def reports(self):
        return mlir_autotune.reports()[self.earlier :]

    def list_kernels(self):
        return [kernel for report in self.reports for kernel in report["kernels"]]

    def list_left(self):
        return [each for report in self.reports for each in report["left_to_pytorch"]]

    def compile(self, function, dynamic=None, **options):
        options = {"effort": "none", "strict": True} | options
        return torch.compile(function, backend="mlir_autotune", dynamic=dynamic, options=options)

    def agree(self, function, *calls, tolerance=1e-4, **settings):
        """Each call is a tuple of arguments. Their new values and the results' strides count."""
        compiled = self.compile(function, **settings)
        for arguments in calls:
            outcomes = []
            for each in (compiled, function):
                given = copy.deepcopy(arguments)
                torch.manual_seed(1)
                outcomes.append((each(*given), given))
            assert_close(*outcomes, rtol=tolerance, atol=tolerance, check_stride=True)


class Layouts(Case):
    def test_any_strides(self):
        x = torch.randn(6, 8, 10)
        views = x.permute(2, 0, 1), x[:, 1:7, ::2], x[:1].expand(3, 8, 10), x.unfold(2, 4, 3), x[1:]
        self.agree(lambda *views: [(each * 2).sum(-1) for each in views], views)

    def test_address_that_changes_its_alignment(self):
        def step(x):
            x += 1
            return x * 2

        memory = torch.zeros(20)
        compiled = self.compile(step)
        for start in (0, 1):
            result = compiled(memory[start : start + 8])
        self.assertEqual(memory[:10].tolist(), [1] + [2] * 7 + [1, 0])
        self.assertEqual(result.tolist(), [4] * 7 + [2])
        self.assertEqual(len(self.reports), 1)

    def test_channels_last_stays(self):
        image, filters = torch.randn(2, 8, 9, 9), torch.randn(16, 8, 3, 3)
        last = [each.contiguous(memory_format=torch.channels_last) for each in (image, filters)]
        self.agree(lambda x, w: F.conv2d(x, w, padding=1).relu(), last)
        self.assertEqual(len(self.list_kernels()), 1)

    def test_results_that_are_views(self):
        def split(x):
            y = x.sin()
            return y[1:].t(), y, x[:, 2], y[0].view(torch.int32)

        x = torch.randn(4, 5)
        part, whole, column, bits = self.compile(split)(x)
        whole.zero_()
        column.fill_(7)
        self.assertEqual((part.abs().sum().item(), part.stride()), (0, (1, 5)))
        self.assertEqual(x[:, 2].tolist(), [7] * 4)
        self.assertEqual(bits.tolist(), [0] * 5)


class Types(Case):
    def test_promotion_and_scalars(self):
        def mix(half, small, flag, lone):
            return half * small + lone, small / 2, small * flag - 1, (small + 200) // 3, half > 0.1

        small = torch.arange(250, 256, dtype=torch.uint8)
        lone = torch.tensor(0.3, dtype=torch.float64, device="cpu")
        self.agree(mix, (torch.randn(6).bfloat16(), small, small > 252, lone), tolerance=2e-2)

    def test_numbers_that_change(self):
        calls = [(torch.randn(5), scale, count) for scale, count in ((0.5, 2), (1.5, 3), (-2.0, 9))]
        self.agree(lambda x, scale, count: x * scale + count, *calls)
        self.assertEqual(len(self.reports), 2)

    def test_stored_plan_is_not_served_for_other_floats_or_types(self):
        self.agree(lambda x, a: x.clamp(min=a) * a, *[(-torch.ones(2), a) for a in (0.1, 0.2, 0.3)])
        multiply, a = self.compile(lambda a: a @ a), torch.ones(4, 4)
        for dtype in (torch.bfloat16, torch.float16):
            with torch.autocast(DEVICE, dtype):
                self.assertEqual(multiply(a).dtype, dtype)

    def test_integers_that_make_no_range(self):
        calls = [(torch.arange(96), (1 << 60) + step, 32 + step) for step in range(3)]
        self.agree(lambda x, large, k: x + large + x.size(0) % (k - 8), *calls, dynamic=True)

    def test_empty_tensors(self):
        def use(none, x):
            return none.exp(), none.sum(0), torch.cat([none, x]), none.t() @ none

        self.agree(use, (torch.randn(0, 3), torch.randn(2, 3)))


class Sizes(Case):
    def test_one_graph_for_all_sizes(self):
        def block(x, w):
            batch, length, _ = x.shape
            heads = (x @ w).view(batch, length, 2, 8).transpose(1, 2)
            mixed = torch.cat([heads[:, :, 1:], heads[:, :, -1:]], 2).softmax(-1)
            return mixed.transpose(1, 2).reshape(batch * length, 16) / length + torch.arange(
                16, device=x.device
            )

        w = torch.randn(12, 16)
        torch._dynamo.mark_static(w)
        calls = [(torch.randn(batch, length, 12), w) for batch, length in ((3, 5), (4, 33), (9, 7))]
        self.agree(block, *calls, dynamic=True)
        self.assertEqual(len(self.reports), 1)
        self.assertTrue(all(kernel.get("dynamic") for kernel in self.list_kernels()))

    def test_windows_of_the_last_elements(self):
        def recent(x):
            return x[..., -6:] * 2, F.adaptive_avg_pool2d(x, 3)

        self.agree(recent, *[(torch.randn(2, 5, n),) for n in (4, 3, 9)], dynamic=True)

    def test_range_of_the_user(self):
        x = torch.randn(40, 8)
        torch._dynamo.mark_dynamic(x, 0, min=32, max=64)
        self.compile(torch.sin)(x)
        samples = [
            each["symbols"][0]["sample"] for each in self.list_kernels() if "variant_of" in each
        ]
        self.assertTrue(any(32 <= sample <= 64 for sample in samples) and min(samples) >= 32)

    def test_size_that_depends_on_data(self):
        with torch._dynamo.config.patch(capture_dynamic_output_shape_ops=True):
            calls = [(torch.randn(9) + shift,) for shift in (0, 1, -9)]
            self.agree(lambda x: x[x > 0].exp().sum(), *calls, strict=False)
        self.assertEqual([each["op"] for each in self.list_left()], ["aten.index.Tensor"])


class Mutation(Case):
    def test_cache_is_updated_in_place(self):
        def append(cache, length, token):
            cache.index_copy_(1, length, token.tanh())
            length += 1
            return cache.sum(1)

        self.agree(append, (torch.randn(2, 50, 8), torch.tensor([3]), torch.randn(2, 1, 8)))
        [scatter] = [each for each in self.list_kernels() if each["kind"] == "scatter"]
        self.assertLess(scatter["bytes"], 2 * 50 * 8 * 4)

    def test_scatter_of_whole_rows(self):
        def add_rows(table, ids, rows):
            return table.scatter_add_(0, ids[:, None].expand_as(rows), rows)

        self.agree(add_rows, (torch.randn(9, 4), torch.tensor([7, 1, 7]), torch.randn(3, 4)))

    def test_histogram_of_a_fixed_range(self):
        edges = torch.tensor([-2.5, -2.0, -1.0, 0.0, 2.999, 3.0, 3.5, float("inf")])
        values = torch.cat([edges, torch.randn(200) * 2])
        self.agree(lambda x: torch.histc(x, 5, -2, 3), (values,))
        self.agree(lambda x: torch.histc(x, 30, 0.1, 0.7), (torch.arange(1001) / 1000,))

    def test_swap_beside_a_result_of_the_same_type(self):
        def swap(a, b):
            old = a.clone()
            old[0] = 9
            a.copy_(b)
            b.copy_(old * 2)
            return old

        self.agree(swap, (torch.randn(4, 4), torch.randn(4, 4).t()))

    def test_update_of_a_view_with_gaps(self):
        self.agree(lambda x: x.mul_(2).sum(), (torch.randn(4, 9)[:, 2:7],), strict=False)

    def test_update_before_an_op_of_pytorch(self):
        def step(state, x):
            noise = torch.lgamma(state)
            state[1] = x
            return torch.rand_like(x) + noise + state

        self.agree(step, (torch.rand(3, 4), torch.randn(4)), strict=False)


class Training(Case):
    def test_gradients_and_statistics(self):
        model = nn.Sequential(
            nn.Conv2d(3, 8, 3, stride=2),
            nn.BatchNorm2d(8),
            nn.ReLU(),
            nn.MaxPool2d(3, 2, 1),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Linear(8, 5),
        ).to(memory_format=torch.channels_last)
        twin, x, labels = copy.deepcopy(model), torch.randn(4, 3, 9, 9), torch.arange(4)

        def loss(model):
            return F.cross_entropy(model(x), labels)

        loss(twin).backward()
        self.compile(loss)(model).backward()
        assert_close(model.state_dict(), twin.state_dict())
        assert_close(*([each.grad for each in m.parameters()] for m in (model, twin)))
        self.assertEqual([bool(report["kernels"]) for report in self.reports], [True, True])

    def test_optimizer_on_lists(self):
        models = [nn.Linear(5, 3)]
        models.append(copy.deepcopy(models[0]))
        steps = [torch.optim.AdamW(each.parameters(), foreach=True).step for each in models]
        for model, step in zip(models, (self.compile(steps[0]), steps[1]), strict=True):
            for _ in range(2):
                model(torch.ones(5)).square().sum().backward()
                step()
        assert_close(*(each.state_dict() for each in models))
        self.assertTrue(self.list_kernels())


class Attention(Case):
    def test_fast_paths_of_the_layers(self):
        x, padding = torch.randn(2, 6, 16), torch.arange(6) >= torch.tensor([[6], [4]])
        causal = torch.ones(6, 6, dtype=torch.bool).triu(1)
        before, after = (
            nn.TransformerEncoderLayer(
                16, 2, 32, 0, name, batch_first=True, norm_first=first
            ).eval()
            for name, first in (("gelu", True), ("relu", False))
        )

        def encode(x):
            x = after(before(x, causal), src_key_padding_mask=padding)
            return before.self_attn(x, x, x, padding, attn_mask=causal)

        with torch.no_grad():
            self.agree(encode, (x,))

    def test_one_kernel_with_groups_and_masks(self):
        def attend(q, k, v, mask):
            masked = F.scaled_dot_product_attention(q, k, v, mask)
            return masked, F.scaled_dot_product_attention(
                q, k[:, :2], v[:, :2], is_causal=True, enable_gqa=True
            )

        mask = torch.rand(2, 1, 32, 32) > 0.5
        mask[0, 0, 3] = False
        self.agree(attend, (*torch.randn(3, 2, 4, 32, 16).bfloat16(), mask), tolerance=3e-2)
        self.assertEqual([each["kind"] for each in self.list_kernels()], ["attention"] * 2)


class Quantized(Case):
    def list_generators(self):
        return [
            {each["generator"] for each in kernel["candidates"]} for kernel in self.list_kernels()
        ]

    def test_floats_of_eight_bits(self):
        def convert(x):
            narrow = x.to(torch.float8_e4m3fn)
            return narrow.T.contiguous().float(), narrow.to(torch.float8_e5m2).view(torch.int8)

        self.agree(convert, (torch.randn(16, 48) * 50,), tolerance=0)

    def test_scaled_products_are_one_kernel_on_tensor_cores(self):
        def multiply(a, b, by_row, by_column):
            return torch._scaled_mm(a, b.T, by_row, by_column, out_dtype=torch.bfloat16)

        a, b = torch.randn(2, 64, 256).to(torch.float8_e4m3fn)
        for scales in (torch.rand(2), (torch.rand(64, 1), torch.rand(1, 64))):
            wanted = (a.float() * scales[0]) @ (b.float().T * scales[1])
            assert_close(
                self.compile(multiply, dynamic=False)(a, b, *scales).float(),
                wanted,
                rtol=0.01,
                atol=0.05,
            )
        self.assertEqual(["mma-sync" in each for each in self.list_generators()], [True] * 2)

    def test_weights_are_dequantized_inside_the_product(self):
        def of_nibbles(x, packed, scales):
            weights = torch.stack([packed & 15, packed >> 4], -1).view(48, -1, 128) - 8.0
            return x @ (weights.to(x.dtype) * scales).flatten(1).T

        x, scales = torch.randn(3, 256).bfloat16() / 16, torch.rand(48, 2, 1).bfloat16()
        nibbles = torch.randint(256, (48, 128), dtype=torch.uint8)
        self.agree(of_nibbles, (x, nibbles, scales), tolerance=2e-2)
        whole = torch.randint(-128, 128, (48, 256), dtype=torch.int8)
        self.agree(torch._weight_int8pack_mm, (x, whole, scales[:, 0, 0] / 64), tolerance=2e-2)
        self.assertEqual(["few-rows" in each for each in self.list_generators()], [True] * 2)


class Freezing(Case):
    def test_work_on_weights_runs_once_for_each_model(self):
        def make():
            model = nn.Sequential(nn.Conv2d(8, 8, 3), nn.BatchNorm2d(8), nn.ReLU()).eval()
            model[1].running_mean.normal_()
            return model

        run, x = self.compile(lambda model, x: model(x), freeze=True), torch.randn(1, 8, 6, 6)
        with torch.no_grad():
            for model in (make(), make()):
                assert_close(run(model, x), before := model(x))
            # This change is one that PyTorch does not count, so it shows what is not done again.
            model[1].running_mean.data += 1
            assert_close(run(model, x), before)
            model[1].running_mean += 1
            assert_close(run(model, x), model(x))
        self.assertEqual(len(self.reports), 1)


class LeftToPyTorch(Case):
    def test_a_rule_that_refuses_takes_only_its_node(self):
        self.agree(lambda x: x.sin().histc(4).sqrt(), (torch.randn(9),), strict=False)
        self.assertEqual([each["op"] for each in self.list_left()], ["aten.histc.default"])
        self.assertEqual(len(self.list_kernels()), 2)

    def test_views_that_no_rule_takes_and_no_kernel_reads(self):
        def view(x):
            return (x * 2).view(torch.int16), x.as_strided((2, 2), (2, 1), 0).lgamma()

        memory, compiled = torch.arange(1.0, 21.0), self.compile(view, strict=False)
        for start in (4, 8, 0):
            assert_close(*(each(memory[start : start + 8]) for each in (compiled, view)))
        self.assertEqual(
            {each["op"] for each in self.list_left()},
            {"aten.view.dtype", "aten.as_strided.default", "aten.lgamma.default"},
        )

    def test_offset_into_the_storage_of_an_input(self):
        def view(x):
            return x.as_strided((4,), (1,), 6) * 2, x[1:].as_strided((3,), (1,), 7) + 1

        memory, compiled = torch.arange(20.0), self.compile(view, strict=False)
        for start in (4, 5, 0):
            assert_close(*(each(memory[start : start + 8]) for each in (compiled, view)))

    def test_listed_with_reason_and_line(self):
        def mix(x):
            noisy = F.dropout(x.sin(), 0.5) * 2
            return torch.fft.rfft(noisy).abs() + noisy.lgamma()[:5].clamp(-9, 9)

        self.agree(mix, (torch.randn(8),), strict=False)
        reasons = {each["op"]: each["reason"] for each in self.list_left()}
        self.assertEqual(reasons["aten.lgamma.default"], "the importer has no rule for it")
        self.assertEqual(reasons["aten.abs.default"], "kernels do not take torch.complex64")
        self.assertIn("it draws random numbers", reasons.values())
        line = f"graphs.py:{mix.__code__.co_firstlineno + 1}"
        self.assertTrue(self.list_left()[0]["location"].endswith(line))
        self.assertIn(line, self.list_kernels()[0]["location"])

    def test_strict(self):
        with self.assertRaisesRegex(BackendCompilerFailed, r"graphs.py:\d+: aten.lgamma.default"):
            self.compile(lambda x: x.lgamma() + 1)(torch.rand(3))

    def test_custom_and_higher_order_ops(self):
        @torch.library.custom_op("test::turn", mutates_args=())
        def turn(x: torch.Tensor) -> torch.Tensor:
            return x.t().contiguous().t()

        # This promises other strides than the op gives.
        turn.register_fake(torch.empty_like)

        def branch(x):
            return torch.cond(x.sum() > 0, torch.sin, torch.cos, (turn(x * 2) + 1,)).flatten() * 3

        self.agree(branch, (torch.rand(3, 4),), (-torch.rand(3, 4),), strict=False)
        self.assertEqual([each["op"] for each in self.list_left()], ["test.turn.default", "cond"])

    def test_other_device(self):
        result = self.compile(lambda x: x + 1, strict=False)(torch.ones(3, device="meta"))
        self.assertTrue(result.is_meta)
        self.assertEqual(self.list_left()[0]["reason"], "there are no kernels for meta")

    def test_tuner_that_fails(self):
        with self.assertLogs("mlir_autotune") as logs:
            self.agree(torch.sin, (torch.randn(3),), strict=False, schedule="/no/such.mlir")
        self.assertIn("/no/such.mlir", logs.output[0])
        self.assertIn("the tuner failed", self.list_left()[0]["reason"])


class Options(Case):
    def test_flags_of_tune(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        flags = {"effort": "quick", "db": folder / "db", "report": folder / "report.html"}
        for _ in range(2):
            torch._dynamo.reset()
            self.agree(torch.tanh, (torch.randn(999),), allow=["fast-math"], verify=True, **flags)
        self.assertEqual([each["from_db"] for each in self.list_kernels()], [False, True])
        self.assertIn("<html", (folder / "report-2.html").read_text())
        json.dumps(self.reports)

    def test_bad_options(self):
        for options, message in (
            ({"efort": "none"}, "Did you mean '--effort"),
            ({"effort": "much"}, "much"),
            ({"emit": "mlir"}, "sets the option 'emit' itself"),
        ):
            torch._dynamo.reset()
            with self.assertRaisesRegex(BackendCompilerFailed, message):
                self.compile(torch.sin, **options, strict=False)(torch.ones(2))


@unittest.skipIf(DEVICE == "cpu", "it needs a GPU")
class Gpu(Case):
    def test_stream_and_captured_graph(self):
        def layers(x, w):
            return ((x @ w).relu() @ w).softmax(-1).cumsum(0)

        compiled, x, w = self.compile(layers), torch.randn(64, 64), torch.randn(64, 64) / 8
        with torch.cuda.stream(stream := torch.cuda.Stream()):
            compiled(x, w)
        stream.synchronize()
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            result = compiled(x, w)
        x.normal_()
        graph.replay()
        assert_close(result, layers(x, w), rtol=1e-4, atol=1e-4)

    def test_replay_with_a_copy(self):
        def step(state, x):
            old = state.clone()
            state += (x @ x).softmax(-1) @ x
            return old

        compiled, x = self.compile(step), torch.randn(32, 32) / 8
        ours, theirs = torch.zeros(2, 32, 32)
        for _ in range(8):
            assert_close(compiled(ours, x), step(theirs, x), rtol=1e-4, atol=1e-4)


unittest.main()

"""Draws the random programs that the cost model is fitted to. None is a case of a benchmark."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch._subclasses import FakeTensorMode
from torch.fx.experimental.proxy_tensor import make_fx
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.nn import functional

from mlir_autotune.importer.decompositions import select_decompositions
from mlir_autotune.plan import make_plan

# Larger programs take longer to measure, and show nothing new.
MAX_ELEMENTS, MAX_MULTIPLIES = 1 << 27, 1 << 36

T = TypeVar("T")
Sample = tuple[Callable[..., Tensor], list[Tensor]]


class TooLargeError(Exception):
    pass


class Dice(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.dtype = self.pick(torch.bfloat16, torch.bfloat16, torch.float32)

    def pick(self, *choices: T) -> T:
        return self.choice(choices)

    def size(self, low: int, high: int) -> int:
        """Log-uniform, and mostly round, as the sizes of real programs are."""
        size = 2 ** self.uniform(math.log2(low), math.log2(high))
        power: int = 2 ** int(math.log2(size))
        unit = min(power, self.pick(power, power, max(power // 4, 8), max(power // 4, 8), 8, 8, 1))
        return round(size / unit) * unit

    def tensor(self, *shape: int, dtype: torch.dtype | None = None) -> Tensor:
        if math.prod(shape) > MAX_ELEMENTS:
            raise TooLargeError
        return torch.empty(shape, dtype=dtype or self.dtype)

    def image(self, channels: int, rank: int) -> Tensor:
        sides = {1: [self.size(64, 8192)], 2: [self.pick(7, 14, 28, 32, 56, 64, 112, 128, 224)]}
        shape = sides.get(rank, [self.size(8, 48)]) * rank
        if self.random() < 0.4:
            return self.tensor(self.size(2, 128), channels, *shape)
        return self.tensor(self.size(2, 128), *shape, channels).movedim(-1, 1)

    def activation(self) -> Callable[[Tensor], Tensor]:
        choices: list[Callable[[Tensor], Tensor]] = [torch.positive, torch.positive, torch.relu]
        choices += [functional.gelu, functional.silu, torch.tanh]
        return self.choice(choices)


def limit(rows: int, columns: int, depth: int) -> None:
    if rows * columns > MAX_ELEMENTS or not 1 << 20 < rows * columns * depth < MAX_MULTIPLIES:
        raise TooLargeError


def draw_linear(dice: Dice, most_rows: int = 1 << 16) -> Sample:
    m, n, k = dice.size(max(most_rows >> 11, 1), most_rows), *(dice.size(32, 16384) for _ in "nk")
    limit(m, n, k)
    x = dice.tensor(k, m).T if dice.random() < 0.12 else dice.tensor(m, k)
    w = dice.tensor(k, n) if dice.random() < 0.35 else dice.tensor(n, k).T
    added = dice.pick([], [dice.tensor(n)], [dice.tensor(n), dice.tensor(m, n)])
    act = dice.activation()
    return lambda x, w, *rest: act(sum(rest, x @ w)), [x, w, *added]


def draw_batched(dice: Dice) -> Sample:
    b, m, n, k = dice.size(2, 512), *(dice.size(16, 2048) for _ in "mnk")
    limit(b * m, n, k)
    w = dice.pick(dice.tensor(b, k, n), dice.tensor(b, n, k).mT)
    return torch.bmm, [dice.tensor(b, m, k), w]


def draw_gated(dice: Dice) -> Sample:
    m, n, k = dice.size(1, 8192), dice.size(512, 16384), dice.size(512, 8192)
    limit(m, 2 * n, k)
    inputs = [dice.tensor(*shape, dtype=torch.bfloat16) for shape in ((m, k), (n, k), (n, k))]
    return lambda x, gate, up: functional.silu(x @ gate.T) * (x @ up.T), inputs


def draw_quantized(dice: Dice) -> Sample:
    m, n, k = dice.size(1, 4096), *(128 * dice.size(4, 96) for _ in "nk")
    limit(m, n, k)
    if dice.random() < 0.5:
        x, scales = (dice.tensor(*shape, dtype=torch.bfloat16) for shape in ((m, k), (n,)))
        w = dice.tensor(n, k, dtype=torch.int8)
        return lambda x, w, scales: x @ w.to(x.dtype).T * scales, [x, w, scales]
    x, w = (dice.tensor(side, k, dtype=torch.float8_e4m3fn) for side in (m, n))
    scale = dice.tensor(1, 1, dtype=torch.float32)
    return lambda x, w, s: torch._scaled_mm(x, w.T, s, s, out_dtype=torch.bfloat16), [x, w, scale]


def draw_convolution(dice: Dice, is_depthwise: bool = False) -> Sample:
    rank, stride = dice.pick(2, 2, 2, 2, 2, 2, 1, 3), dice.pick(1, 1, 2)
    side = dice.pick(3, 3, 5, 7) if is_depthwise else dice.pick(1, 1, 1, 3, 3, 3, 5)
    channels = dice.size(16, 1536) if is_depthwise or dice.random() < 0.9 else 3
    filters, groups = (channels, channels) if is_depthwise else (dice.size(16, 1536), 1)
    transposes = not is_depthwise and dice.random() < 0.12
    x = dice.image(channels, rank)
    pixels = x.numel() // channels * (stride**rank if transposes else 1)
    limit(pixels, filters, channels // groups * side**rank)
    shape = (channels, filters) if transposes else (filters, channels // groups)
    w = dice.tensor(shape[0], *[side] * rank, shape[1]).movedim(-1, 1)
    settings = [stride] * rank, [side // 2] * rank, [1] * rank, transposes, [0] * rank, groups
    act = dice.activation()
    return lambda *given: act(torch.convolution(*given, *settings)), [x, w, dice.tensor(filters)]


def draw_pooling(dice: Dice) -> Sample:
    rank = dice.pick(2, 2, 3)
    pool = getattr(functional, f"{dice.pick('max', 'avg')}_pool{rank}d")
    window, act = dice.pick((2, 2), (3, 2, 1), (3, 1, 1), (4, 4)), dice.activation()
    finish = dice.pick(torch.positive, Tensor.contiguous)
    return lambda x: finish(pool(act(x), *window)), [dice.image(dice.size(8, 512), rank)]


def draw_array(dice: Dice) -> Tensor:
    shape: Callable[[], tuple[int, ...]] = dice.pick(
        lambda: (dice.size(1, 1 << 17), dice.size(32, 1 << 17)),
        lambda: (dice.size(1, 256), dice.size(16, 4096), dice.size(16, 4096)),
    )
    return dice.tensor(*shape())


def draw_reduction(dice: Dice) -> Sample:
    x = dice.image(dice.size(16, 1024), 2) if dice.random() < 0.3 else draw_array(dice)
    dim = dice.pick(1, (2, 3), (2, 3), (0, 2, 3)) if x.dim() == 4 else dice.randrange(x.dim())
    ops: list[Any] = [torch.sum, torch.mean, torch.amax, torch.var, torch.logsumexp]
    if isinstance(dim, int):
        ops += [torch.argmax, torch.softmax, torch.cumsum]
    return partial(dice.choice(ops), dim=dim), [x]


def draw_norm(dice: Dice) -> Sample:
    rows, width = dice.size(1, 1 << 16), dice.size(64, 1 << 15)
    x, weight = dice.tensor(rows, width), dice.tensor(width)
    image = dice.image(8 * dice.size(2, 64), 2)
    samples: list[Sample] = [
        (lambda x, w: functional.layer_norm(x, [width], w, w), [x, weight]),
        (lambda x, y, w: functional.layer_norm(x + y, [width], w), [x, x.clone(), weight]),
        (
            lambda x, w: x * torch.rsqrt(x.float().square().mean(-1, True)).to(x.dtype) * w,
            [x, weight],
        ),
        (partial(dice.pick(torch.softmax, torch.log_softmax), dim=-1), [x]),
        (lambda x: functional.silu(functional.group_norm(x, 8)), [image]),
    ]
    return dice.choice(samples)


def draw_pointwise(dice: Dice) -> Sample:
    x, act = draw_array(dice), dice.activation()
    other = dice.tensor(*(dice.pick(size, size, 1) for size in x.shape))
    finish = dice.pick(
        torch.positive,
        torch.positive,
        lambda y: y.mT.contiguous(),
        lambda y: y.transpose(0, 1).contiguous(),
        lambda y: torch.cat([y, -y], -1),
    )
    return lambda x, y: finish(act(x) * y), [x, other]


def draw_attention(dice: Dice) -> Sample:
    batch, heads, keys = dice.size(1, 64), dice.pick(4, 8, 12, 16, 32), dice.size(64, 8192)
    queries, width = dice.pick(keys, keys, keys, 1), dice.pick(32, 64, 64, 128, 128)
    limit(batch * heads * queries // 4 + 1, width, 8 * keys)
    inputs = [
        dice.tensor(batch, length, heads, width, dtype=torch.bfloat16).transpose(1, 2)
        for length in (queries, keys, keys)
    ]
    is_causal = queries > 1 and dice.random() < 0.5
    return partial(functional.scaled_dot_product_attention, is_causal=is_causal), inputs


# Each with the number of its programs in a batch.
FAMILIES: dict[Callable[[Dice], Sample], int] = {
    draw_linear: 7,
    partial(draw_linear, most_rows=64): 2,
    draw_batched: 1,
    draw_gated: 1,
    draw_quantized: 1,
    draw_convolution: 6,
    partial(draw_convolution, is_depthwise=True): 3,
    draw_pooling: 2,
    draw_reduction: 4,
    draw_norm: 3,
    draw_pointwise: 2,
    draw_attention: 1,
}


def write_program(draw: Callable[[Dice], Sample], seed: str) -> str:
    """Draws again until the program is of a size to measure."""
    dice = Dice(seed)
    with FakeTensorMode():
        try:
            function, inputs = draw(dice)
        except TooLargeError:
            return write_program(draw, seed + "+")
        module = make_fx(lambda *x: [function(*x)], select_decompositions())(*inputs)
        return make_plan(module, ShapeEnv(), weights=()).mlir


def write_batch(number: int) -> str:
    """A module with programs of every family."""
    draws = [draw for draw, count in FAMILIES.items() for _ in range(count)]
    return "".join(
        write_program(draw, f"{number}.{index}").replace("@graph_", f"@sample_{index}_")
        for index, draw in enumerate(draws)
    )

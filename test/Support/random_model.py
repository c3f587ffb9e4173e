"""Makes a seeded random program of 3 to 30 ops, from the layers that models have."""

import math
import random

import numpy as np
from model_graph import ROUNDOFF, WIDTH, Graph, Tensor

MIN_OPS, MAX_OPS = 3, 30
SMALL_SIZES = [1, 2, 3, 5, 8, 13, 16, 17, 24, 32, 33, 40, 64]
LARGE_SIZES = [24, 64, 65, 96, 128, 200, 256, 384, 509, 512, 768, 1000, 1024]


class RandomModel(Graph):
    def __init__(self, seed, is_large, is_dynamic=False):
        chooser = random.Random(-seed)
        sizes = range(2, 2048) if is_dynamic else []
        super().__init__(seed, frozenset(size for size in sizes if chooser.random() < 0.4))
        self.rng = random.Random(seed)
        self.is_large = is_large
        self.max_elements = 3 << 20 if is_large else 1 << 13
        self.seen = []

    def size(self, others=1):
        """A size that keeps a tensor with `others` elements beside it within the limit."""
        sizes = LARGE_SIZES if self.is_large else SMALL_SIZES
        return self.rng.choice([n for n in sizes if n * others <= self.max_elements] or [1])

    def as_rank(self, x, rank):
        """Reshapes, with the prime factors of the size dealt out at random."""
        if len(x.shape) == rank:
            return x
        shape, rest = [1] * rank, math.prod(x.shape)
        for prime in range(2, rest + 1):
            while rest % prime == 0:
                rest //= prime
                shape[min(self.rng.sample(range(rank), min(rank, 2)), key=shape.__getitem__)] *= (
                    prime
                )
            if rest == 1:
                break
        return self.reshape(x, shape)

    def trim(self, x, growth=1):
        """Halves the longest sides of a large tensor that would grow past what NumPy can bear."""
        shape = list(x.shape)
        while self.is_large and math.prod(shape) * growth > 2 * self.max_elements:
            shape[shape.index(max(shape))] //= 2
        if tuple(shape) == x.shape:
            return x
        return self.slice(x, [0] * len(shape), [1] * len(shape), dict(enumerate(shape)))

    def sum_type(self, x):
        return "f32" if WIDTH[x.element] == 16 and self.rng.random() < 0.6 else x.element

    def mean(self, x, dims):
        total = self.reduce("arith.addf", x, dims, keeps_dims=True)
        return self.apply("arith.divf", total, math.prod(x.shape[dim] for dim in dims))

    def widen_for_sum(self, x):
        """A long sum would overflow an f16."""
        return self.cast(x, "f32" if x.element == "f16" else self.sum_type(x))

    def activation(self, x):
        apply = self.apply
        smooth = "math.tanh" if self.is_large else self.rng.choice(["math.erf", "math.tanh"])
        return self.rng.choice(
            [
                lambda: apply("arith.maximumf", x, 0),
                lambda: apply(self.rng.choice([smooth, "math.sin", "math.absf", "arith.negf"]), x),
                lambda: apply("arith.mulf", x, apply("arith.addf", apply(smooth, x), 1)),
                lambda: apply("math.exp", apply("arith.minimumf", x, 2)),
                lambda: apply(
                    self.rng.choice(["math.sqrt", "math.rsqrt", "math.log"]),
                    apply("arith.addf", apply("math.absf", x), 0.25),
                ),
            ]
        )()

    def binary(self, x):
        op = self.rng.choice(["addf", "addf", "subf", "mulf", "divf", "maximumf"])
        twins = [each for each in self.seen if (each.type, each.shape) == (x.type, x.shape)]
        if op != "divf" and self.rng.random() < 0.4:
            return self.apply(f"arith.{op}", x, self.rng.choice(twins))
        shape = [self.rng.choice([1, size, size]) for size in x.shape]
        other = self.argument(shape[self.rng.randint(0, len(shape)) :], x.element, 1, op == "divf")
        return self.apply(f"arith.{op}", x, other)

    def convert(self, x):
        return self.cast(x, self.rng.choice(["f16", "bf16", "f32"]))

    def move(self, x):
        rng, rank = self.rng, len(x.shape)
        can_grow = math.prod(size + 2 for size in x.shape) * 2 <= self.max_elements
        kind = rng.choice(["transpose", "reshape", "slice", "crop"] + ["pad", "concat"] * can_grow)
        if kind == "reshape" or rank == 0:
            return self.as_rank(x, rng.randint(1, 4))
        if kind == "transpose":
            return self.transpose(x, rng.sample(range(rank), rank))
        if kind == "slice":
            offsets = [rng.randint(0, size // 4) for size in x.shape]
            return self.slice(x, offsets, rng.choices([1, 1, 1, 2], k=rank))
        if kind == "crop":
            return self.crop(x, [rng.randint(0, size // 3) for size in x.shape])
        if kind == "pad":
            return self.pad(x, rng.choices([0, 1], k=rank))
        return self.concat(x, self.argument(x.shape, x.element), rng.randrange(rank))

    def append(self, x):
        rng, x = self.rng, self.as_rank(x, max(len(x.shape), 1))
        dim = rng.randrange(len(x.shape))
        offset, room = (rng.randint(0, x.shape[dim]) for _ in range(2))
        return self.update(x, dim, offset, room, rng.choice(["number", "index", "array"]))

    def reduction(self, x):
        x = self.widen_for_sum(self.as_rank(x, max(len(x.shape), 2)))
        dims = sorted(self.rng.sample(range(len(x.shape)), self.rng.randint(1, len(x.shape) - 1)))
        if self.rng.random() < 0.5:
            statistic = self.mean(x, dims)
        else:
            statistic = self.reduce("arith.maximumf", x, dims, keeps_dims=True)
        return self.apply("arith.subf", x, statistic) if self.rng.random() < 0.6 else statistic

    def irregular(self, x):
        rng, x = self.rng, self.as_rank(x, max(len(x.shape), 1))
        dim, op = rng.randrange(len(x.shape)), rng.choice(["arith.addf", "arith.maximumf"])
        kind = rng.choice(["scan", "sort", "scatter", "argmax"])
        if kind == "scan":
            sums = self.scan(op, self.widen_for_sum(x), dim)
            return self.apply("arith.mulf", sums, x.shape[dim] ** -0.5)
        if kind == "sort":
            count = rng.choice([x.shape[dim], rng.randint(1, min(x.shape[dim], 8))])
            return self.sort(x, dim, count, rng.random() < 0.5)
        if kind == "scatter":
            return self.scatter(op, x, self.size(math.prod(x.shape[1:])))
        return self.argmax(x)

    def linear(self, x):
        x = self.as_rank(x, self.rng.choice([2, 2, 3]))
        *batch, rows, depth = x.shape
        shape = [*batch, depth, self.size(math.prod(batch) * max(rows, depth))]
        if self.rng.random() < 0.5:
            weight = self.argument(shape, x.element, depth**-0.5)
        else:
            order = [*range(len(batch)), len(batch) + 1, len(batch)]
            stored = self.argument([shape[dim] for dim in order], x.element, depth**-0.5)
            weight = self.transpose(stored, order)
        return self.cast(self.matmul(x, weight, self.sum_type(x)), x.element)

    def softmax(self, x, dim=None):
        x = self.as_rank(x, max(len(x.shape), 1))
        dims = [self.rng.randrange(len(x.shape)) if dim is None else dim]
        largest = self.reduce("arith.maximumf", x, dims, keeps_dims=True)
        powers = self.apply("math.exp", self.apply("arith.subf", x, largest))
        total = self.reduce("arith.addf", powers, dims, keeps_dims=True)
        return self.apply("arith.divf", powers, total)

    def norm(self, x):
        element = x.element
        x = self.widen_for_sum(self.as_rank(x, max(len(x.shape), 1)))
        dims = range(len(x.shape))[-self.rng.choice([1, 1, 2]) :]
        if self.rng.random() < 0.5:
            x = self.apply("arith.subf", x, self.mean(x, dims))
        variance = self.mean(self.apply("arith.mulf", x, x), dims)
        factor = self.apply("math.rsqrt", self.apply("arith.addf", variance, 0.01))
        return self.cast(self.apply("arith.mulf", x, factor), element)

    def attention(self, x):
        rng = self.rng
        q = self.as_rank(x, 3)
        q = self.trim(q, max(128 / q.shape[2], 16 / q.shape[1], 1))
        q = self.cast(q, rng.choice(["f16", "bf16"])) if rng.random() < 0.8 else q
        batch, queries, head = q.shape
        keys = max(self.size(batch * max(queries, head)), 16)
        k = self.argument([batch, head, keys], q.element, head**-0.5)
        v = self.argument([batch, keys, rng.choice([8, 16, 40, 64, 128])], q.element)
        wide = self.sum_type(q)
        scores = self.matmul(q, k, wide)
        mask = rng.choice(["none", "bias", "causal", "window"])
        if mask == "bias":
            scores = self.apply("arith.addf", scores, self.argument([queries, keys], wide))
        elif mask != "none":
            window = max(queries - keys, 0) + rng.randint(1, keys)
            scores = self.hide(scores, queries if mask == "causal" else window)
        weights = self.softmax(scores, dim=2)
        if rng.random() < 0.5:
            weights = self.cast(weights, q.element)
        else:
            # A fused kernel rounds them all the same.
            weights.runs = self.err(weights.runs, 3 * ROUNDOFF[q.element] * weights.runs)
        return self.cast(self.matmul(weights, v, wide), q.element)

    def convolution(self, x):
        rng = self.rng
        x = self.as_rank(x, 4)
        side, stride = rng.choice([1, 3, 3]), rng.choice([1, 1, 2])
        layout = rng.choice(["nhwc_hwcf", "nchw_fchw", "nhwc_hwc"])
        image, kernel = layout.split("_")
        if rng.random() < 0.25 and 9 * math.prod(x.shape) <= 2 * self.max_elements:
            # A transposed convolution.
            side, stride, apart = rng.randint(2, 4), 1, rng.choice([2, 2, 3])
            strides = [apart if dim in "hw" else 1 for dim in image]
            offsets = [rng.randint(0, side - 1) * (dim in "hw") for dim in image]
            shape = [
                at + (size - 1) * by + (side if by > 1 else 1)
                for at, size, by in zip(offsets, x.shape, strides, strict=True)
            ]
            x = self.spread(x, offsets, strides, shape)
        elif side > 1:
            x = self.pad(x, [int(dim in "hw") for dim in image])
        sizes = dict(zip(image, x.shape, strict=True))
        filters = min(self.size(math.prod(x.shape) // sizes["c"]), 128)
        sizes |= {"h": side, "w": side, "f": filters}
        length = side * side * (sizes["c"] if "f" in kernel else 1)
        weight = self.argument([sizes[dim] for dim in kernel], x.element, length**-0.5)
        result = image.replace("c", "f") if "f" in kernel else image

        def multiply(images, weights):
            axes = [image.index(dim) + 1 for dim in "hw"]
            windows = np.lib.stride_tricks.sliding_window_view(images, (side, side), axes)
            windows = windows[:, *(slice(None, None, stride if d in "hw" else 1) for d in image)]
            taps = kernel.replace("h", "y").replace("w", "x")
            return np.einsum(f"r{image}yx,{taps}->r{result}", windows, weights[0], optimize=True)

        op = f"linalg.{'' if 'f' in kernel else 'depthwise_'}conv_2d_{layout}"
        op += f" {{strides = dense<{stride}> : vector<2xi64>}}"
        y = self.contract(op, x, weight, self.sum_type(x), multiply, length)
        y = self.cast(y, x.element) if rng.random() < 0.7 else y
        if rng.random() < 0.3:
            return y
        shape = [size if dim in "fc" else 1 for dim, size in zip(result, y.shape, strict=True)]
        mean, shift = (self.argument(shape, y.element) for _ in range(2))
        deviation = self.apply("math.sqrt", self.argument(shape, y.element, 0.1, is_positive=True))
        y = self.apply("arith.divf", self.apply("arith.subf", y, mean), deviation)
        return self.apply("arith.maximumf", self.apply("arith.addf", y, shift), 0)

    def jump(self, x):
        """A result that a last place can change wholly. Only the product's own checks judge it."""
        body = self.rng.choice(
            [
                f"%t = arith.cmpf ogt, %x0, {self.constant(0.25, x.element)} : {x.element} "
                "%y = arith.extui %t : i1 to i32",
                f"%t = arith.mulf %x0, {self.constant(8, x.element)} : {x.element} "
                f"%y = arith.fptosi %t : {x.element} to i32",
            ]
        )
        return Tensor(self.line(self.generic([x], "i32", body)), "i32", x.runs, self.hidden)

    def build(self):
        """Returns the results. The first is for NumPy to judge."""
        rng = self.rng
        shape = []
        for _ in range(rng.randint(2, 4)):
            shape.append(self.size(math.prod(shape)))
        x = self.argument(shape, rng.choice(["f16", "bf16", "bf16", "f32", "f32", "f64"]))
        # Each layer has its weight in the choice, and the most ops that it adds.
        layers = [(self.activation, 4, 3), (self.binary, 4, 1), (self.convert, 1, 2)]
        layers += [(self.move, 3, 1), (self.reduction, 2, 6), (self.linear, 4, 4)]
        layers += [(self.softmax, 1, 8), (self.norm, 2, 15), (self.attention, 4, 15)]
        layers += [(self.convolution, 4, 9), (self.irregular, 4, 3)]
        layers += [(self.append, 1, 2)] if self.hidden else []
        wanted = rng.randint(MIN_OPS, MAX_OPS - 1)
        while self.op_count < wanted:
            fitting = [each for each in layers if self.op_count + each[2] < MAX_OPS]
            self.seen.append(x)
            x = rng.choices(fitting, [each[1] for each in fitting])[0][0](self.trim(x))
        if self.hidden and rng.random() < 0.4:
            return [self.append(x)]
        return [x, *self.positions] + ([self.jump(x)] if rng.random() < 0.2 else [])

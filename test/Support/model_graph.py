"""Builds a function of linalg ops, and computes its values with NumPy as it goes.

Each tensor holds several runs along a first axis. Run 0 rounds as the program says. The others err
at random in every op, about as much as a right kernel may, so their spread is the tolerance.
"""

import math
from dataclasses import dataclass

import numpy as np

RUNS = 7
ROUNDOFF = {"f16": 2.0**-11, "bf16": 2.0**-8, "f32": 2.0**-24, "f64": 2.0**-53}
WIDTH = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
STORAGE = {"f16": np.float16, "bf16": np.float32, "f32": np.float32, "f64": np.float64}
SCALAR_OPS = {
    "arith.addf": np.add,
    "arith.subf": np.subtract,
    "arith.mulf": np.multiply,
    "arith.divf": np.divide,
    "arith.maximumf": np.maximum,
    "arith.minimumf": np.minimum,
    "arith.negf": np.negative,
    "math.absf": np.abs,
    "math.sqrt": np.sqrt,
    "math.rsqrt": lambda x: 1 / np.sqrt(x),
    "math.exp": np.exp,
    "math.log": np.log,
    "math.tanh": np.tanh,
    "math.sin": np.sin,
    "math.erf": np.vectorize(math.erf),
}


def round_to(values, element):
    rounded = np.asarray(values).astype(STORAGE[element])
    if element == "bf16":
        bits = rounded.view(np.uint32)
        rounded = ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).astype("u4").view(np.float32)
    return rounded.astype(np.float64)


def spell_type(shape, element, hidden=()):
    """`hidden` holds the sizes that are spelled as dynamic."""
    return (
        "tensor<"
        + "".join("?x" if size in hidden else f"{size}x" for size in shape)
        + element
        + ">"
    )


def spell_number(number, element):
    if number == -math.inf:
        return {"f16": "0xFC00", "bf16": "0xFF80", "f32": "0xFF800000"}.get(
            element, "0xFFF" + "0" * 13
        )
    return f"{float(round_to(number, element)):.17e}"


@dataclass
class Tensor:
    name: str
    element: str
    runs: np.ndarray
    hidden: frozenset = frozenset()

    @property
    def shape(self):
        return self.runs.shape[1:]

    @property
    def type(self):
        return spell_type(self.shape, self.element, self.hidden)

    def find_mismatch(self, got):
        """Describes the elements of `got` that lie far outside the runs, if there are any."""
        expected = self.runs[0]
        spread = np.abs(self.runs - expected).max(axis=0)
        allowed = 8 * spread + 2 * np.quantile(spread, 0.9)
        wrong = ~(np.abs(got - expected) <= allowed)
        if not wrong.any():
            return None
        first = tuple(np.argwhere(wrong)[0])
        return (
            f"{wrong.sum()} of {wrong.size} elements differ from NumPy's; {first} is "
            f"{got[first]}, expected {expected[first]} within {allowed[first]}"
        )


class Graph:
    """Every dimension whose size is in `hidden` is dynamic."""

    def __init__(self, seed, hidden=frozenset()):
        self.noise = np.random.default_rng(seed)
        self.arguments, self.lines, self.op_count = [], [], 0
        self.hidden, self.tensors = hidden, []
        # The dynamic sizes that no tensor has are index arguments, after the others.
        self.given_sizes = []
        # For each tensor that updates a writable argument, that argument.
        self.updated = {}
        # The second results of the argmaxes.
        self.positions = []

    def spell_type(self, shape, element):
        return spell_type(shape, element, self.hidden)

    def spell_size(self, size):
        if size not in self.hidden:
            return str(size)
        for each in self.tensors:
            if size in each.shape:
                dim = self.line(f"arith.constant {each.shape.index(size)} : index")
                return self.line(f"tensor.dim {each.name}, {dim} : {each.type}")
        if size not in self.given_sizes:
            self.given_sizes.append(size)
        return f"%n{size}"

    def line(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def define(self, text, element, runs):
        self.op_count += 1
        self.tensors.append(Tensor(self.line(text), element, runs, self.hidden))
        return self.tensors[-1]

    def err(self, runs, size):
        """Moves all runs but the first by up to `size`."""
        moved = np.array(np.broadcast_to(runs, (RUNS, *runs.shape[1:])))
        size = np.where(np.isfinite(moved), size, 0)[1:]
        moved[1:] += size * (2 * self.noise.random(size.shape, np.float32) - 1)
        return moved

    def round(self, runs, element):
        """Below 2^-14, an f16 has fewer digits."""
        size = np.maximum(np.abs(runs), 2.0**-14 if element == "f16" else 0)
        return round_to(self.err(runs, 3 * ROUNDOFF[element] * size), element)

    def round_sum(self, sums, squares, length, element):
        """`squares` is the sum of the squares of the terms."""
        roundoff = min(ROUNDOFF[element], ROUNDOFF["f32"])
        size = 2 * roundoff * math.sqrt(length) * (np.abs(sums) + np.sqrt(squares))
        return self.round(self.err(sums, size), element)

    def argument(self, shape, element, scale=1.0, is_positive=False):
        values = self.noise.standard_normal(shape)
        values = round_to(scale * (np.abs(values) + 0.5 if is_positive else values), element)
        self.arguments.append(
            Tensor(f"%a{len(self.arguments)}", element, values[None], self.hidden)
        )
        self.tensors.append(self.arguments[-1])
        return self.arguments[-1]

    def constant(self, number, element):
        return self.line(f"arith.constant {spell_number(number, element)} : {element}")

    def output(self, shape, element, fill=None):
        """Returns the `outs` of an op and its result type."""
        kind = self.spell_type(shape, element)
        sizes = ", ".join(self.spell_size(size) for size in shape if size in self.hidden)
        name = self.line(f"tensor.empty({sizes}) : {kind}")
        if fill is not None:
            value = self.constant(fill, element)
            name = self.line(
                f"linalg.fill ins({value} : {element}) outs({name} : {kind}) -> {kind}"
            )
        return f"outs({name} : {kind})", kind

    @staticmethod
    def inputs(*tensors):
        names, types = (", ".join(getattr(t, part) for t in tensors) for part in ("name", "type"))
        return f"ins({names} : {types})"

    def generic(self, tensors, element, body):
        """Spells a pointwise op that broadcasts as NumPy does. `body` defines `%y` from `%x0`..."""
        shape = np.broadcast_shapes(*(each.shape for each in tensors))
        dims = [f"d{dim}" for dim in range(len(shape))]

        def spell_map(own):
            pairs = zip(own[::-1], shape[::-1], dims[::-1], strict=False)
            indices = [dim if size == whole else "0" for size, whole, dim in pairs][::-1]
            return f"affine_map<({', '.join(dims)}) -> ({', '.join(indices)})>"

        maps = ", ".join(spell_map(own) for own in [*(each.shape for each in tensors), shape])
        kinds = ", ".join(['"parallel"'] * len(shape))
        outs, kind = self.output(shape, element)
        block = "".join(f"%x{index}: {each.element}, " for index, each in enumerate(tensors))
        return (
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
            f"{self.inputs(*tensors)} {outs} {{ ^bb0({block}%out: {element}): {body} "
            f"linalg.yield %y : {element} }} -> {kind}"
        )

    def apply(self, op, *operands):
        """A scalar op on tensors and numbers."""
        tensors = [each for each in operands if isinstance(each, Tensor)]
        element, rank = tensors[0].element, max(len(each.shape) for each in tensors)
        names, values, count = [], [], 0
        for each in operands:
            if isinstance(each, Tensor):
                names.append(f"%x{count}")
                values.append(each.runs.reshape(-1, *[1] * (rank - len(each.shape)), *each.shape))
                count += 1
            else:
                names.append(self.constant(each, element))
                values.append(round_to(each, element))
        text = self.generic(tensors, element, f"%y = {op} {', '.join(names)} : {element}")
        return self.define(text, element, self.round(SCALAR_OPS[op](*values), element))

    def cast(self, x, element):
        if element == x.element:
            return x
        if WIDTH[element] == WIDTH[x.element]:
            return self.cast(self.cast(x, "f32"), element)
        widens = WIDTH[element] > WIDTH[x.element]
        body = f"%y = arith.{'extf' if widens else 'truncf'} %x0 : {x.element} to {element}"
        runs = x.runs if widens else self.round(x.runs, element)
        return self.define(self.generic([x], element, body), element, runs)

    def hide(self, x, reach):
        """Masks all but the last `reach` columns up to the diagonal with minus infinity."""
        rank = len(x.shape)
        body = (
            f"%i = linalg.index {rank - 2} : index %j = linalg.index {rank - 1} : index "
            f"%lag = arith.subi %i, %j : index %reach = arith.constant {reach} : index "
            "%is_seen = arith.cmpi ult, %lag, %reach : index "
            f"%y = arith.select %is_seen, %x0, {self.constant(-math.inf, x.element)} : {x.element}"
        )
        lag = np.arange(x.shape[-2])[:, None] - np.arange(x.shape[-1])
        runs = np.where((lag >= 0) & (lag < reach), x.runs, -np.inf)
        return self.define(self.generic([x], x.element, body), x.element, runs)

    def reduce(self, op, x, dims, keeps_dims=False):
        axes = tuple(dim + 1 for dim in dims)
        if op == "arith.addf":
            length = math.prod(x.shape[dim] for dim in dims)
            runs = self.round_sum(x.runs.sum(axes), (x.runs**2).sum(axes), length, x.element)
        else:
            runs = x.runs.max(axes)
        outs, _ = self.output(runs.shape[1:], x.element, 0 if op == "arith.addf" else -math.inf)
        text = f"linalg.reduce {{ {op} }} {self.inputs(x)} {outs} dimensions = {list(dims)}"
        result = self.define(text, x.element, runs)
        kept = [1 if dim in dims else size for dim, size in enumerate(x.shape)]
        return self.reshape(result, kept) if keeps_dims else result

    def contract(self, op, x, y, element, multiply, length):
        """A named op that sums `length` products, as `multiply` does on arrays of runs."""
        sums = multiply(x.runs, y.runs)
        runs = self.round_sum(sums, multiply(x.runs[:1] ** 2, y.runs[:1] ** 2), length, element)
        outs, kind = self.output(runs.shape[1:], element, 0)
        return self.define(f"{op} {self.inputs(x, y)} {outs} -> {kind}", element, runs)

    def matmul(self, x, y, element):
        op = "linalg.matmul" if len(x.shape) == 2 else "linalg.batch_matmul"
        return self.contract(op, x, y, element, np.matmul, x.shape[-1])

    def transpose(self, x, order):
        runs = x.runs.transpose(0, *(dim + 1 for dim in order))
        outs, _ = self.output(runs.shape[1:], x.element)
        text = f"linalg.transpose {self.inputs(x)} {outs} permutation = {list(order)}"
        return self.define(text, x.element, runs)

    def reshape(self, x, shape):
        if tuple(shape) == x.shape:
            return x
        sizes = f"tensor<{len(shape)}xindex>"
        values = [
            self.spell_size(size)
            if size in self.hidden
            else self.line(f"arith.constant {size} : index")
            for size in shape
        ]
        given = self.line(f"tensor.from_elements {', '.join(values)} : {sizes}")
        text = f"tensor.reshape {x.name}({given}) : ({x.type}, {sizes}) -> "
        return self.define(
            text + self.spell_type(shape, x.element), x.element, x.runs.reshape(-1, *shape)
        )

    def slice(self, x, offsets, strides, ends=None):
        ends = [(ends or {}).get(dim) for dim in range(len(offsets))]
        runs = x.runs[:, *map(slice, offsets, ends, strides)]
        sizes = ", ".join(map(self.spell_size, runs.shape[1:]))
        text = f"tensor.extract_slice {x.name}{offsets} [{sizes}] {strides} : {x.type}"
        return self.define(
            f"{text} to {self.spell_type(runs.shape[1:], x.element)}", x.element, runs
        )

    def update(self, x, dim, offset, room, source):
        """Writes into a new writable argument, at an offset from a number, an index or an array."""
        shape = [size + (offset + room) * (each == dim) for each, size in enumerate(x.shape)]
        cache, position = self.argument(shape, x.element), str(offset)
        if source == "index":
            self.given_sizes += [] if offset in self.given_sizes else [offset]
            position = f"%n{offset}"
        elif source == "array":
            array = Tensor(f"%a{len(self.arguments)}", "i32", np.array([offset]))
            self.arguments.append(array)
            narrow = self.line(f"tensor.extract {array.name}[] : {array.type}")
            position = self.line(f"arith.index_cast {narrow} : i32 to index")
        runs = np.array(np.broadcast_to(cache.runs, (len(x.runs), *shape)))
        runs[:, *[slice(None)] * dim, offset : offset + x.shape[dim]] = x.runs
        offsets = ", ".join(position if each == dim else "0" for each in range(len(shape)))
        sizes = ", ".join(map(self.spell_size, x.shape))
        text = f"tensor.insert_slice {x.name} into {cache.name}[{offsets}] [{sizes}]"
        result = self.define(
            f"{text} {[1] * len(shape)} : {x.type} into {cache.type}", x.element, runs
        )
        self.updated[result.name] = cache
        return result

    def pad(self, x, widths):
        runs = np.pad(x.runs, [(0, 0), *((width, width) for width in widths)])
        block = ", ".join(f"%i{dim}: index" for dim in range(len(widths)))
        body = f"^bb0({block}): tensor.yield {self.constant(0, x.element)} : {x.element}"
        return self.define_padded(
            f"tensor.pad {x.name} low{widths} high{widths} {{ {body} }}", x, runs
        )

    def define_padded(self, op, x, runs):
        # A pad's dimension is dynamic just if its source's is.
        pairs = zip(x.shape, runs.shape[1:], strict=True)
        own = spell_type(["?" if old in self.hidden else new for old, new in pairs], x.element)
        padded = self.line(f"{op} : {x.type} to {own}")
        text = f"tensor.cast {padded} : {own} to {self.spell_type(runs.shape[1:], x.element)}"
        return self.define(text, x.element, runs)

    def crop(self, x, widths):
        """A negative pad on the low side of each dimension."""
        runs = x.runs[:, *(slice(width, None) for width in widths)]
        block = ", ".join(f"%i{dim}: index" for dim in range(len(widths)))
        body = f"^bb0({block}): tensor.yield {self.constant(0, x.element)} : {x.element}"
        sides = f"low{[-width for width in widths]} high{[0] * len(widths)}"
        return self.define_padded(f"tensor.pad {x.name} {sides} {{ {body} }}", x, runs)

    def spread(self, x, offsets, strides, shape):
        """Writes into zeros, with strides."""
        runs = np.zeros((len(x.runs), *shape))
        steps = zip(offsets, x.shape, strides, strict=True)
        runs[:, *(slice(at, at + (size - 1) * by + 1, by) for at, size, by in steps)] = x.runs
        outs, kind = self.output(shape, x.element, 0)
        zeros, sizes = outs[len("outs(") :].split()[0], ", ".join(map(self.spell_size, x.shape))
        text = f"tensor.insert_slice {x.name} into {zeros}{offsets} [{sizes}] {strides}"
        return self.define(f"{text} : {x.type} into {kind}", x.element, runs)

    @staticmethod
    def combiner(op, element):
        return (
            f"{{ ^bb0(%x0: {element}, %x1: {element}): %y = {op} %x0, %x1 : {element} "
            f"autotune.yield %y : {element} }}"
        )

    def scan(self, op, x, dim):
        runs = SCALAR_OPS[op].accumulate(x.runs, dim + 1)
        if op == "arith.addf":
            runs = self.round_sum(runs, (x.runs**2).cumsum(dim + 1), x.shape[dim], x.element)
        text = f"autotune.scan {x.name} dimension({dim}) : {x.type} {self.combiner(op, x.element)}"
        return self.define(text, x.element, runs)

    def sort(self, x, dim, count, is_descending):
        """Gives the first `count` keys, as a front end does: by a slice of all of them."""
        sign = -1 if is_descending else 1
        text = f"autotune.sort {'descending ' * is_descending}{x.name} dimension({dim}) : {x.type}"
        name = f"%sorted{len(self.lines)}"
        self.lines.append(f"{name}:2 = {text} -> {x.type}, {self.spell_type(x.shape, 'i32')}")
        keys = Tensor(f"{name}#0", x.element, sign * np.sort(sign * x.runs, dim + 1), self.hidden)
        return self.slice(keys, [0] * len(x.shape), [1] * len(x.shape), {dim: count})

    def scatter(self, op, x, rows):
        """Combines the rows of `x` into a new argument, at indices that may be out of range."""
        table = self.argument([rows, *x.shape[1:]], x.element)
        targets = self.noise.integers(-1, rows + 1, x.shape[0])
        indices = Tensor(f"%a{len(self.arguments)}", "i32", targets[None], self.hidden)
        self.arguments.append(indices)
        runs = np.array(np.broadcast_to(table.runs, (RUNS, *table.shape)))
        for row, target in enumerate(targets):
            if 0 <= target < rows:
                combined = SCALAR_OPS[op](runs[:, target], x.runs[:, row])
                runs[:, target] = self.round(combined, x.element)
        text = f"autotune.scatter {x.name} into {table.name}[{indices.name}] dimensions [0]"
        types = f"{x.type} into {table.type}[{indices.type}]"
        return self.define(f"{text} : {types} {self.combiner(op, x.element)}", x.element, runs)

    def argmax(self, x):
        """Returns the greatest of each row. Its position is a second result of the op."""
        rank, shape = len(x.shape), x.shape[:-1]
        dims = ", ".join(f"d{dim}" for dim in range(rank))
        maps = [
            f"affine_map<({dims}) -> ({each})>" for each in (dims, *[dims.rpartition(",")[0]] * 2)
        ]
        kinds = ", ".join(['"parallel"'] * (rank - 1) + ['"reduction"'])
        (best, kind), (at, wide) = (
            self.output(shape, each, fill) for each, fill in ((x.element, -math.inf), ("f64", 0))
        )
        outs = ", ".join(each[len("outs(") :].split()[0] for each in (best, at))
        name = f"%best{len(self.lines)}"
        self.lines.append(
            f"{name}:2 = linalg.generic {{indexing_maps = [{', '.join(maps)}], "
            f"iterator_types = [{kinds}]}} {self.inputs(x)} outs({outs} : {kind}, {wide}) {{ "
            f"^bb0(%x0: {x.element}, %max: {x.element}, %at: f64): "
            f"%j = linalg.index {rank - 1} : index %i = arith.index_cast %j : index to i32 "
            f"%n = arith.sitofp %i : i32 to f64 %more = arith.cmpf ogt, %x0, %max : {x.element} "
            f"%y = arith.select %more, %x0, %max : {x.element} "
            f"%where = arith.select %more, %n, %at : f64 "
            f"linalg.yield %y, %where : {x.element}, f64 }} -> ({kind}, {wide})"
        )
        self.op_count += 1
        self.positions.append(Tensor(f"{name}#1", "f64", x.runs.argmax(-1), self.hidden))
        return Tensor(f"{name}#0", x.element, x.runs.max(-1), self.hidden)

    def concat(self, x, y, dim):
        pieces = [np.broadcast_to(each.runs, (RUNS, *each.shape)) for each in (x, y)]
        runs = np.concatenate(pieces, dim + 1)
        text = f"tensor.concat dim({dim}) {x.name}, {y.name} : ({x.type}, {y.type}) -> "
        return self.define(text + self.spell_type(runs.shape[1:], x.element), x.element, runs)

    def spell(self, name, results):
        marks = {each.name: " {bufferization.writable = true}" for each in self.updated.values()}
        arguments = ", ".join(
            [f"{each.name}: {each.type}{marks.get(each.name, '')}" for each in self.arguments]
            + [f"%n{size}: index" for size in self.given_sizes]
        )
        types = ", ".join(each.type for each in results)
        ending = f"return {', '.join(each.name for each in results)} : {types}"
        body = "".join(f"  {line}\n" for line in [*self.lines, ending])
        return f"func.func @{name}({arguments}) -> ({types}) {{\n{body}}}\n"

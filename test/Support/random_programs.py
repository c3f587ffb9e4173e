"""Prints random programs of linalg and tensor ops: random_programs.py SEED COUNT [--no-empty]"""

import random
import sys

TYPES = ["i1", "i8", "i32", "i64", "f16", "bf16", "f32", "f64"]
SIZES = [1, 1, 2, 3, 4, 5, 7, 8, 12, 13]
SMALLEST = int("--no-empty" in sys.argv)
FLOAT_OPS = ["addf", "mulf", "subf", "maximumf"]
INTEGER_OPS = ["addi", "muli", "subi", "maxsi", "xori"]


def tensor(shape, element):
    return "tensor<" + "".join(f"{size}x" for size in shape) + element + ">"


class Program:
    def __init__(self, rng):
        self.rng = rng
        self.element = rng.choice(TYPES)
        self.ops = FLOAT_OPS if "f" in self.element else INTEGER_OPS
        self.arguments, self.lines = [], []

    def argument(self, shape):
        self.arguments.append(f"%a{len(self.arguments)}: {tensor(shape, self.element)}")
        return f"%a{len(self.arguments) - 1}"

    def index(self, loop, extents):
        """Returns an index expression of `loop`, and the size of what it indexes."""
        size, other = extents[loop], self.rng.randrange(len(extents))
        choices = [(f"d{loop}", size)] * 6
        if 0 not in extents:
            choices += [
                ("0", 1),
                (f"d{loop} * 2 + 1", 2 * size + 1),
                (f"d{loop} floordiv 2", (size + 1) // 2),
                (f"{size - 1} - d{loop}", size),
                (f"d{loop} + d{other}", size + extents[other] - 1),
            ]
        return self.rng.choice(choices)

    def generic(self, source=None):
        """Adds an op, which reads `source` (a value and its shape) if there is one."""
        rng = self.rng
        extents = list(source[1]) if source else []
        extents += rng.choices(
            SIZES + [SMALLEST] * (rng.random() < 0.3), k=rng.randint(0, 4 - len(extents))
        )
        loops = list(range(len(extents)))
        # The first operand gives every loop its extent.
        first = rng.sample(loops, len(loops))
        operands = [(None, [(f"d{loop}", extents[loop]) for loop in first])]
        if source:
            operands.append((source[0], [(f"d{i}", size) for i, size in enumerate(source[1])]))
        chosen = rng.sample(loops, rng.randint(0, len(loops)))
        operands.append((None, [self.index(loop, extents) for loop in chosen]))
        kept = rng.sample(loops, max(len(loops) - rng.choice([0, 0, 1, 2]), 0))
        output = [(f"d{loop}", extents[loop]) for loop in kept]
        if kept and 0 not in extents and rng.random() < 0.15:
            output[0] = (f"d{kept[0]} * 2", 2 * extents[kept[0]])
        operands.append((None, output))

        shapes = [[size for _, size in indices] for _, indices in operands]
        values = [v or self.argument(s) for (v, _), s in zip(operands, shapes, strict=True)]
        types = [tensor(shape, self.element) for shape in shapes]
        dims = ", ".join(f"d{loop}" for loop in loops)
        maps = [f"affine_map<({dims}) -> ({', '.join(e for e, _ in i)})>" for _, i in operands]
        kinds = ['"parallel"' if loop in kept else '"reduction"' for loop in loops]
        body, value = [], "%x0"
        if rng.random() < 0.3:
            body, value = [f"%t0 = arith.{self.ops[0]} %x0, {self.scalar()}"], "%t0"
        for position in range(1, len(operands)):
            # A product of many steps would overflow.
            ops = [op for op in self.ops if position < len(operands) - 1 or op != "mulf"]
            body.append(f"%t{position} = arith.{rng.choice(ops)} %x{position}, {value}")
            value = f"%t{position}"
        name = f"%v{len(self.lines)}"
        self.lines += [
            f"{name} = linalg.generic {{indexing_maps = [{', '.join(maps)}],",
            f"    iterator_types = [{', '.join(kinds)}]}}",
            f"    ins({', '.join(values[:-1])} : {', '.join(types[:-1])})",
            f"    outs({values[-1]} : {types[-1]}) {{",
            f"^bb0({', '.join(f'%x{i}: {self.element}' for i in range(len(operands)))}):",
            *(f"  {line} : {self.element}" for line in [*body, f"linalg.yield {value}"]),
            f"}} -> {types[-1]}",
        ]
        return name, shapes[-1]

    def define(self, text, shape):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name, shape

    def scalar(self):
        """A constant or an argument, for a body to capture."""
        if self.rng.random() < 0.5:
            one = "1.0" if "f" in self.element else "1"
            return self.define(f"arith.constant {one} : {self.element}", [])[0]
        self.arguments.append(f"%a{len(self.arguments)}: {self.element}")
        return f"%a{len(self.arguments) - 1}"

    def type(self, shape):
        return tensor(shape, self.element)

    def pad(self, value, shape):
        low, high = (self.rng.choices(range(3), k=len(shape)) for _ in range(2))
        padded = [sum(parts) for parts in zip(low, shape, high, strict=True)]
        indices = ", ".join(f"%i{dim}: index" for dim in range(len(shape)))
        body = f"^bb0({indices}): tensor.yield {self.scalar()} : {self.element}"
        types = f"{self.type(shape)} to {self.type(padded)}"
        return self.define(f"tensor.pad {value} low{low} high{high} {{{body}}} : {types}", padded)

    def concat(self, value, shape):
        dim = self.rng.randrange(len(shape))

        def resize(size):
            return [*shape[:dim], size, *shape[dim + 1 :]]

        others = [
            resize(size) for size in self.rng.choices([SMALLEST, 1, 3], k=self.rng.randint(1, 2))
        ]
        pieces = [(value, shape), *((self.argument(other), other) for other in others)]
        self.rng.shuffle(pieces)
        whole = resize(sum(each[dim] for _, each in pieces))
        names = ", ".join(name for name, _ in pieces)
        types = f"({', '.join(self.type(each) for _, each in pieces)}) -> {self.type(whole)}"
        return self.define(f"tensor.concat dim({dim}) {names} : {types}", whole)

    def slice(self, value, shape):
        """Takes a part of the value, or puts it into a larger argument."""
        rng = self.rng
        if rng.random() < 0.5 and 0 not in shape:
            offsets = [rng.randrange(size) for size in shape]
            sizes = [
                rng.randint(SMALLEST, size - at) for size, at in zip(shape, offsets, strict=True)
            ]
            where = f"{offsets} {sizes} {[1] * len(shape)}"
            types = f"{self.type(shape)} to {self.type(sizes)}"
            return self.define(f"tensor.extract_slice {value}{where} : {types}", sizes)
        offsets = rng.choices(range(3), k=len(shape))
        whole = [size + at + 1 for size, at in zip(shape, offsets, strict=True)]
        where = f"{self.argument(whole)}{offsets} {shape} {[1] * len(shape)}"
        types = f"{self.type(shape)} into {self.type(whole)}"
        return self.define(f"tensor.insert_slice {value} into {where} : {types}", whole)

    def print(self, name):
        result = None
        for _ in range(self.rng.randint(1, 3)):
            result = self.generic(result)
            while result[1] and self.rng.random() < 0.3:
                result = self.rng.choice([self.pad, self.concat, self.slice])(*result)
        result_type = tensor(result[1], self.element)
        print(f"func.func @{name}({', '.join(self.arguments)}) -> {result_type} {{")
        print(*(f"  {line}" for line in self.lines), sep="\n")
        print(f"  return {result[0]} : {result_type}\n}}")


seed, count = map(int, sys.argv[1:3])
for number in range(count):
    Program(random.Random(f"{seed} {number}")).print(f"program{number}")

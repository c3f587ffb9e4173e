"""Prints products with quantized factors: quantized.py 'rows=3 weights=nibbles' ..."""

import random
import sys
from dataclasses import dataclass

# Each gives the weight %w, of type !real, from the stored %q, the index %k, %scale and %zero.
# The first two entries are the stored type, and how many weights one such element holds.
WEIGHTS = {
    "plain": ("!real", 1, "%w = arith.bitcast %q : !real to !real"),
    "bytes": ("i8", 1, "%v = arith.sitofp %q : i8 to !real\n%w = arith.mulf %v, %scale : !real"),
    "unsigned": ("i8", 1, "%v = arith.uitofp %q : i8 to !real\n%w = arith.subf %v, %zero : !real"),
    "float8": ("f8E4M3FN", 1, "%w = arith.extf %q : f8E4M3FN to !real"),
    "i4": ("i4", 1, "%v = arith.sitofp %q : i4 to !real\n%w = arith.mulf %v, %scale : !real"),
    "nibbles": (
        "i8",
        2,
        """%c4 = arith.constant 4 : i8
        %c8 = arith.constant 8 : i8
        %c15 = arith.constant 15 : i8
        %place = arith.index_cast %k : index to i8
        %shift = arith.muli %place, %c4 : i8
        %low = arith.shrsi %q, %shift : i8
        %field = arith.andi %low, %c15 : i8
        %centred = arith.subi %field, %c8 : i8
        %v = arith.sitofp %centred : i8 to !real
        %w = arith.mulf %v, %scale : !real""",
    ),
    "words": (
        "i32",
        8,
        """%c4 = arith.constant 4 : i32
        %c15 = arith.constant 15 : i32
        %place = arith.index_cast %k : index to i32
        %shift = arith.muli %place, %c4 : i32
        %low = arith.shrui %q, %shift : i32
        %field = arith.andi %low, %c15 : i32
        %v = arith.uitofp %field : i32 to !real
        %centred = arith.subf %v, %zero : !real
        %w = arith.mulf %centred, %scale : !real""",
    ),
}


@dataclass
class Product:
    rows: int = 3
    columns: int = 72
    depth: int = 384
    # So many weights along K share a scale and a zero point.
    group: int = 128
    weights: str = "plain"
    real: str = "bf16"
    # Whether the weights are K x N in memory.
    transposes: int = 0
    # Whether they are a constant.
    freezes: int = 0

    def spell(self, name):
        stored, count, body = WEIGHTS[self.weights]
        m, n, k = self.rows, self.columns, self.depth
        shape, at = (
            (f"{k // count}x{n}", "k, n") if self.transposes else (f"{n}x{k // count}", "n, k")
        )
        packed, groups = f"tensor<{shape}x{stored}>", f"tensor<{n}x{-(-k // self.group)}x!real>"
        parts, whole = f"tensor<{n}x{k // count}x{count}x!real>", f"tensor<{n}x{k}x!real>"
        left, sums = f"tensor<{m}x{k}x!real>", f"tensor<{m}x{n}xf32>"
        by_group = f"affine_map<(n, k, j) -> (n, k floordiv {self.group // count})>"
        argument, constant = f", %packed: {packed}", ""
        if self.freezes:
            digits = bytes(each & 15 for each in random.Random(0).randbytes(n * k)).hex()
            argument, constant = "", f'%packed = arith.constant dense<"0x{digits}"> : {packed}'
        signature = f"%x: {left}, %scales: {groups}, %zeros: {groups}{argument}"
        return f"""func.func @{name}({signature}) -> {sums} {{
  {constant}
  %empty = tensor.empty() : {parts}
  %parts = linalg.generic {{indexing_maps = [affine_map<(n, k, j) -> ({at})>,
      {by_group}, {by_group},
      affine_map<(n, k, j) -> (n, k, j)>], iterator_types = ["parallel", "parallel", "parallel"]}}
      ins(%packed, %scales, %zeros : {packed}, {groups}, {groups}) outs(%empty : {parts}) {{
  ^bb0(%q: {stored}, %scale: !real, %zero: !real, %out: !real):
    %k = linalg.index 2 : index
    {body}
    linalg.yield %w : !real
  }} -> {parts}
  %weights = tensor.collapse_shape %parts [[0], [1, 2]] : {parts} into {whole}
  %start = arith.constant dense<0.0> : {sums}
  %y = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
      affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%x, %weights : {left}, {whole}) outs(%start : {sums}) -> {sums}
  return %y : {sums}
}}
""".replace("!real", self.real)


for index, text in enumerate(sys.argv[1:]):
    pairs = (setting.split("=") for setting in text.split())
    product = Product(**{name: int(value) if value.isdigit() else value for name, value in pairs})
    print(product.spell(f"product{index}"))

"""The benchmark's cases: each is some MLIR and the same work in PyTorch."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn import functional

from models import FOLDER, MODELS, Model
from ops import EXPORTED_OPS, LOOP_PROGRAMS
from programs import ATTENTION, MEMORY_BOUND, Program, Shape


@dataclass(frozen=True)
class Case:
    program: Program
    entry: str = "forward"
    # Of a case that has no file of its own.
    text: str = ""

    @property
    def name(self) -> str:
        return self.program.name

    def find_source(self, scratch: Path) -> Path:
        source = (scratch if self.text else FOLDER) / f"{self.name}.mlir"
        if self.text:
            source.write_text(self.text)
        return source


def make_case(
    name: str,
    entry: str,
    shapes: tuple[Shape, ...],
    peer: Callable[..., torch.Tensor],
    dtype: torch.dtype = torch.bfloat16,
    text: str = "",
) -> Case:
    return Case(Program(name, peer, shapes, dtype), entry, text)


def linear_gelu(x: torch.Tensor, w: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    return functional.gelu(functional.linear(x, w, bias))


def linear_residual(
    x: torch.Tensor, w: torch.Tensor, bias: torch.Tensor, residual: torch.Tensor
) -> torch.Tensor:
    return functional.linear(x, w, bias) + residual


def conv_relu(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    """The permutations are views, of tensors with their channels last."""
    sums = functional.conv2d(x.permute(0, 3, 1, 2), w.permute(0, 3, 1, 2), padding=1)
    return functional.relu(sums).permute(0, 2, 3, 1)


CONTRACTIONS = [
    make_case("matmul-4096", "matmul", ((4096, 4096), (4096, 4096)), torch.matmul),
    make_case("linear-1024", "linear", ((1024, 1024), (1024, 1024)), functional.linear),
    make_case("linear-decode", "linear", ((16, 4096), (4096, 4096)), functional.linear),
    make_case("linear-lm-head", "linear", ((2048, 768), (50265, 768)), functional.linear),
    make_case("linear-bias-gelu", "linear", ((8192, 768), (3072, 768), (3072,)), linear_gelu),
    make_case(
        "linear-bias-residual",
        "linear",
        ((8192, 3072), (768, 3072), (768,), (8192, 768)),
        linear_residual,
    ),
    make_case(
        "batch-matmul", "batch_matmul", ((96, 1024, 64),) * 2, lambda a, b: torch.bmm(a, b.mT)
    ),
    make_case("matmul-f32", "matmul", ((2048, 2048), (2048, 2048)), torch.matmul, torch.float32),
    make_case("conv-3x3", "conv", ((32, 28, 28, 128), (128, 3, 3, 128)), conv_relu),
]

PRODUCT = """\
func.func @product(%a: {a}, %b: {b}) -> {c} {{
  %zeros = arith.constant dense<0.0> : {c}
  %c = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                                      affine_map<(m, n, k) -> ({b_indices})>,
                                      affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : {a}, {b}) outs(%zeros : {c}) -> {c}
  return %c : {c}
}}
"""


def make_product(m: int, n: int, k: int, is_linear: bool) -> Case:
    shapes = ((m, k), (n, k) if is_linear else (k, n))
    a, b, c = (f"tensor<{rows}x{columns}xbf16>" for rows, columns in (*shapes, (m, n)))
    return make_case(
        f"{'linear' if is_linear else 'matmul'}-{m}x{n}x{k}",
        "product",
        shapes,
        functional.linear if is_linear else torch.matmul,
        text=PRODUCT.format(a=a, b=b, c=c, b_indices="n, k" if is_linear else "k, n"),
    )


def make_random_products(seed: int) -> list[Case]:
    """Sides are log-uniform from 16 to 8192: multiples of 8, but none in every third shape."""
    chooser = random.Random(seed)

    def draw(is_aligned: bool) -> int:
        side = 8 * round(2 ** chooser.uniform(math.log2(16), math.log2(8192)) / 8)
        return side if is_aligned else min(side, 8184) + chooser.randint(1, 7)

    return [
        make_product(draw(index % 3 < 2), draw(index % 3 < 2), draw(index % 3 < 2), index % 2 == 1)
        for index in range(30)
    ]


def select_cases(names: list[str], seed: int) -> dict[str, list[Case | Model]]:
    """Takes names of groups and of cases, and returns the chosen ones of each group."""
    groups: dict[str, Sequence[Case | Model]] = {
        "contractions": CONTRACTIONS,
        "random": make_random_products(seed),
        "memory": [Case(program) for program in MEMORY_BOUND],
        "attention": [Case(ATTENTION)],
        "ops": [Case(program) for program in (*EXPORTED_OPS, *LOOP_PROGRAMS)],
        "models": MODELS,
    }
    known = [*groups, *(case.name for cases in groups.values() for case in cases)]
    if unknown := set(names) - set(known):
        raise ValueError(
            f"unknown cases {', '.join(sorted(unknown))}; there are {', '.join(known)}"
        )
    chosen = {
        group: [case for case in cases if not names or group in names or case.name in names]
        for group, cases in groups.items()
    }
    return {group: cases for group, cases in chosen.items() if cases}

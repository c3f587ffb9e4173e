"""The Python function that stands in for a graph.

    def run(inputs):
        t_x, t_n = inputs
        inputs.clear()
        s0 = t_n
        t_sin = empty((s0, 4), (4, 1), torch.float32)
        graph_0((t_x,), (), (t_sin,), (s0,))
        del t_x
        t_rand = torch.ops.aten.rand_like.default(t_sin)
        ...

The names that it does not define are those of `runtime.load`.
"""

import math
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sympy
import torch
from torch.fx import Node
from torch.utils._sympy.printers import PythonPrinter

from .importer.builder import Function, UnsupportedError, is_static, to_shape, to_size
from .importer.layout import Layout, get_contiguous_strides
from .importer.nodes import get_example, is_mutation, is_number, list_parts
from .importer.table import aten
from .schedule import Schedule


@dataclass
class Line:
    text: str
    defines: Sequence[str] = ()
    # Whether it can go if nothing uses what it defines.
    is_pure: bool = False

    @property
    def names(self) -> set[str]:
        return set(re.findall(r"\w+", self.text))


def get_name(node: Node) -> str:
    return f"t_{node.name}"


def is_strided(example: Any) -> bool:
    return isinstance(example, torch.Tensor) and example.layout == torch.strided


def format_tuple(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items).rstrip()})"


class HostCode:
    def __init__(self, schedule: Schedule, constants: dict[str, Any]) -> None:
        self.schedule = schedule
        self.constants = constants
        self.lines: list[Line] = []
        # The value that each symbol had when the graph was traced, if that is known.
        self.hints: dict[sympy.Symbol, Any] = {}

    def format(self, value: Any) -> str:
        """Returns an expression for an argument of a node, or for a size."""
        if isinstance(value, Node):
            return self.format(get_example(value)) if is_number(value) else self._refer(value)
        value = to_size(value)
        if isinstance(value, sympy.Basic):
            if missing := value.free_symbols - self.hints.keys():
                raise UnsupportedError(f"no input gives the size {missing.pop()}")
            return str(PythonPrinter().doprint(value))
        if isinstance(value, tuple):
            return format_tuple(map(self.format, value))
        if isinstance(value, list):
            return f"[{', '.join(map(self.format, value))}]"
        if isinstance(value, dict):
            return (
                f"{{{', '.join(f'{key!r}: {self.format(each)}' for key, each in value.items())}}}"
            )
        if isinstance(value, torch._ops.OpOverload):
            return f"torch.ops.{value}"
        if isinstance(value, int | torch.dtype | torch.layout | torch.memory_format | None) or (
            isinstance(value, float) and math.isfinite(value)
        ):
            return repr(value)
        self.constants[name := f"constant_{len(self.constants)}"] = value
        return name

    def _refer(self, node: Node) -> str:
        if node.op == "get_attr":
            return self.format(operator.attrgetter(node.target)(node.graph.owning_module))
        if node.target == aten.copy_.default:
            return self._refer(node.args[0])
        if node not in self.schedule.views:
            return get_name(node)
        base = self.schedule.find_base(node)
        view, whole = get_example(node), get_example(base)
        offset = to_size(view.storage_offset()) - to_size(whole.storage_offset())
        made = f"reinterpret{self.format((base, tuple(view.shape), view.stride(), offset))}"
        return made if view.dtype == whole.dtype else f"{made}.view({view.dtype})"

    def _define(self, name: str, expression: str, *, is_pure: bool = False) -> None:
        self.lines.append(Line(f"{name} = {expression}", [name], is_pure))

    def _bind_symbols(self, node: Node) -> None:
        example, name = get_example(node), get_name(node)
        places = [(example, name)]
        if is_strided(example):
            places = [(size, f"{name}.size({dim})") for dim, size in enumerate(example.shape)]
            places += [(step, f"{name}.stride({dim})") for dim, step in enumerate(example.stride())]
            places.append((example.storage_offset(), f"{name}.storage_offset()"))
        for value, place in places:
            if isinstance(symbol := to_size(value), sympy.Symbol) and symbol not in self.hints:
                self.hints[symbol] = value.node.hint
                self._define(str(symbol), place, is_pure=True)
        if isinstance(example, torch.SymBool) and len(example.node.expr.free_symbols) == 1:
            # PyTorch writes a Boolean that depends on data as `u0 == 1`.
            for symbol in example.node.expr.free_symbols - self.hints.keys():
                self.hints[symbol] = None
                self._define(str(symbol), f"int({name})", is_pure=True)

    def _restride(self, node: Node) -> None:
        example, name = get_example(node), get_name(node)
        self._define(name, f"restride({name}, {self.format(example.stride())})")

    def take_inputs(self, nodes: Sequence[Node]) -> None:
        names = [get_name(node) for node in nodes]
        self.lines += [Line(f"{format_tuple(names)} = inputs", names), Line("inputs.clear()")]
        for node in nodes:
            self._bind_symbols(node)

    def add_fallback(self, node: Node) -> None:
        """Has PyTorch run the node. Its kernels may choose other strides than it predicted."""
        if node.target is operator.getitem:
            call = f"{get_name(node.args[0])}[{node.args[1]!r}]"
        else:
            named = [f"{key}={self.format(value)}" for key, value in node.kwargs.items()]
            call = (
                f"{self.format(node.target)}({', '.join([*map(self.format, node.args), *named])})"
            )
        self._define(get_name(node), call)
        self._bind_symbols(node)
        example = get_example(node)
        if is_strided(example) and example.dim() and not is_mutation(node):
            self._restride(node)
        for part in list_parts(node):
            self.add_fallback(part)

    def add_call(
        self, function: Function, updated: Sequence[Node], results: Sequence[Node]
    ) -> None:
        tensors, scalars, dims, have_gaps = [], [], [], []
        for parameter in function.parameters:
            source = parameter.source
            if parameter.shape is None:
                scalars.append(self.format(source) + ".item()" * isinstance(source, Node))
                continue
            is_readable = Layout.of(get_example(source)) is not None
            tensors.append(self.format(source) + ("" if is_readable else ".contiguous()"))
            dims += [self.format(size) for size in parameter.shape if not is_static(size)]
        for node in results:
            example = get_example(node)
            shape, strides = to_shape(example.shape), example.stride()
            if not Layout.of_dense(example):
                strides = get_contiguous_strides(shape)
                have_gaps.append(node)
            self._define(get_name(node), f"empty{self.format((shape, strides, example.dtype))}")
        outputs = [self.format(node) for node in (*updated, *results)]
        lists = format_tuple(map(format_tuple, (tensors, scalars, outputs, dims)))
        self.lines.append(Line(f"{function.name}{lists}"))
        for node in have_gaps:
            self._restride(node)

    def add_results_of(
        self, function: str, arguments: Iterable[Node], results: Sequence[Node]
    ) -> None:
        names = [get_name(node) for node in results]
        call = f"{function}({', '.join(map(get_name, arguments))})"
        self.lines.append(Line(f"{format_tuple(names)} = {call}", names))

    def print(self, name: str, parameters: Iterable[str], returned: Any) -> str:
        """Frees each tensor after its last use."""
        last = Line(f"return {self.format(returned)}")
        tensors = {each for line in self.lines for each in line.defines if each.startswith("t_")}
        body, needed = [last.text], last.names
        for line in reversed(self.lines):
            if line.is_pure and needed.isdisjoint(line.defines):
                continue
            if dead := sorted((line.names & tensors) - needed):
                body.append(f"del {', '.join(dead)}")
            body.append(line.text)
            needed |= line.names
        body.reverse()
        if self.schedule.device.type == "cuda":
            guard = f"with torch.cuda._DeviceGuard({self.schedule.device.index}):"
            body = [guard, *(f"    {line}" for line in body)]
        return "\n    ".join([f"def {name}({', '.join(parameters)}):", *body]) + "\n"

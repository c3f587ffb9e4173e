"""From an ATen graph to all that is needed to run it: MLIR to tune, and Python that calls that."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.fx import GraphModule, Node
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from .freezing import find_frozen_work, list_weights, pack_filters
from .host_code import HostCode, get_name
from .importer.builder import Function, UnsupportedError, is_static
from .importer.graph import Importer, is_literal
from .importer.layout import Layout
from .importer.nodes import find_source_line, get_example, is_mutation, list_tensors
from .importer.table import aten
from .ranges import list_shape_flags
from .schedule import Group, Schedule


@dataclass(frozen=True)
class Signature:
    """What a tuned function takes, in this order. `scalars` has a `struct` code for each."""

    name: str
    tensors: int
    scalars: str
    results: int
    dims: int

    @staticmethod
    def of(function: Function, results: int) -> "Signature":
        shapes = [each.shape for each in function.parameters if each.shape is not None]
        scalars = [each for each in function.parameters if each.shape is None]
        codes = "".join("d" if each.type == "f64" else "q" for each in scalars)
        dims = sum(not is_static(size) for shape in shapes for size in shape)
        return Signature(function.name, len(shapes), codes, results, dims)


@dataclass
class Plan:
    device: torch.device
    mlir: str = ""
    flags: list[str] = field(default_factory=list)
    signatures: list[Signature] = field(default_factory=list)
    python: str = ""
    # The objects that the Python refers to by name.
    constants: dict[str, Any] = field(default_factory=dict)
    left_to_pytorch: list[dict[str, str]] = field(default_factory=list)


def describe_left(node: Node, reason: str) -> dict[str, str]:
    file, line = find_source_line(node) or ("unknown", 0)
    is_op = isinstance(node.target, torch._ops.OperatorBase)
    name = str(node.target) if is_op else getattr(node.target, "__name__", str(node.target))
    return {"op": name, "reason": reason, "location": f"{file}:{line}"}


def is_bookkeeping(node: Node, device: torch.device) -> bool:
    """Whether a node that PyTorch runs only checks sizes, or handles a scalar for the kernels."""
    tensors = list_tensors(node, *node.all_input_nodes)
    # PyTorch passes a Python float that varies as a tensor.
    if node.target == aten._local_scalar_dense.default and node.args[0].op == "placeholder":
        return bool(tensors[0].is_cpu)
    return all(each.is_cpu and each.dim() == 0 and device.type != "cpu" for each in tensors)


class Planner:
    def __init__(
        self, module: GraphModule, shapes: ShapeEnv, weights: Collection[int], *, trusts_rules: bool
    ) -> None:
        self.graph, self.shapes = module.graph, shapes
        self.weights = list_weights(self.graph, weights)
        pack_filters(self.graph, self.weights)
        self.schedule = Schedule(self.graph, shapes, trusts_rules=trusts_rules)
        self.plan = Plan(self.schedule.device)

    def run(self) -> Plan:
        code = HostCode(self.schedule, self.plan.constants)
        code.take_inputs(self.graph.find_nodes(op="placeholder"))
        frozen = find_frozen_work(self.schedule, self.weights)
        if self.schedule.list_results(frozen):
            self._add_frozen(frozen, code)
        for step in self.schedule.list_steps(done=frozen.nodes):
            if isinstance(step, Group):
                self._add_group(step, code)
            elif not is_literal(step) or self.schedule.is_read_by_pytorch(step):
                code.add_fallback(step)
        self.plan.python += code.print("run", ["inputs"], self.graph.output_node().args[0])
        self.plan.left_to_pytorch = [
            describe_left(node, reason)
            for node, reason in self.schedule.reasons.items()
            if not is_bookkeeping(node, self.plan.device)
        ]
        return self.plan

    def _add_frozen(self, group: Group, code: HostCode) -> None:
        once = HostCode(self.schedule, self.plan.constants)
        self._add_group(group, once)
        operands = [each for node in group.nodes for each in node.all_input_nodes]
        weights = sorted(self.weights.intersection(map(self.schedule.find_base, operands)))
        results = self.schedule.list_results(group)
        self.plan.python += "@Frozen\n"
        self.plan.python += once.print("prepare", map(get_name, weights), tuple(results))
        code.add_results_of("prepare", weights, results)

    def _add_group(self, group: Group, code: HostCode) -> None:
        updates = [node for node in group.nodes if is_mutation(node)]
        results = self.schedule.list_results(group)
        if not updates and not results:
            return
        with Function(f"graph_{len(self.plan.signatures)}", self.shapes) as function:
            importer = Importer(function, self.plan.device, self.schedule.views)
            for node in group.nodes:
                importer.add(node)
            returned = []
            for update in updates:
                layout = Layout.of(get_example(update.args[0]))
                assert layout
                returned.append((layout.to_memory(importer.get(update)), update.args[0]))
            returned += [(importer.get_memory(node), None) for node in results]
            self.plan.mlir += function.finish(returned)
            code.add_call(function, updates, results)
        self.plan.signatures.append(Signature.of(function, len(returned)))
        self.plan.flags += list_shape_flags(function, code.hints)


def make_plan(module: GraphModule, shapes: ShapeEnv, weights: Collection[int]) -> Plan:
    """`weights` are the positions of the inputs that are frozen."""
    # In most graphs no rule refuses its node, and trying each alone takes longer than the import.
    with suppress(Exception):
        return Planner(module, shapes, weights, trusts_rules=True).run()
    try:
        return Planner(module, shapes, weights, trusts_rules=False).run()
    except UnsupportedError:
        raise
    except Exception as error:
        raise UnsupportedError(f"planning failed, which is a bug: {error!r}") from error

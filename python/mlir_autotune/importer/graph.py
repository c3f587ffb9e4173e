"""Applies the table's rules to the nodes of a graph."""

import operator
from collections.abc import Collection
from typing import Any

import torch
from torch._subclasses.fake_tensor import unset_fake_temporarily
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from . import rules  # noqa: F401
from .builder import TYPE_NAMES, Function, Tensor, UnsupportedError, require, to_shape, to_size
from .layout import Layout
from .movement import expand, reshape
from .nodes import find_source_line, get_example, is_number, list_parts, list_tensors
from .scalars import Scalar
from .structured import cast, empty, full
from .table import RULES, Result, aten

# A view that only PyTorch reads is never imported, but made anew from its base. For these, that is
# right only if their rules take them.
IRREGULAR_VIEWS = aten.view.dtype, aten.as_strided.default


def is_literal(node: Node) -> bool:
    """Whether the node is a scalar that the program spells out, such as `torch.tensor(0.5)`."""
    example = get_example(node)
    if not isinstance(example, torch.Tensor) or example.dim() or example.dtype not in TYPE_NAMES:
        return False
    if node.target == aten.lift_fresh_copy.default:
        return bool(node.all_input_nodes[0].op == "get_attr")
    return node.target in RULES and not node.all_input_nodes


def bind_arguments(node: Node) -> list[Any]:
    """Lists every argument of the op's schema, with the defaults filled in."""
    later = node.target._schema.arguments[len(node.args) :]
    return [*node.args, *(node.kwargs.get(each.name, each.default_value) for each in later)]


def conform(tensor: Tensor, result: Result) -> Tensor:
    return reshape(cast(tensor, result.dtype), result.shape)


class Importer:
    """Writes the nodes that are asked for into `function`, which must be the current one.

    A node of `inlined` is written wherever it is needed. Any other operand that was not added
    before becomes a parameter.
    """

    def __init__(self, function: Function, device: torch.device, inlined: Collection[Node]) -> None:
        self.function = function
        self.device = device
        self.inlined = inlined
        self.values: dict[Node, Any] = {}

    def get(self, node: Node) -> Any:
        if node not in self.values:
            if is_number(node):
                self.values[node] = self._take_number(get_example(node))
            elif node in self.inlined or is_literal(node):
                self.add(node)
            else:
                self.values[node] = self._take_tensor(node)
        return self.values[node]

    def add(self, node: Node) -> None:
        if node.target is operator.getitem:
            self.values[node] = self.get(node.args[0])[node.args[1]]
        elif node.target == aten.lift_fresh_copy.default and is_literal(node):
            constant = operator.attrgetter(node.args[0].target)(node.graph.owning_module)
            with unset_fake_temporarily():
                self.values[node] = full((), constant.dtype, constant.item())
        else:
            self.values[node] = self._apply_rule(node)

    def get_memory(self, node: Node) -> Tensor:
        """Returns a result as it is to lie in memory, which is contiguous if it has gaps."""
        layout = Layout.of_dense(get_example(node))
        tensor: Tensor = self.get(node)
        return layout.to_memory(tensor) if layout else tensor

    def _take_number(self, example: Any) -> Any:
        value = to_size(example)
        if isinstance(example, torch.SymInt | int | float):
            return value
        dtype = torch.float64 if isinstance(example, torch.SymFloat) else torch.int64
        return Scalar(self.function.add_scalar(value, dtype), dtype)

    def _take_tensor(self, node: Node) -> Tensor:
        example = get_example(node)
        if example.device != self.device:
            dtype = torch.float64 if example.is_floating_point() else torch.int64
            return full((), example.dtype, Scalar(self.function.add_scalar(node, dtype), dtype))
        layout = Layout.of(example) or Layout.contiguous(to_shape(example.shape))
        return layout.from_memory(self.function.add_tensor(node, layout.memory, example.dtype))

    def _apply_rule(self, node: Node) -> Any:
        def describe(example: Any) -> Result | None:
            if not isinstance(example, torch.Tensor):
                return None
            return Result(to_shape(example.shape), example.dtype, example.is_cuda, node)

        arguments = torch.fx.map_arg(bind_arguments(node), self.get)
        if place := find_source_line(node):
            self.function.locate(*place)
        example = get_example(node)
        is_one = isinstance(example, torch.Tensor)
        results: list[Any] = [describe(each) for each in ([example] if is_one else example)]
        if node.target == aten.copy_.default:
            made = [expand(cast(arguments[1], example.dtype), results[0].shape)]
        elif all(each and 0 in each.shape for each in results):
            made = [empty(each.shape, each.dtype) for each in results]
        elif is_one:
            made = [RULES[node.target](results[0], *arguments)]
        else:
            made = RULES[node.target](results, *arguments)
        used = {0} if is_one else {part.args[1] for part in list_parts(node)}
        reason = "a later op needs a result that only PyTorch's kernel gives"
        require(all(made[index] or not results[index] for index in used), reason)
        values = [
            conform(tensor, result) if index in used and result else None
            for index, (tensor, result) in enumerate(zip(made, results, strict=True))
        ]
        return values[0] if is_one else values


def check_tensors(node: Node, device: torch.device) -> None:
    results = list_tensors(*list_parts(node) or [node])
    operands = list_tensors(*node.all_input_nodes)
    for tensor in results + operands:
        require(tensor.dtype in TYPE_NAMES, f"kernels do not take {tensor.dtype}")
        require(tensor.layout == torch.strided, f"kernels do not take {tensor.layout}")
        require(not tensor.is_neg(), "an operand is negated lazily")
    # PyTorch lets a scalar on the CPU stand beside tensors on any device.
    for tensor in results + [each for each in operands if each.dim() or not each.is_cpu]:
        require(tensor.device.type in ("cpu", "cuda"), f"there are no kernels for {tensor.device}")
        require(tensor.device == device, f"it works on {tensor.device}, and the graph on {device}")


def explain_unsupported(
    node: Node, device: torch.device, shapes: ShapeEnv, *, trusts_rules: bool
) -> str | None:
    """Returns why the node must be left to PyTorch, or None.

    Unless it `trusts_rules`, it tries the node's rule to find out whether that takes its arguments.
    """
    try:
        if node.target not in RULES and node.target != aten.copy_.default:
            is_random = torch.Tag.nondeterministic_seeded in getattr(node.target, "tags", ())
            require(not is_random, "it draws random numbers")
            raise UnsupportedError("the importer has no rule for it")
        check_tensors(node, device)
        require(not node.meta.get("unbacked_bindings"), "its size depends on data")
        if node.target == aten.copy_.default:
            require(Layout.of_dense(get_example(node.args[0])), "it updates a tensor that has gaps")
        if not trusts_rules or node.target in IRREGULAR_VIEWS:
            with Function("trial", shapes) as function:
                Importer(function, device, ()).add(node)
    except UnsupportedError as error:
        return str(error)
    except Exception as error:
        return f"its rule failed, which is a bug: {error!r}"
    return None

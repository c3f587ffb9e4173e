"""What the nodes of an ATen graph are."""

import operator
import re
from pathlib import Path
from typing import Any

import torch
from torch.fx import Node
from torch.utils._pytree import tree_leaves

from .table import aten

NUMBERS = (int, float, torch.SymInt, torch.SymFloat, torch.SymBool)
PYTORCH = str(Path(torch.__file__).parent) + "/"


def get_example(node: Node) -> Any:
    """Returns the node's value with its tensors faked: they have sizes and strides, but no data."""
    return node.meta.get("val")


def get_hint(size: Any) -> int:
    """Returns what a size was when the graph was traced, or 1 if it depends on data."""
    return size if isinstance(size, int) else size.node.hint or 1


def list_tensors(*nodes: Node) -> list[torch.Tensor]:
    values = tree_leaves([get_example(node) for node in nodes])
    return [value for value in values if isinstance(value, torch.Tensor)]


def list_parts(node: Node) -> list[Node]:
    """Lists the nodes that each take one of several results, and are used."""
    return [user for user in node.users if user.target is operator.getitem and user.users]


def is_number(node: Node) -> bool:
    return isinstance(get_example(node), NUMBERS)


def is_arithmetic(node: Node) -> bool:
    """Whether the node computes a number from sizes and other numbers, and so needs no code."""
    if node.op != "call_function" or not is_number(node) or node.target is operator.getitem:
        return False
    return not isinstance(node.target, torch._ops.OperatorBase) or "sym_" in str(node.target)


def is_alias(node: Node) -> bool:
    """Whether the node shares the memory of its first operand."""
    if node.target is operator.getitem:
        return is_alias(node.all_input_nodes[0])
    return getattr(node.target, "is_view", False) or node.target == aten._unsafe_view.default


def is_mutation(node: Node) -> bool:
    return isinstance(node.target, torch._ops.OpOverload) and node.target._schema.is_mutable


def find_source_line(node: Node) -> tuple[str, int] | None:
    """Returns the innermost line outside of PyTorch that the node comes from.

    A model that is only PyTorch's own layers has none, so the layer's path stands in for the file.
    """
    frames = re.findall(r'File "(.*?)", line (\d+)', node.meta.get("stack_trace") or "")
    for file, line in reversed(frames):
        if not file.startswith(PYTORCH):
            return file, int(line)
    layers = node.meta.get("nn_module_stack") or node.meta.get("fwd_nn_module_stack") or {}
    for path, _ in reversed(layers.values()):
        return re.sub(r"^L\['\w+'\]", "model", path), 0
    return None

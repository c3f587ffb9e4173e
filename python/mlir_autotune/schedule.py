"""Cuts a graph into the groups of nodes that are tuned, and the nodes that PyTorch runs between.

The nodes keep their order, except that PyTorch runs a node ahead of the current group if it needs
nothing from it. A view belongs to no group. Each group that reads it imports it again, and if
PyTorch needs it, it is a view of the tensor that it comes from.
"""

import operator
from collections.abc import Collection
from dataclasses import dataclass, field

import torch
from torch.fx import Graph, Node
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from .importer.graph import explain_unsupported
from .importer.nodes import (
    get_example,
    is_alias,
    is_arithmetic,
    is_mutation,
    list_parts,
    list_tensors,
)
from .importer.table import aten


@dataclass(eq=False)
class Group:
    # The values are of no use: this is a set that keeps its order.
    nodes: dict[Node, None] = field(default_factory=dict)


def choose_device(graph: Graph) -> torch.device:
    """Returns the first GPU that the graph works on, or else the CPU."""
    devices = (tensor.device for tensor in list_tensors(*graph.nodes) if tensor.is_cuda)
    return next(devices, torch.device("cpu"))


def list_aliases(node: Node) -> list[Node]:
    return [node, *(each for user in node.users if is_alias(user) for each in list_aliases(user))]


def hoist_updates(graph: Graph) -> None:
    """A graph ends by copying new values into the inputs that it mutates.

    Each copy moves to just after the last use of the old value. It then joins the group that
    computes the new one, which can do so in place.
    """
    for update in graph.find_nodes(op="call_function", target=aten.copy_.default):
        readers = [user for alias in list_aliases(update.args[0]) for user in alias.users]
        last = max(each for each in [*readers, *update.all_input_nodes] if each < update)
        if last.op != "placeholder":
            max([last, *list_parts(last)]).append(update)


class Schedule:
    def __init__(self, graph: Graph, shapes: ShapeEnv, *, trusts_rules: bool) -> None:
        hoist_updates(graph)
        self.device = choose_device(graph)
        self.reasons: dict[Node, str] = {}
        self.views: set[Node] = set()
        self.nodes: list[Node] = []
        for node in graph.nodes:
            if node.op != "call_function" or node.target is operator.getitem or is_arithmetic(node):
                continue
            if node.target == aten._assert_tensor_metadata.default:
                continue
            reason = explain_unsupported(node, self.device, shapes, trusts_rules=trusts_rules)
            if reason := reason or self._explain_aliased(node):
                self.reasons[node] = reason
            if not reason and is_alias(node):
                self.views.update([node, *list_parts(node)])
            else:
                self.nodes.append(node)

    def _explain_aliased(self, node: Node) -> str | None:
        """A tensor that a group updates must not be another of its parameters too."""
        if node.target != aten.copy_.default:
            return None
        updated = node.args[0]
        if updated.op == "placeholder" and self.reasons.keys().isdisjoint(list_aliases(updated)):
            return None
        return "it updates memory of which PyTorch holds a view"

    def find_base(self, node: Node) -> Node:
        """Returns the node whose memory a view is of."""
        while node in self.views:
            node = node.all_input_nodes[0]
        return node

    def list_readers(self, node: Node) -> list[Node]:
        """Lists the nodes that need the elements of `node`, perhaps through views."""
        return [
            reader
            for user in node.users
            if not is_arithmetic(user) and user.target != aten._assert_tensor_metadata.default
            for reader in (self.list_readers(user) if user in self.views else [user])
        ]

    def is_read_by_pytorch(self, node: Node) -> bool:
        """That includes the graph's caller."""
        return any(each.op == "output" or each in self.reasons for each in self.list_readers(node))

    def list_results(self, group: Group) -> list[Node]:
        """Lists the group's tensors that are needed outside of it, apart from its updates."""
        return [
            node
            for node in group.nodes
            if isinstance(get_example(node), torch.Tensor)
            and not is_mutation(node)
            and any(reader not in group.nodes for reader in self.list_readers(node))
        ]

    def list_steps(self, done: Collection[Node]) -> list[Group | Node]:
        steps: list[Group | Node] = []
        group = Group()
        for node in self.nodes:
            if node in done:
                continue
            if node not in self.reasons:
                group.nodes |= dict.fromkeys([node, *list_parts(node)])
                continue
            needs = any(self.find_base(each) in group.nodes for each in node.all_input_nodes)
            if needs or is_mutation(node):
                steps.append(group)
                group = Group()
            steps.append(node)
        return [*steps, group]

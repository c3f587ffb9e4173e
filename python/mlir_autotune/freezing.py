"""Finds the work on weights alone, and keeps its results from call to call."""

import weakref
from collections.abc import Callable, Collection
from typing import Any

import torch
from torch.fx import Graph, Node
from torch.fx.experimental.symbolic_shapes import has_free_symbols

from .importer.nodes import get_example, is_mutation, list_parts, list_tensors
from .importer.table import aten
from .schedule import Group, Schedule

# Work that enlarges weights beyond this, as dequantizing does, is better fused into its user.
MAX_GROWN_BYTES = 256 << 10
FORMATS = {4: torch.channels_last, 5: torch.channels_last_3d}


def list_weights(graph: Graph, positions: Collection[int]) -> set[Node]:
    inputs = graph.find_nodes(op="placeholder")
    updated = {node.args[0] for node in graph.nodes if is_mutation(node)}
    return {inputs[position] for position in positions} - updated


def pack_filters(graph: Graph, weights: Collection[Node]) -> None:
    """Gives filters the layout that tensor cores read, which the tuner would do at each call."""
    for node in graph.find_nodes(op="call_function", target=aten.convolution.default):
        _, filters, *_, is_transposed, _, groups = node.args
        example = get_example(filters)
        layout = FORMATS.get(example.dim())
        if filters not in weights or is_transposed or groups != 1 or not layout:
            continue
        if example.shape[1] % 8 == 0 and not example.is_contiguous(memory_format=layout):
            with graph.inserting_before(node):
                packed = graph.call_function(
                    aten.clone.default, (filters,), {"memory_format": layout}
                )
            packed.meta = node.meta | {"val": example.clone(memory_format=layout)}
            node.update_arg(1, packed)


def count_bytes(*nodes: Node) -> int:
    return sum(tensor.numel() * tensor.itemsize for tensor in list_tensors(*nodes))


def find_frozen_work(schedule: Schedule, weights: Collection[Node]) -> Group:
    group = Group()
    for node in schedule.nodes:
        parts = [node, *list_parts(node)]
        bases = [schedule.find_base(each) for each in node.all_input_nodes]
        if (
            bases
            and all(base in weights or base in group.nodes for base in bases)
            and node not in schedule.reasons
            and not has_free_symbols(list_tensors(node, *node.all_input_nodes, *bases))
            and count_bytes(node) <= max(count_bytes(*bases), MAX_GROWN_BYTES)
            # The caller may change what it is given.
            and not any(map(schedule.is_read_by_pytorch, parts))
        ):
            group.nodes |= dict.fromkeys(parts)
    return group


class Frozen:
    """Remembers what a function of weights gave, for as long as they live and do not change.

    One graph serves every layer that looks the same, so there may be many sets of weights.
    """

    def __init__(self, prepare: Callable[..., tuple[torch.Tensor, ...]]) -> None:
        self._prepare = prepare
        self._known: dict[tuple[int, ...], tuple[Any, tuple[torch.Tensor, ...]]] = {}

    def __call__(self, *weights: torch.Tensor) -> tuple[torch.Tensor, ...]:
        key = tuple(map(id, weights))
        state = [(each.data_ptr(), each.is_inference() or each._version) for each in weights]
        known = self._known.get(key)
        if known and known[0] == state:
            return known[1]
        results = self._prepare(*weights)
        if results[0].is_cuda:
            # A later call may be on another stream.
            torch.cuda.current_stream().synchronize()
        for weight in () if known else weights:
            weakref.finalize(weight, self._known.pop, key, None)
        self._known[key] = state, results
        return results

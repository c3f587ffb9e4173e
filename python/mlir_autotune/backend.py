"""The back end of `torch.compile`. PyTorch loads this file when the back end is first named."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._dynamo.utils import detect_fake_mode
from torch._functorch.partitioners import min_cut_rematerialization_partition
from torch.fx import GraphModule
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from . import caching
from .building import build, leave_to_pytorch
from .importer.builder import UnsupportedError
from .importer.decompositions import select_decompositions
from .importer.nodes import get_example
from .importer.rules.attention import drop_unused_seeds, pin_head_sizes
from .options import Options
from .plan import make_plan
from .runtime import Compiled
from .tuner import tuner

tuner.start()


def compile_graph(
    module: GraphModule,
    _examples: Sequence[Any],
    *,
    options: Options,
    may_freeze: bool = False,
    is_cached: bool = False,
) -> Compiled:
    """Takes a graph of ATen ops, and returns a function of the list of its inputs."""
    weights: Collection[int] = ()
    if options.freezes and may_freeze:
        weights = torch._guards.TracingContext.get().fw_metadata.static_input_indices
    mode = detect_fake_mode([get_example(node) for node in module.graph.nodes])
    plan = None
    try:
        plan = make_plan(module, (mode and mode.shape_env) or ShapeEnv(), weights)
        run = build(plan, options)
    except (UnsupportedError, OSError) as error:
        run = leave_to_pytorch(module, str(error), options)
    run._boxed_call = True  # type: ignore[attr-defined]
    return caching.CachedGraph(run, plan, options) if is_cached else run


def partition(joint: GraphModule, *args: Any, **kwargs: Any) -> tuple[GraphModule, GraphModule]:
    """Cuts a graph for training into its forward and its backward pass."""
    drop_unused_seeds(joint.graph)
    forward, backward = min_cut_rematerialization_partition(joint, *args, **kwargs)
    return forward, backward


def backend(
    module: GraphModule,
    examples: Sequence[Any],
    *,
    options: Mapping[str, Any] | None = None,
    mode: str = "default",
) -> Any:
    parsed = Options.parse(options or {}, mode)
    pin_head_sizes(module.graph)
    compiler = partial(compile_graph, options=parsed)
    trace = partial(
        aot_autograd,
        partition_fn=partition,
        decompositions=select_decompositions(),
        keep_inference_input_mutations=True,
    )
    if not caching.applies_to(module, examples, parsed):
        for_inference = partial(compiler, may_freeze=True)
        return trace(fw_compiler=compiler, inference_compiler=for_inference)(module, examples)
    with caching.enable(module, parsed, partial(compiler, is_cached=True)) as cached:
        return trace(fw_compiler=cached, bw_compiler=compiler)(module, examples)

"""The back end of `torch.compile`. PyTorch loads this file when the back end is first named."""

import logging
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._dynamo.utils import detect_fake_mode
from torch._functorch.partitioners import min_cut_rematerialization_partition
from torch.fx import GraphModule
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from . import _reports
from .importer.builder import UnsupportedError
from .importer.decompositions import select_decompositions
from .importer.nodes import get_example
from .options import Options
from .plan import Plan, Planner, describe_left
from .runtime import load
from .tuner import tuner

BAD_USAGE = 2
EMPTY_REPORT = {
    "schema": 1,
    "seconds": 0.0,
    "workers": [],
    "devices": [],
    "kernels": [],
    "left_on_host": [],
}

log = logging.getLogger("mlir_autotune")
Compiled = Callable[[list[Any]], Any]

tuner.start()


def note_report(report: Mapping[str, Any], left: list[dict[str, str]], options: Options) -> None:
    _reports.append({**EMPTY_REPORT, **report, "left_to_pytorch": left})
    if left and options.has("strict"):
        lines = [f"\n  {each['location']}: {each['op']}: {each['reason']}" for each in left]
        raise RuntimeError("strict is set, but these are left to PyTorch:" + "".join(lines))


def build(plan: Plan, options: Options) -> Compiled:
    """Tunes a plan, and loads the library. Raises `UnsupportedError` if the tuner fails."""
    if options.has("strict") and plan.left_to_pytorch:
        note_report({}, plan.left_to_pytorch, options)
    log.debug("%s\n%s", plan.mlir, plan.python)
    with tempfile.TemporaryDirectory(prefix="mlir-autotune-") as folder:
        source, library, report = Path(folder, "graph.mlir"), Path(folder, "libgraph.so"), {}
        if plan.signatures:
            source.write_text(plan.mlir)
            flags = ["--abi=device", "--emit=shared", *plan.flags, *options.list_flags(plan.device)]
            answer = tuner.tune([str(source), "-o", str(library), *flags])
            if answer.exit_code == BAD_USAGE:
                raise ValueError(f"bad options for mlir_autotune: {answer.messages.strip()}")
            if answer.exit_code != 0:
                raise UnsupportedError(f"the tuner failed: {answer.messages.strip() or 'it died'}")
            is_urgent = options.has("remarks") or "warning:" in answer.messages
            log.log(logging.WARNING if is_urgent else logging.INFO, "%s", answer.messages.rstrip())
            report = answer.report
        run = load(plan, library)
    note_report(report, plan.left_to_pytorch, options)
    return run


def leave_to_pytorch(module: GraphModule, reason: str, options: Options) -> Compiled:
    if options.has("require-db") or options.has("verify"):
        raise RuntimeError(reason)
    ops = [node for node in module.graph.nodes if node.op == "call_function"]
    note_report({}, [describe_left(node, reason.partition("\n")[0]) for node in ops], options)
    log.warning("mlir_autotune leaves a whole graph to PyTorch, since %s", reason)
    module.recompile()
    return lambda inputs: module(*inputs)


def compile_aten_graph(
    module: GraphModule, _examples: Sequence[Any], *, options: Options, is_inference: bool
) -> Compiled:
    weights: Collection[int] = ()
    if options.freezes and is_inference:
        weights = torch._guards.TracingContext.get().fw_metadata.static_input_indices
    mode = detect_fake_mode([get_example(node) for node in module.graph.nodes])
    try:
        shapes = (mode and mode.shape_env) or ShapeEnv()
        run = build(Planner(module, shapes, weights).run(), options)
    except UnsupportedError as error:
        run = leave_to_pytorch(module, str(error), options)
    run._boxed_call = True  # type: ignore[attr-defined]
    return run


def backend(
    module: GraphModule,
    examples: Sequence[Any],
    *,
    options: Mapping[str, Any] | None = None,
    mode: str = "default",
) -> Any:
    compiler = partial(compile_aten_graph, options=Options.parse(options or {}, mode))
    return aot_autograd(
        fw_compiler=partial(compiler, is_inference=False),
        inference_compiler=partial(compiler, is_inference=True),
        partition_fn=min_cut_rematerialization_partition,
        decompositions=select_decompositions(),
        keep_inference_input_mutations=True,
    )(module, examples)

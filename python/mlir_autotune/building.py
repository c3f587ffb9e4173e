"""Has a plan tuned, loads the result, and reports on it."""

import logging
import tempfile
from pathlib import Path

from torch._ops import OperatorBase
from torch.fx import GraphModule

from . import _reports
from .background import Improving
from .importer.builder import UnsupportedError
from .libraries import KeptLibrary
from .options import Options
from .plan import Plan, describe_left
from .report import Report
from .runtime import Compiled, load
from .tuner import Tuner, background_tuner, tuner

BAD_USAGE = 2

log = logging.getLogger("mlir_autotune")


def tune(plan: Plan, options: Options, library: Path, by: Tuner) -> Report:
    """Writes the library, if the plan has a function, and returns the report."""
    if not plan.signatures:
        return Report(plan.left_to_pytorch)
    kept = KeptLibrary(plan, options)
    if text := kept.fetch(library):
        return Report(plan.left_to_pytorch, text)
    source = library.with_name("graph.mlir")
    source.write_text(plan.mlir)
    flags = ["--abi=device", "--emit=shared", *plan.flags, *options.list_flags(plan.device)]
    answer = by.tune([str(source), "-o", str(library), *flags])
    if answer.exit_code == BAD_USAGE:
        raise ValueError(f"bad options for mlir_autotune: {answer.messages.strip()}")
    if answer.exit_code != 0:
        raise UnsupportedError(f"the tuner failed: {answer.messages.strip() or 'it died'}")
    is_urgent = options.has("remarks") or "warning:" in answer.messages
    log.log(logging.WARNING if is_urgent else logging.INFO, "%s", answer.messages.rstrip())
    if not is_urgent:
        kept.keep(library, answer.report)
    return Report(plan.left_to_pytorch, answer.report, has_tuner_run=True)


def tune_and_load(plan: Plan, options: Options, by: Tuner) -> tuple[Compiled, Report]:
    with tempfile.TemporaryDirectory(prefix="mlir-autotune-") as folder:
        library = Path(folder, "libgraph.so")
        report = tune(plan, options, library, by)
        return load(plan, library), report


def build(plan: Plan, options: Options) -> Compiled:
    """Tunes a plan, and loads the library. Raises `UnsupportedError` if the tuner fails."""
    key = object()
    if options.has("strict") and (left := plan.left_to_pytorch):
        _reports[key] = Report(left)
        lines = [f"\n  {each['location']}: {each['op']}: {each['reason']}" for each in left]
        raise RuntimeError("strict is set, but these are left to PyTorch:" + "".join(lines))
    log.debug("%s\n%s", plan.mlir, plan.python)
    is_in_background = options.is_in_background and bool(plan.signatures)
    first = options.for_guesses() if is_in_background else options
    run, _reports[key] = tune_and_load(plan, first, tuner)

    def search() -> Compiled:
        tuned, _reports[key] = tune_and_load(plan, options, background_tuner)
        return tuned

    return Improving(run, search, plan.device) if is_in_background else run


def leave_to_pytorch(module: GraphModule, reason: str, options: Options) -> Compiled:
    if any(map(options.has, ("strict", "require-db", "verify"))):
        raise RuntimeError(f"mlir_autotune cannot compile a graph, since {reason}")
    ops = [node for node in module.graph.nodes if isinstance(node.target, OperatorBase)]
    _reports[object()] = Report([describe_left(node, reason.partition("\n")[0]) for node in ops])
    log.warning("mlir_autotune leaves a whole graph to PyTorch, since %s", reason)
    module.recompile()
    return lambda inputs: module(*inputs)

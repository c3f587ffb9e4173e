"""Keeps plans in AOTAutograd's cache, so that a new process need not trace and import again.

A plan holds no kernel. Those are in the database, and in the library that is kept for it.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from torch._functorch import config
from torch._functorch.aot_autograd import SerializableAOTDispatchCompiler
from torch._inductor import codecache
from torch._inductor.output_code import OutputCode
from torch.fx import GraphModule

from .building import build
from .importer.builder import require
from .importer.nodes import find_source_line
from .options import Options
from .plan import Plan
from .runtime import Compiled


class CachedGraph(OutputCode):  # type: ignore[misc]
    """If `post_compile` raises an error, AOTAutograd traces the graph as if it were not stored."""

    def __init__(self, run: Compiled, plan: Plan | None, options: Options) -> None:
        self._run, self._plan, self._options = run, plan, options
        self._boxed_call = True

    def __call__(self, inputs: list[Any]) -> Any:
        return self._run(inputs)

    def prepare_for_serialization(self) -> None:
        del self._run
        plain = torch.Tensor | torch.device | str | float | complex
        if self._plan and not all(
            isinstance(each, plain) for each in self._plan.constants.values()
        ):
            self._plan = None

    def post_compile(self, *_: Any) -> None:
        require(self._plan, "the graph had no plan that could be stored")
        assert self._plan
        self._run = build(self._plan, self._options)


def applies_to(module: GraphModule, examples: Sequence[Any], options: Options) -> bool:
    """A backward pass is compiled later, when the cache's settings are no longer ours."""
    if options.freezes or options.has("no-db"):
        return False
    # A plan may have fixed the value of a float, and the cache would not check that.
    if any(
        isinstance(node.meta.get("example_value"), torch.SymFloat) for node in module.graph.nodes
    ):
        return False
    may_record = torch.is_grad_enabled() or any(
        node.target is torch._C._set_grad_enabled for node in module.graph.nodes
    )
    return not (may_record and any(getattr(each, "requires_grad", False) for each in examples))


@cache
def hash_package() -> bytes:
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


@contextmanager
def leave_inductor_out() -> Iterator[None]:
    """For its key, the cache would import all of Inductor, and hash Triton's binary."""
    gpu = torch.cuda.get_device_name() if torch.cuda.is_initialized() else "none"
    with (
        patch.object(codecache, "init_backend_registration", lambda: None, create=True),
        patch.object(codecache.CacheBase, "get_system", staticmethod(lambda: {"hash": gpu})),
    ):
        yield


@contextmanager
def enable(module: GraphModule, options: Options, compiler: Callable[..., Any]) -> Iterator[Any]:
    """Yields the compiler to give to AOTAutograd. The key gains all else that a plan depends on."""
    precisions = torch.backends.cuda.matmul.fp32_precision, torch.backends.cudnn.conv.fp32_precision
    casts = [
        (torch.is_autocast_enabled(each), torch.get_autocast_dtype(each))
        for each in ("cpu", "cuda")
    ]
    types = torch.get_default_dtype(), casts, precisions
    lines = [find_source_line(node) for node in module.graph.nodes]
    facts = torch.compiler.config.cache_key_tag, hash_package(), options, types, lines
    tag = hashlib.sha256(repr(facts).encode()).hexdigest()
    with (
        config.patch(bundled_autograd_cache=True),
        torch.compiler.config.patch(cache_key_tag=tag),
        leave_inductor_out(),
    ):
        yield SerializableAOTDispatchCompiler(CachedGraph, compiler)

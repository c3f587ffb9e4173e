"""Runs a graph's best guesses while a thread waits for its winners."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import torch

from . import _searches
from .importer.builder import UnsupportedError
from .runtime import Compiled


class Improving:
    """The first library stays loaded, since a CUDA graph may have captured its kernels."""

    def __init__(self, run: Compiled, search: Callable[[], Compiled], device: torch.device) -> None:
        self._run = self._best = run
        self._is_on_gpu = device.type == "cuda"
        # Python does not wait for a daemon. The tuner then stores what it has measured.
        thread = threading.Thread(target=self._wait, args=(search,), daemon=True)
        thread.start()
        _searches.append(thread)

    def _wait(self, search: Callable[[], Compiled]) -> None:
        try:
            self._best = search()
        except (UnsupportedError, OSError, ValueError) as error:
            log = logging.getLogger("mlir_autotune")
            log.warning("mlir_autotune keeps the best guesses of a graph, since %s", error)

    def __call__(self, inputs: list[Any]) -> Any:
        # A library's first call loads its kernels, which cannot be captured.
        if self._best is not self._run and not (
            self._is_on_gpu and torch.cuda.is_current_stream_capturing()
        ):
            self._run = self._best
        return self._run(inputs)

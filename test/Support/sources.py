"""Collects the MLIR that the PyTorch back end tunes."""

from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from mlir_autotune.tuner import tuner


@contextmanager
def keep_sources(path):
    """Writes the functions of all the graphs to one file."""
    plain_tune, sources = tuner.tune, []

    def tune(arguments):
        sources.append(Path(arguments[0]).read_text().replace("@graph_", f"@graph{len(sources)}_"))
        return plain_tune(arguments)

    with mock.patch.object(tuner, "tune", tune):
        yield
    Path(path).write_text("".join(sources))

"""Runs a function in a process of its own."""

import multiprocessing
import os
from collections.abc import Callable
from typing import TypeVar

from tuned import CaseError

T = TypeVar("T")


def call_apart(function: Callable[[], T]) -> T:
    """The caller must not have used CUDA, which does not survive a fork."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def answer() -> None:
        try:
            writer.send(function())
        except CaseError as error:
            writer.send(error)
        # Inductor leaves threads that an orderly exit would wait for.
        os._exit(0)

    child = context.Process(target=answer)
    child.start()
    writer.close()
    try:
        result: T | CaseError = reader.recv()
    except EOFError:
        result = CaseError("its process died")
    child.join()
    if isinstance(result, CaseError):
        raise result
    return result

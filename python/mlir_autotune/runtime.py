"""What a graph's Python calls: the functions of its tuned library, and PyTorch's allocator."""

import ctypes
import math
import struct
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import torch
from torch._C._dynamo import guards

from .freezing import Frozen
from .plan import Plan, Signature

ARRAY_ALIGNMENT, SCRATCH_ALIGNMENT = 16, 256

Compiled = Callable[[list[Any]], Any]
Tensors = tuple[torch.Tensor, ...]
get_address = torch.Tensor.data_ptr


def get_allocator(device: torch.device) -> Callable[..., torch.Tensor]:
    """The allocator takes a shape, strides and a type."""
    allocate: Callable[..., torch.Tensor] = getattr(guards, f"_empty_strided_{device.type}")
    return allocate


def get_span(tensor: torch.Tensor) -> torch.Tensor:
    """Returns the memory from a tensor's first element to its last."""
    last = sum((size - 1) * step for size, step in zip(tensor.shape, tensor.stride(), strict=True))
    return tensor.as_strided([last + 1], [1])


def restride(tensor: torch.Tensor, strides: tuple[int, ...]) -> torch.Tensor:
    if tensor.stride() == strides:
        return tensor
    pairs = zip(tensor.shape, tensor.stride(), strides, strict=True)
    if all(size <= 1 or actual == wanted for size, actual, wanted in pairs):
        return tensor.as_strided(tensor.shape, strides)
    return tensor.new_empty_strided(tensor.shape, strides).copy_(tensor)


class TunedFunction:
    """Runs on PyTorch's current stream, with scratch memory from its allocator."""

    def __init__(self, library: ctypes.CDLL, signature: Signature, device: torch.device) -> None:
        self._launch = library[f"{signature.name}_with_scratch_packed"]
        self._query = library[f"{signature.name}_scratch_bytes_packed"]
        self._error = library[f"{signature.name}_error"]
        self._error.restype = ctypes.c_char_p
        scalars, dims = signature.scalars, signature.dims
        self._pack = struct.Struct(
            f"{signature.tensors}P{scalars}{signature.results}P{dims}qPqP"
        ).pack
        self._pack_query = struct.Struct(f"{scalars}{dims}qP").pack
        self._get_scratch_bytes = lru_cache(maxsize=256)(self._ask_scratch_bytes)
        self._allocate = get_allocator(device)
        self._get_stream: Callable[[], int] = int
        if device.type == "cuda":
            self._get_stream = partial(torch._C._cuda_getCurrentRawStream, device.index)

    def __call__(
        self, tensors: Tensors, scalars: tuple[float, ...], results: Tensors, dims: tuple[int, ...]
    ) -> None:
        address = 0
        if size := self._get_scratch_bytes(scalars + dims):
            scratch = self._allocate((size + SCRATCH_ALIGNMENT,), (1,), torch.uint8)
            address = (scratch.data_ptr() + SCRATCH_ALIGNMENT) & -SCRATCH_ALIGNMENT
        words = self._pack(
            *map(get_address, tensors),
            *scalars,
            *map(get_address, results),
            *dims,
            address,
            size,
            self._get_stream(),
        )
        if self._launch(words):
            self._retry_aligned(tensors, scalars, results, dims)

    def _ask_scratch_bytes(self, numbers: tuple[float, ...]) -> int:
        size = ctypes.c_int64()
        if self._query(self._pack_query(*numbers, ctypes.addressof(size))):
            raise self._take_error()
        return size.value

    def _retry_aligned(
        self, tensors: Tensors, scalars: tuple[float, ...], results: Tensors, dims: tuple[int, ...]
    ) -> None:
        """The library checks the alignment of its arrays first, so the usual call need not."""
        copies = {
            id(each): get_span(each).clone()
            for each in tensors
            if each.numel() and get_address(each) % ARRAY_ALIGNMENT
        }
        if not copies:
            raise self._take_error()
        inputs, outputs = (
            tuple(copies.get(id(each), each) for each in arrays) for arrays in (tensors, results)
        )
        self(inputs, scalars, outputs, dims)
        for result, output in zip(results, outputs, strict=True):
            if output is not result:
                get_span(result).copy_(output)

    def _take_error(self) -> RuntimeError:
        return RuntimeError(f"mlir_autotune: {self._error().decode()}")


def load(plan: Plan, library_path: Path) -> Compiled:
    namespace = {
        "torch": torch,
        "math": math,
        "empty": get_allocator(plan.device),
        "reinterpret": guards._reinterpret_tensor,
        "restride": restride,
        "Frozen": Frozen,
        **plan.constants,
    }
    if plan.signatures:
        library = ctypes.CDLL(str(library_path))
        for signature in plan.signatures:
            namespace[signature.name] = TunedFunction(library, signature, plan.device).__call__
    exec(compile(plan.python, "<mlir_autotune>", "exec"), namespace)
    run: Compiled = namespace["run"]
    return run

"""Calls the library of chain.mlir as part of a larger CUDA program: share_a_gpu.py LIBRARY CASE"""

import array
import ctypes
import sys
import threading
from ctypes import byref, c_size_t, c_void_p

COUNT = 64 * 64
cuda, library = ctypes.CDLL("libcuda.so.1"), ctypes.CDLL(sys.argv[1])
library.chain_error.restype = ctypes.c_char_p
context = c_void_p()


def call(name, *arguments):
    status = getattr(cuda, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def make(name, *arguments):
    handle = c_void_p()
    call(name, byref(handle), *arguments)
    return handle


def start():
    """Returns an array of ones and a stream."""
    call("cuInit", 0)
    call("cuDevicePrimaryCtxRetain", byref(context), 0)
    call("cuCtxSetCurrent", context)
    ones = make("cuMemAlloc_v2", c_size_t(4 * COUNT))
    call("cuMemsetD32_v2", ones, 0x3F800000, c_size_t(COUNT))
    call("cuCtxSynchronize")
    assert library.chain_init() == 0, library.chain_error()
    return ones, make("cuStreamCreate", 1)


def run_chain(ones, stream):
    """The first call launches, the second also records, and the third replays."""
    result = make("cuMemAlloc_v2", c_size_t(4 * COUNT))
    for _ in range(3):
        call("cuMemsetD32Async", result, 0, c_size_t(COUNT), stream)
        assert library.chain(ones, result, stream) == 0, library.chain_error()
        call("cuStreamSynchronize", stream)
        values = array.array("f", bytes(4 * COUNT))
        call("cuMemcpyDtoH_v2", c_void_p(values.buffer_info()[0]), result, c_size_t(4 * COUNT))
        assert set(values) == {2.0 * 64**3}, set(values)


def beside_synchronize():
    """Recording a graph must not make another thread's wait for the device fail."""
    ones, stream = start()
    statuses, is_over = set(), threading.Event()

    def synchronize():
        call("cuCtxSetCurrent", context)
        statuses.update(cuda.cuCtxSynchronize() for _ in iter(is_over.is_set, True))

    threading.Thread(target=synchronize, daemon=True).start()
    for _ in range(300):
        run_chain(ones, stream)
    is_over.set()
    assert statuses == {0}, statuses


def beside_blocked_stream():
    """After `chain_init`, a call must not wait for other streams, as loading a kernel does."""
    ones, stream = start()
    result, other = make("cuMemAlloc_v2", c_size_t(4 * COUNT)), make("cuStreamCreate", 1)
    is_released, has_timed_out = threading.Event(), []
    block = ctypes.CFUNCTYPE(None, c_void_p)(
        lambda _: has_timed_out.append(not is_released.wait(3))
    )
    call("cuLaunchHostFunc", other, block, None)
    assert library.chain(ones, result, stream) == 0, library.chain_error()
    is_released.set()
    call("cuCtxSynchronize")
    assert has_timed_out == [False], "the call waited for another stream"


def after_reset():
    """The context after a reset has the same handle, and none of the modules or the memory."""
    for _ in range(3):
        run_chain(*start())
        call("cuDevicePrimaryCtxReset_v2", 0)


globals()[sys.argv[2]]()

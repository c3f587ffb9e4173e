"""Calls a function of a library that `--emit=shared` wrote, on NumPy arrays."""

import ctypes
import functools
from ctypes import byref, c_int64, c_size_t, c_void_p


@functools.cache
def start_cuda():
    cuda, context = ctypes.CDLL("libcuda.so.1"), c_void_p()
    assert cuda.cuInit(0) == cuda.cuDevicePrimaryCtxRetain(byref(context), 0) == 0
    assert cuda.cuCtxSetCurrent(context) == 0
    return cuda


def call_library(library, name, values, abi, device):
    """`values` are arrays and integers, in the header's order. It fills in the results."""

    def call(symbol, *arguments):
        describe_error = library[f"{name}_error"]
        describe_error.restype = ctypes.c_char_p
        assert library[symbol](*arguments) == 0, describe_error()

    passed = [c_int64(v) if isinstance(v, int) else c_void_p(v.ctypes.data) for v in values]
    if abi == "host":
        return call(name, *passed)
    if device == "host":
        call(f"{name}_init")
        return call(name, *passed, None)

    cuda = start_cuda()
    call(f"{name}_init")
    copies = {index: c_void_p() for index, v in enumerate(values) if not isinstance(v, int)}
    for index, copy in copies.items():
        size = c_size_t(values[index].nbytes)
        assert cuda.cuMemAlloc_v2(byref(copy), size) == 0
        assert cuda.cuMemcpyHtoD_v2(copy, passed[index], size) == 0
    call(name, *(copies.get(index, each) for index, each in enumerate(passed)), None)
    for index, copy in copies.items():
        assert cuda.cuMemcpyDtoH_v2(passed[index], copy, c_size_t(values[index].nbytes)) == 0
        assert cuda.cuMemFree_v2(copy) == 0

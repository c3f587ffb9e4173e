"""Calls a function of a library that `--emit=shared` wrote, on NumPy arrays."""

import ctypes
import functools
from ctypes import byref, c_size_t, c_void_p


@functools.cache
def start_cuda():
    cuda, context = ctypes.CDLL("libcuda.so.1"), c_void_p()
    assert cuda.cuInit(0) == cuda.cuDevicePrimaryCtxRetain(byref(context), 0) == 0
    assert cuda.cuCtxSetCurrent(context) == 0
    return cuda


def call_library(library, name, arrays, abi, device):
    """`arrays` are the arguments and then the results, which it fills in."""

    def call(symbol, *arguments):
        describe_error = library[f"{name}_error"]
        describe_error.restype = ctypes.c_char_p
        assert library[symbol](*arguments) == 0, describe_error()

    addresses = [c_void_p(array.ctypes.data) for array in arrays]
    if abi == "host":
        return call(name, *addresses)
    if device == "host":
        call(f"{name}_init")
        return call(name, *addresses, None)

    cuda, copies = start_cuda(), [c_void_p() for _ in arrays]
    call(f"{name}_init")
    for array, address, copy in zip(arrays, addresses, copies, strict=True):
        assert cuda.cuMemAlloc_v2(byref(copy), c_size_t(array.nbytes)) == 0
        assert cuda.cuMemcpyHtoD_v2(copy, address, c_size_t(array.nbytes)) == 0
    call(name, *copies, None)
    for array, address, copy in zip(arrays, addresses, copies, strict=True):
        assert cuda.cuMemcpyDtoH_v2(address, copy, c_size_t(array.nbytes)) == 0
        assert cuda.cuMemFree_v2(copy) == 0

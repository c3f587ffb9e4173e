"""Calls a function of a library that `--emit=shared` wrote, on NumPy arrays.

As a program, it makes the calls that are pickled on its input, each with the path of its library.
"""

import ctypes
import functools
import pickle
import sys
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
    arrays = {id(each): each for each in values if not isinstance(each, int)}
    copies = {key: c_void_p() for key in arrays}
    for key, copy in copies.items():
        size, host = c_size_t(arrays[key].nbytes), c_void_p(arrays[key].ctypes.data)
        assert cuda.cuMemAlloc_v2(byref(copy), size) == 0
        assert cuda.cuMemcpyHtoD_v2(copy, host, size) == 0
    call(name, *(copies.get(id(v), each) for v, each in zip(values, passed, strict=True)), None)
    for key, copy in copies.items():
        size, host = c_size_t(arrays[key].nbytes), c_void_p(arrays[key].ctypes.data)
        assert cuda.cuMemcpyDtoH_v2(host, copy, size) == 0
        assert cuda.cuMemFree_v2(copy) == 0


if __name__ == "__main__":
    for path, *rest in pickle.load(sys.stdin.buffer):
        call_library(ctypes.CDLL(path), *rest)

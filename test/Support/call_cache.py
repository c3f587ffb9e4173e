"""Appends tokens with the library of examples/cache.mlir, past both ends of the cache.

call_cache.py LIBRARY DEVICE
"""

import ctypes
import struct
import sys
from ctypes import byref, c_int64, c_size_t, c_void_p

from call_library import start_cuda

path, device = sys.argv[1:]
library = ctypes.CDLL(path)
cuda = start_cuda() if device == "cuda" else None
ROW, ROWS, STEPS = 2048, 3, 7

# The cache has two spare rows on each side. The position and the tokens follow.
tokens = [bytes([step + 1]) * ROW for step in range(STEPS)]
memory = b"".join([bytes(ROW * (ROWS + 4)), struct.pack("q", -2).ljust(ROW, b"\0"), *tokens])
host = ctypes.create_string_buffer(len(memory) + 256)
start = on_host = (ctypes.addressof(host) + 255) & -256
ctypes.memmove(on_host, memory, len(memory))
if cuda:
    allocation = c_void_p()
    assert cuda.cuMemAlloc_v2(byref(allocation), c_size_t(len(memory))) == 0
    assert cuda.cuMemcpyHtoD_v2(allocation, memory, c_size_t(len(memory))) == 0
    start = allocation.value

cache, position = c_void_p(start + 2 * ROW), c_void_p(start + (ROWS + 4) * ROW)
assert library.append_init() == 0
for step in range(STEPS):
    token = c_void_p(position.value + (step + 1) * ROW)
    assert library.append(cache, position, token, cache, position, c_int64(ROWS), None) == 0

if cuda:
    assert cuda.cuCtxSynchronize() == 0
    assert cuda.cuMemcpyDtoH_v2(c_void_p(on_host), allocation, c_size_t(len(memory))) == 0
spare = bytes(2 * ROW)
expected = b"".join([spare, *tokens[2 : 2 + ROWS], spare, struct.pack("q", STEPS - 2)])
assert ctypes.string_at(on_host, len(expected)) == expected

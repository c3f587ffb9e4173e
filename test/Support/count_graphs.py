"""Counts the graphs that @chain of Inputs/any-shape.mlir makes on the stand-in driver.

count_graphs.py LIBRARY
"""

import ctypes
import sys
from ctypes import c_int, c_int64, c_void_p

library, driver = ctypes.CDLL(sys.argv[1]), ctypes.CDLL("libcuda.so.1")
made, alive, launched = (
    c_int.in_dll(driver, f"standInGraph{name}") for name in ("sMade", "sAlive", "Launches")
)
memory = ctypes.create_string_buffer(1 << 16)
array = c_void_p((ctypes.addressof(memory) + 15) & -16)


def run(sizes):
    """Returns how many graphs the calls make, and how many they launch."""
    made.value = launched.value = 0
    for n in sizes:
        assert library.chain(array, array, array, c_int64(n), c_int64(n), None) == 0
    assert alive.value <= 16
    return made.value, launched.value


assert library.chain_init() == 0
assert run([1000]) == (0, 0)
# The pointers are the same, so only the size tells the graphs apart.
assert run(5 * [7, 8]) == (2, 6)
# Sizes that come once cost no graph, and push none out.
assert run([*range(100, 300), 7, 8]) == (0, 2)
# With sizes that come twice, or with more than there is room for, few are recorded in vain.
assert run(n for n in range(300, 500) for _ in range(2))[0] <= 17
assert run(20 * [*range(10, 50)])[0] <= 20
assert run(300 * [9])[1] > 0

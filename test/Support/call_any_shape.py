"""Calls the library of Inputs/any-shape.mlir as a C program would, at good sizes and at bad ones.

call_any_shape.py LIBRARY ABI DEVICE
"""

import ctypes
import sys
from array import array
from ctypes import byref, c_int64, c_size_t, c_void_p

from call_library import start_cuda

path, abi, device = sys.argv[1:]
library = ctypes.CDLL(path)
cuda = start_cuda() if (abi, device) == ("device", "cuda") else None
UNTOUCHED = 77


class Buffer:
    """Floats where the library wants them, aligned to 256 bytes."""

    def __init__(self, values):
        data = array("f", values).tobytes()
        self.size, self.pointer = len(data), c_void_p()
        if cuda:
            assert cuda.cuMemAlloc_v2(byref(self.pointer), c_size_t(self.size + 1)) == 0
            assert not data or cuda.cuMemcpyHtoD_v2(self.pointer, data, c_size_t(self.size)) == 0
            assert cuda.cuCtxSynchronize() == 0
        else:
            self.memory = ctypes.create_string_buffer(self.size + 256)
            self.pointer.value = (ctypes.addressof(self.memory) + 255) & -256
            ctypes.memmove(self.pointer, data, self.size)

    def read(self):
        data = ctypes.create_string_buffer(self.size)
        if cuda:
            assert cuda.cuCtxSynchronize() == 0
            assert (
                not self.size or cuda.cuMemcpyDtoH_v2(data, self.pointer, c_size_t(self.size)) == 0
            )
        else:
            ctypes.memmove(data, self.pointer, self.size)
        return list(array("f", data.raw))


def blank(count):
    return Buffer([UNTOUCHED] * count)


def invoke(name, suffix, *arguments):
    """Returns the error, or an empty string."""
    converted = [
        c_int64(each) if isinstance(each, int) else getattr(each, "pointer", each)
        for each in arguments
    ]
    describe_error = library[f"{name}_error"]
    describe_error.restype = ctypes.c_char_p
    return describe_error().decode() if library[name + suffix](*converted) else ""


def call(name, *arguments):
    return invoke(name, "", *arguments, *([None] if abi == "device" else []))


def ask(name, suffix, count, *arguments):
    answer = (c_int64 * count)()
    return invoke(name, suffix, *arguments, answer) or list(answer)


def expect(actual, expected):
    assert actual == expected, f"{actual!r:.300} is not {expected!r:.300}"


def expect_error(part, name, *arguments):
    buffers = [each for each in arguments if isinstance(each, Buffer)]
    before = [each.read() for each in buffers]
    error = call(name, *arguments)
    assert part in error, f"{error!r} lacks {part!r}"
    expect([each.read() for each in buffers], before)


def check_chain():
    # The same pointers come with each size, several times, and there are more sizes than graphs.
    most = 1031
    x, y = Buffer(range(4 * most)), Buffer([1] * 4 * most)
    result, fresh = blank(4 * most), blank(4 * most)
    for n in [0, 1, 7, 1, 257, *range(3, 25), most, 7]:
        expect(ask("chain", "_result_shapes", 1, n, n), [4 * n])
        for _ in range(4):
            if cuda:
                assert (
                    cuda.cuMemcpyDtoD_v2(result.pointer, fresh.pointer, c_size_t(fresh.size)) == 0
                )
            else:
                ctypes.memmove(result.pointer, fresh.pointer, fresh.size)
            expect(call("chain", x, y, result, n, n), "")
            expect(result.read(), [3 * i + 1 for i in range(4 * n)] + [UNTOUCHED] * 4 * (most - n))
    expect(call("chain", None, None, None, 0, 0), "")
    unequal = "dimension 0 of argument 1 (to match dimension 0 of argument 0) is 6, but must be 5"
    expect_error(unequal, "chain", x, y, result, 5, 6)
    expect(ask("chain", "_result_shapes", 1, 5, 6), unequal)
    expect_error("dimension 0 of argument 0 is -1,", "chain", x, y, result, -1, -1)
    expect_error("is 100001, but must be from 0 to 100000", "chain", x, y, result, 100001, 100001)
    expect_error(f"dimension 0 of argument 0 is {2**62},", "chain", x, y, result, 2**62, 2**62)


def check_own_scratch():
    n = 301
    x, y = Buffer(range(4 * n)), Buffer([1] * 4 * n)
    [needed] = ask("chain", "_scratch_bytes", 1, n, n)
    expect(needed, 2 * (-(-16 * n // 256) * 256))
    calls = [(blank(4 * n), blank(needed // 4 + 1), c_void_p()) for _ in range(2)]
    for _, _, stream in calls:
        assert not cuda or cuda.cuStreamCreate(byref(stream), 1) == 0
    for result, scratch, stream in 4 * calls:
        expect(invoke("chain", "_with_scratch", x, y, result, n, n, scratch, needed, stream), "")
    for result, scratch, _ in calls:
        expect(result.read(), [3 * i + 1 for i in range(4 * n)])
        assert scratch.read()[0] != UNTOUCHED and scratch.read()[-1] == UNTOUCHED

    result, scratch = blank(4 * n), calls[0][1]
    for given, size, error in [
        (scratch, 16, f"the scratch memory has 16 bytes, but these sizes need {needed}"),
        (None, needed, "the scratch memory is null"),
        (scratch.pointer.value + 4, needed, "the scratch memory is not aligned to 256 bytes"),
    ]:
        expect(invoke("chain", "_with_scratch", x, y, result, n, n, given, size, None), error)
    expect(result.read(), [UNTOUCHED] * 4 * n)


def check_views():
    x = Buffer(range(404))
    for n in (0, 1, 7):
        twice, same = blank(4 * n), blank(4 * n)
        expect(ask("reshaped", "_result_shapes", 3, 4 * n), [n, 4, 4 * n])
        expect(call("reshaped", x, twice, same, 4 * n), "")
        expect((twice.read(), same.read()), (list(range(0, 8 * n, 2)), list(range(4 * n))))

        part = blank(n)
        expect(ask("window", "_result_shapes", 1, 3, n, 10), [n])
        expect(call("window", x, 3, n, part, 10), "")
        expect(part.read(), [-3 - i for i in range(n)])

        rows = blank(4 * n)
        expect(call("strided", x.pointer.value + 4, rows, n, n, 9), "")
        expect(rows.read(), [-1 - 9 * i - j for i in range(n) for j in range(4)])
    expect_error(
        "dimension 0 of argument 0 is 7, but must be 4", "reshaped", x, blank(8), blank(8), 7
    )
    expect_error("the list is too long", "reshaped", x, blank(404), blank(404), 404)
    expect_error("leaves in its operand is -1, but must be from 0", "window", x, 8, 3, blank(3), 10)
    expect_error("is -3, but must be from 0", "window", x, 0, -3, blank(3), 10)


def check_updates():
    cache, copy = blank(20), blank(20)
    expect(call("append", cache, Buffer(range(4)), 3, cache, 5), "")
    expect(call("append", cache, Buffer(range(4, 8)), 4, copy, 5), "")
    expect([cache.read(), copy.read()], 2 * [[UNTOUCHED] * 12 + list(range(8))])
    expect_error(
        "leaves in its operand is -1, but must be from 0", "append", cache, blank(4), 5, cache, 5
    )

    square = Buffer(range(25))
    expect(call("turned", square, square), "")
    expect(square.read(), [5 * j + i for i in range(5) for j in range(5)])

    for n in (0, 1, 7):
        for steps, factor in [(0, 1), (1, 3), (2, 7), (7, 577)]:
            a, result = Buffer(range(4 * n)), blank(4 * n)
            expect(call("rotated", a, a, steps, result, n, n), "")
            expect(
                (a.read(), result.read()), (list(range(4 * n)), [factor * i for i in range(4 * n)])
            )
    expect_error("dimension 0 of argument 1 (to match", "rotated", a, a, 2, result, 7, 6)


if abi == "device":
    for each in ("chain", "reshaped", "window", "strided", "append", "turned", "rotated"):
        expect(invoke(each, "_init"), "")
    check_own_scratch()
check_chain()
check_views()
check_updates()

"""Chooses the sizes for which a function with symbolic ones is tuned."""

from collections.abc import Iterator, Mapping

import sympy
from torch.utils._sympy.value_ranges import ValueRanges, bound_sympy

from .importer.builder import INDEX, Function, Size, is_static

# A symbol without bounds of the user's is tuned for this range around the size that was traced.
SMALLER, LARGER = 4, 16
MAX_BOUND = 1 << 31

Hints = Mapping[sympy.Symbol, int | None]


def choose_range(hint: int, known: ValueRanges) -> ValueRanges:
    """A bound far from `hint` is a guard's and not the user's, and so is a least size of 2."""
    low, high = sorted((hint // SMALLER, hint * LARGER))
    if known.upper <= hint * LARGER**2:
        low, high = known.lower if known.lower > 2 else low, known.upper
    return ValueRanges(max(low, known.lower), high)


def format_range(size: Size, function: Function, hints: Hints) -> str:
    """Returns nothing if it is unknown, as for a size that depends on data."""
    if is_static(size):
        return str(size)
    ranges = {}
    for symbol in size.free_symbols:
        if not (hint := hints[symbol]):
            return ""
        ranges[symbol] = choose_range(hint, function.shapes.var_to_range[symbol])
    bounds = bound_sympy(size, ranges)
    low, high = max(bounds.lower, 1), bounds.upper
    return f"{low}..{high}" if low < high < MAX_BOUND else ""


def list_shape_flags(function: Function, hints: Hints) -> Iterator[str]:
    for position, each in enumerate(function.parameters):
        sizes = each.shape or ((each.source,) if each.type == INDEX else ())
        ranges = [format_range(size, function, hints) for size in sizes]
        if all(ranges) and not is_static(*sizes) and 0 not in sizes:
            yield f"--shape={function.name}:{position}={'x'.join(ranges)}"

"""Prints a file's kernels with the first candidate of one generator alone, or else their first."""

import sys
from pathlib import Path

from pinning import narrow_candidates

plugin, source, generator, options = sys.argv[1:]


def choose(by_generator):
    return (by_generator.get(generator) or next(iter(by_generator.values())))[:1]


pinned = narrow_candidates(plugin, Path(source).read_text(), options, choose)
assert f'<"{generator}"' in pinned, f"no kernel has {generator}"
print(pinned)

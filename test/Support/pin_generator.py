"""Prints a file's kernels with the first candidate of one generator alone."""

import sys
from pathlib import Path

from pinning import narrow_candidates

plugin, source, generator, options = sys.argv[1:]
print(narrow_candidates(plugin, Path(source).read_text(), options, lambda by: by[generator][:1]))

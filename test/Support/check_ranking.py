"""Compares the order of the benchmark's candidates with their recorded times."""

import statistics
import sys
from pathlib import Path

benchmarks, path = sys.argv[1:]
sys.path.append(benchmarks)
from recordings import CASES, OF_CASES, Recording  # noqa: E402
from runs import Driver  # noqa: E402

driver, best_of_four = Driver(Path(path), "cuda", Path()), []
for file in OF_CASES.glob("*.txt"):
    recording = Recording.read(file)
    lists = driver.list_candidates(CASES / f"{file.stem}.mlir", "target=sm_90a").get_labels()
    for name, labels in zip(recording.kernels, lists, strict=True):
        times = recording.get_times(name)
        order = [times[label] for label in labels if label in times]
        assert order[:16] == [*times.values()][:16], f"{name}: run `cost_model.py judge`"
        best_of_four.append(min(order[:4]) / min(order))
assert len(best_of_four) >= 20
assert statistics.mean(best_of_four) < 1.02, best_of_four

"""Reads the stand-in driver's log: check_device_log.py LOG DEVICES TUNERS

Each benchmark child must be on a device of its own, every device must be used, and
no device may run two things at once.
"""

import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

log, device_count, tuner_count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
busy = defaultdict(list)
children = defaultdict(set)
for line in Path(log).read_text().splitlines():
    parent, child, device, start, end = map(int, line.split())
    busy[device].append((start, end))
    children[parent, device].add(child)

problems = []
for (_, device), pids in sorted(children.items()):
    if len(pids) > 1:
        problems.append(f"{len(pids)} children of one tuner share device {device}")
if len(children) != device_count * tuner_count:
    problems.append(f"only devices {sorted(device for _, device in children)} were used")
for device, spans in sorted(busy.items()):
    if any(end > start for (_, end), (start, _) in pairwise(sorted(spans))):
        problems.append(f"measurements overlap on device {device}")
sys.exit("\n".join(problems) or None)

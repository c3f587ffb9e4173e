"""Signals a tuner once it has children, and requires that they all end.

interrupt.py SIGNAL STATUS COMMAND...

With $CALLS, it waits for the stalling linker to stall.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from processes import is_alive, list_children, list_descendants, wait_until


def is_ready():
    if "CALLS" not in os.environ:
        return len(list_children(tuner.pid)) >= 3
    with suppress(OSError):
        names = (Path(f"/proc/{pid}/comm").read_text() for pid in list_descendants(tuner.pid))
        return "sleep\n" in names


tuner = subprocess.Popen(sys.argv[3:])
wait_until(is_ready)
descendants = list_descendants(tuner.pid)
tuner.send_signal(signal.Signals[sys.argv[1]])
assert tuner.wait() == int(sys.argv[2]), tuner.returncode
wait_until(lambda: not any(map(is_alive, descendants)))

"""Stops a tuner's first worker as it loads, kills the tuner, and requires that the worker ends.

stop_early.py COMMAND...
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from processes import is_alive, list_children, wait_until


def find_workers():
    for pid in list_children(tuner.pid):
        if b"compile-worker" in Path(f"/proc/{pid}/cmdline").read_bytes():
            yield pid


tuner = subprocess.Popen(sys.argv[1:])
while not (worker := next(find_workers(), None)):
    assert tuner.poll() is None
os.kill(worker, signal.SIGSTOP)
wait_until(lambda: len(list_children(tuner.pid)) >= 2)
tuner.kill()
tuner.wait()
try:
    wait_until(lambda: not is_alive(worker))
except AssertionError:
    os.kill(worker, signal.SIGKILL)
    raise

"""Signals a tuner once it has children, and requires that they all end.

interrupt.py SIGNAL STATUS COMMAND...
"""

import signal
import subprocess
import sys
import time
from pathlib import Path


def read(path):
    try:
        return Path(path).read_text()
    except OSError:
        return ""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)


def list_children(pid):
    stats = (read(path) for path in Path("/proc").glob("[0-9]*/stat"))
    return [stat.split()[0] for stat in stats if stat and stat.rsplit(")")[-1].split()[1] == pid]


def is_alive(pid):
    return read(f"/proc/{pid}/stat").rsplit(")")[-1].split()[:1] not in ([], ["Z"])


tuner = subprocess.Popen(sys.argv[3:])
wait_until(lambda: len(list_children(str(tuner.pid))) >= 3)
children = list_children(str(tuner.pid))
tuner.send_signal(signal.Signals[sys.argv[1]])
assert tuner.wait() == int(sys.argv[2]), tuner.returncode
wait_until(lambda: not any(map(is_alive, children)))

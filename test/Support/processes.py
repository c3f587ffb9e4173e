"""Watches processes through /proc."""

import time
from pathlib import Path


def read_stat(pid):
    """The fields after the name: the state, the parent, and so on."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()
    except OSError:
        return []


def list_children(pid):
    pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return [each for each in pids if read_stat(each)[1:2] == [str(pid)]]


def list_descendants(pid):
    return [each for child in list_children(pid) for each in [child, *list_descendants(child)]]


def is_alive(pid):
    return read_stat(pid)[:1] not in ([], ["Z"])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)

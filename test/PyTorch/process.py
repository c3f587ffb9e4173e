"""The life of the resident tuner. Its steps run in order, in a process that this one then kills."""

import contextlib
import io
import multiprocessing
import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path


def list_tuners(parent):
    children = Path(f"/proc/{parent}/task").glob("*/children")
    pids = [int(pid) for each in children for pid in each.read_text().split()]
    return [pid for pid in pids if b"serve" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def wait_until_gone(pids):
    deadline = time.monotonic() + 60
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline, f"{pids} are still there"
        time.sleep(0.05)


class Terminal(io.StringIO):
    def __init__(self, on_progress=None):
        super().__init__()
        self.on_progress = on_progress

    def isatty(self):
        return True

    def write(self, text):
        if "tuning" in text and self.on_progress:
            action, self.on_progress = self.on_progress, None
            action()
        return super().write(text)


def use_back_end():
    import torch

    import mlir_autotune
    from mlir_autotune.tuner import parse_line

    # A job in the background ignores this signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    me, lengths = os.getpid(), iter(range(100, 200))
    assert not list_tuners(me)
    options = {"effort": "quick", "no_db": True, "jobs": 1, "strict": True}
    sine = torch.compile(torch.sin, backend="mlir_autotune", dynamic=False, options=options)
    [first] = list_tuners(me)

    def tune(on_progress=None):
        x = torch.randn(next(lengths))
        with contextlib.redirect_stderr(Terminal(on_progress)) as terminal:
            torch.testing.assert_close(sine(x), x.sin())
        assert "mlir_autotune: tuning: 0/1 kernels" in terminal.getvalue()
        return [each["pid"] for each in mlir_autotune.reports()[-1]["workers"]]

    workers = tune()
    loader = torch.utils.data.DataLoader(range(4), num_workers=1, multiprocessing_context="fork")
    assert [int(each) for each in loader] == [0, 1, 2, 3]
    assert tune() == workers and list_tuners(me) == [first]
    print("kept across graphs and a fork")

    tune(on_progress=lambda: os.kill(first, signal.SIGKILL))
    wait_until_gone(workers)
    [second] = list_tuners(me)
    assert second != first
    print("started again")

    try:
        tune(on_progress=lambda: os.kill(me, signal.SIGINT))
    except KeyboardInterrupt:
        assert not is_running(second)
        print("interrupted")
    workers = tune()

    # A tuner that dies within its answer leaves a part of the line.
    answer = b'{"exit_code":0,"report":{"kernels":[{}]}}\n'
    assert parse_line(answer) == {"exit_code": 0, "report": b'{"kernels":[{}]}'}
    for end in range(len(answer)):
        with unittest.TestCase().assertRaises(EOFError):
            parse_line(answer[:end])

    # This child outlives its parent, and must not keep the tuner alive.
    multiprocessing.get_context("fork").Process(target=os.read, args=(0, 1)).start()
    print("pids", *list_tuners(me), *workers, flush=True)
    os.read(0, 1)


if sys.argv[1:] == ["user"]:
    use_back_end()
else:
    command = [sys.executable, __file__, "user"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as user:
        while not (line := next(user.stdout)).startswith("pids"):
            print(line, end="")
        user.kill()
        wait_until_gone([*map(int, line.split()[1:])])
        print("ended with its parent")

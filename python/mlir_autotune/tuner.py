"""The `mlir-autotune serve` process that tunes all the graphs of this Python process."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

PACKAGE = Path(__file__).parent
# The tuner inherits these, so it is started again if one changes.
SETTINGS = ("CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_HOME", "XDG_CACHE_HOME")
# How long an interrupted tuner gets to store what it has measured.
GRACE_SECONDS = 5


@dataclass(frozen=True)
class Answer:
    # That of `mlir-autotune tune`, or None if the tuner died.
    exit_code: int | None
    # One line of JSON.
    report: bytes
    messages: str


def parse_line(line: bytes) -> dict[str, Any]:
    """Leaves the report, which is the last field of an answer, as text."""
    if not line.endswith(b"\n"):
        raise EOFError
    head, _, report = line.removesuffix(b"}\n").partition(b',"report":')
    return {**json.loads(head + b"}"), "report": report}


def show_progress(text: str) -> None:
    """Redraws one line of a terminal or a notebook. No text erases it."""
    if sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        line = f"mlir_autotune: {text}" if text else ""
        print(f"\r{line:79}", end="" if text else "\r", file=sys.stderr, flush=True)


def make_environment() -> dict[str, str]:
    """Prefers the ptxas of the CUDA that PyTorch was built for, which the driver must then run."""
    wheel = "cuda_nvcc" if (torch.version.cuda or "").startswith("12") else "cu13"
    toolkit = PACKAGE.parent / "nvidia" / wheel
    return ({"CUDA_HOME": str(toolkit)} if toolkit.is_dir() else {}) | dict(os.environ)


def find_driver() -> str:
    folders = os.pathsep.join([str(PACKAGE / "bin"), *os.get_exec_path()])
    return shutil.which("mlir-autotune", path=folders) or "mlir-autotune"


class Process:
    """It ends when nothing can read its answers any more, however this process goes."""

    def __init__(self) -> None:
        self.settings = [os.environ.get(name) for name in SETTINGS]
        self._messages = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        # In a session of its own, it gets no signal from the terminal.
        self._child = subprocess.Popen(
            [find_driver(), "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._messages,
            env=make_environment(),
            cwd="/",
            start_new_session=True,
        )
        assert self._child.stdin and self._child.stdout
        self._requests, self._answers = self._child.stdin, self._child.stdout

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, arguments: Sequence[str], show: Callable[[str], None]) -> Answer:
        self._messages.seek(0)
        self._messages.truncate()
        answer, has_progress = {}, False
        try:
            self._requests.write(json.dumps(arguments).encode() + b"\n")
            self._requests.flush()
            while "progress" in (answer := parse_line(self._answers.readline())):
                has_progress = True
                show(answer["progress"])
        except (BrokenPipeError, EOFError, json.JSONDecodeError):
            answer = {}
            self.stop()
        except BaseException:
            self.stop()
            raise
        finally:
            if has_progress:
                show("")
        self._messages.seek(0)
        return Answer(answer.get("exit_code"), answer.get("report", b""), self._messages.read())

    def stop(self) -> None:
        self._child.send_signal(signal.SIGINT)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(GRACE_SECONDS)
        finally:
            self._child.kill()

    def disown(self) -> None:
        """After a fork, the copies of the pipes would keep the parent's tuner alive."""
        null = os.open(os.devnull, os.O_RDWR)
        for pipe in (self._requests, self._answers):
            os.dup2(null, pipe.fileno(), inheritable=False)
        os.close(null)
        self._child.returncode = 0


class Tuner:
    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._lock = threading.Lock()
        self._process: Process | None = None
        os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        if self._process:
            self._process.disown()
        self._lock, self._process = threading.Lock(), None

    def start(self) -> Process:
        if self._process and self._process.settings != [os.environ.get(name) for name in SETTINGS]:
            self._process.stop()
        if not (self._process and self._process.is_alive):
            self._process = Process()
        return self._process

    def tune(self, arguments: Sequence[str]) -> Answer:
        """Takes the command line of `tune`. If the tuner dies, a new one tries once more."""
        with self._lock:
            answer = self.start().ask(arguments, self._show)
            if answer.exit_code in (None, 130):
                answer = self.start().ask(arguments, self._show)
            return answer


tuner = Tuner(show_progress)
# Searches in the background have their own, so that the next graph does not wait for them.
background_tuner = Tuner(lambda _: None)

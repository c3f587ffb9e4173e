"""Keeps the libraries that the tuner has built, for as long as its database stays the same.

A new process then need not have them built again. They lie in a folder that is named for the state
of the database. When this process tunes more kernels at the same effort, that changes no earlier
winner, so the folder takes the new name. Any other change leaves it behind.
"""

import hashlib
import os
import platform
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from torch._inductor.codecache import write_atomic
from torch._inductor.runtime.cache_dir_utils import cache_dir

from .options import Options
from .plan import Plan
from .tuner import find_driver, make_environment

# With any other, the tuner has more to do than to read its database.
PLAIN_FLAGS = {"allow", "db", "device", "effort", "jobs", "seed", "strict"}


def hash_facts(*facts: Any) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def describe_file(path: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


class KeptLibrary:
    """The place of one plan's library. A cache that cannot be read or written is no error."""

    def __init__(self, plan: Plan, options: Options) -> None:
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        database = options.flags.get("db") or caches / "mlir-autotune" / "results.sqlite"
        self._database = Path(database).absolute()
        self._applies = options.flags.keys() <= PLAIN_FLAGS
        owner = hash_facts(self._database, options.flags["effort"])
        self._root = Path(cache_dir(), "mlir_autotune", owner)
        self._folder = self._find_folder()
        cpu = platform.node(), torch.backends.cpu.get_cpu_capability()
        machine = torch.cuda.get_device_name(plan.device) if plan.device.type == "cuda" else cpu
        ptxas = Path(make_environment().get("CUDA_HOME", "/usr/local/cuda"), "bin", "ptxas")
        tools = describe_file(Path(find_driver())), describe_file(ptxas), shutil.which("ptxas")
        self._name = hash_facts(plan.mlir, plan.flags, options, machine, tools)

    def _find_folder(self) -> Path:
        return self._root / hash_facts(describe_file(self._database))

    def fetch(self, library: Path) -> bytes | None:
        """Writes the library if it is kept, and returns the report of the run that built it."""
        try:
            contents = zlib.decompress((self._folder / self._name).read_bytes())
        except (OSError, zlib.error):
            return None
        report, _, code = contents.partition(b"\n")
        library.write_bytes(code)
        return report

    def keep(self, library: Path, report: bytes) -> None:
        if not self._applies or not describe_file(self._database):
            return
        folder = self._find_folder()
        with suppress(OSError):
            self._folder.rename(folder)
        with suppress(OSError):
            contents = report + b"\n" + library.read_bytes()
            # Its checksum shows up a damaged file.
            write_atomic(str(folder / self._name), zlib.compress(contents, 1), make_dirs=True)
            for outdated in set(self._root.iterdir()) - {folder}:
                shutil.rmtree(outdated)

"""Tunes again and again while killing and stopping processes: soak.py FOLDER SEED RUNS

Each run has a kernel of its own, and all share one database. A run whose parent was signalled
is run again, as a user would.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from processes import is_alive, list_descendants, wait_until

folder, seed, runs = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
program = (Path(__file__).parent.parent / "Inputs/negate.mlir").read_text()
source, output, database = folder / "in.mlir", folder / "out.mlir", f"--db={folder}/db"
tune = ["mlir-autotune", "tune", source, "--device=host", "--effort=quick", "-j2", database]
tune += ["-o", output]


def disturb(tuner, chance):
    """Returns whether the parent was hit, and the processes that were seen."""
    seen = set()
    for _ in range(chance.randint(1, 3)):
        time.sleep(chance.uniform(0, 0.2))
        seen.update(list_descendants(tuner.pid))
        if chance.random() < 0.2:
            tuner.send_signal(chance.choice([signal.SIGKILL, signal.SIGINT, signal.SIGTERM]))
            return True, seen
        position, number = chance.random(), chance.choice([signal.SIGKILL, signal.SIGSTOP])
        if children := list_descendants(tuner.pid):
            with suppress(ProcessLookupError):
                os.kill(children[int(position * len(children))], number)
    return False, seen


def wake_the_unstarted(pids):
    """A child that is stopped before it has run at all cannot have tied itself to its parent.

    One that has run is in a process session of its own.
    """
    for pid in pids:
        with suppress(ProcessLookupError):
            if os.getsid(pid) == os.getsid(0):
                os.kill(pid, signal.SIGCONT)


def run_once(run):
    source.write_text(program.replace("1024", str(1000 + run)))
    output.unlink(missing_ok=True)
    # A process left behind with lit's pipe would hang the test, not fail it.
    tuner = subprocess.Popen(tune, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    was_parent_hit, seen = disturb(tuner, random.Random(f"{seed} {run}"))
    if was_parent_hit:
        tuner.wait(timeout=120)
        wake_the_unstarted(seen)
    messages = tuner.communicate(timeout=120)[1]
    wait_until(lambda: not any(map(is_alive, seen)))
    assert "warning" not in messages, messages
    if tuner.returncode != 0:
        assert was_parent_hit, messages
        subprocess.run(tune, check=True)
    subprocess.run(["mlir-autotune", "run", output, f"--check={source}"], check=True)
    export = subprocess.check_output(["mlir-autotune", "db", "export", database])
    assert len(json.loads(export)["results"]) == run + 1, messages


for each in range(runs):
    run_once(each)
print(runs, "runs")

"""Locks a tuner's database while it works, and interrupts it: interrupt_locked.py DB COMMAND..."""

import signal
import sqlite3
import subprocess
import sys
import time

from processes import list_children, list_descendants, wait_until

tuner = subprocess.Popen(sys.argv[2:])
wait_until(lambda: len(list_descendants(tuner.pid)) > len(list_children(tuner.pid)))
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("BEGIN EXCLUSIVE")
time.sleep(1)
tuner.send_signal(signal.SIGINT)
# Without the interrupt, it would wait for twice as long.
assert tuner.wait(timeout=15) == 130

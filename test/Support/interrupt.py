"""Signals a tuner once it has children, and requires that they all end.

interrupt.py SIGNAL STATUS COMMAND...
"""

import signal
import subprocess
import sys

from processes import is_alive, list_children, list_descendants, wait_until

tuner = subprocess.Popen(sys.argv[3:])
wait_until(lambda: len(list_children(tuner.pid)) >= 3)
descendants = list_descendants(tuner.pid)
tuner.send_signal(signal.Signals[sys.argv[1]])
assert tuner.wait() == int(sys.argv[2]), tuner.returncode
wait_until(lambda: not any(map(is_alive, descendants)))

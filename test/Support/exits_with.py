"""Requires an exact exit status: exits_with.py STATUS COMMAND..."""

import subprocess
import sys

status = subprocess.run(sys.argv[2:]).returncode
sys.exit(None if status == int(sys.argv[1]) else f"exit status {status}, not {sys.argv[1]}")

"""Requires that a file of IR has a binary in one of its strings: holds_binary.py IR BINARY"""

import re
import sys
from pathlib import Path

text, binary = (Path(path).read_bytes() for path in sys.argv[1:])
plain = re.sub(rb"\\(?:\\|([0-9A-F]{2}))", lambda m: bytes([int(m[1] or b"5C", 16)]), text)
sys.exit(None if binary in plain else "the binary is not there")

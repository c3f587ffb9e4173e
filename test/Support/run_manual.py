"""Runs a page's `sh` blocks in a new folder: run_manual.py PREFIX FOLDER PAGE [NEED]

With NEED, it runs the blocks that are marked `<!-- needs: NEED -->`, and otherwise the unmarked.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

prefix, folder, page = map(Path, sys.argv[1:4])
need = "".join(sys.argv[4:])
blocks = re.findall(r"^(?:<!-- needs: (.*?) -->\n)?```sh\n((?s:.*?))^```", page.read_text(), re.M)
script = "".join(commands for marked, commands in blocks if marked == need)
assert script, f"{page} has no such block"

shutil.rmtree(folder, ignore_errors=True)
folder.mkdir(parents=True)
(folder / "build").symlink_to(prefix)
(folder / "examples").symlink_to(Path(__file__).resolve().parents[2] / "examples")
doctor = subprocess.run(["mlir-autotune", "doctor"], capture_output=True, text=True).stdout
gpu = re.search(r"^ok +cuda:0 +([^,]*)", doctor, re.M)
target = gpu[1] if gpu else "host:" + re.search(r"^ok +host +([^,]*)", doctor, re.M)[1]
environment = os.environ | {"XDG_CACHE_HOME": str(folder), "TARGET": target}
subprocess.run(["bash", "-exo", "pipefail", "-c", script], cwd=folder, env=environment, check=True)

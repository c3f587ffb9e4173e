"""Makes the tuner check a faulty kernel as if it were a candidate of the right one.

plant_fault.py PLUGIN SOURCE FOLDER DEVICE GENERATOR FAULT... prints what becomes of each. In
SOURCE, a line that starts with `//FAULT ` comes in, and one that ends in `// unless FAULT` goes.
The last kernel of that program is compiled, and takes the right one's place among the database's
binaries.
"""

import json
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

from pinning import narrow_candidates

plugin, source, folder, device, generator, *faults = sys.argv[1:]
Path(folder).mkdir(parents=True, exist_ok=True)
right = Path(source).read_text()


def tune(text, name, effort):
    """Returns the last kernel's candidate from the report."""
    pinned = narrow_candidates(
        plugin,
        text,
        f"device={device} no-db",
        lambda found: found.get(generator, next(iter(found.values())))[:1],
    )
    flags = [f"--device={device}", f"--db={folder}/{name}.db", f"--report={folder}/report.json"]
    command = ["mlir-autotune", "tune", "-", "-o", "/dev/null", f"--effort={effort}", *flags]
    subprocess.run(command, input=pinned, text=True, capture_output=True)
    return json.loads(Path(folder, "report.json").read_text())["kernels"][-1]["candidates"][0]


for fault in faults:
    for name in ("right", "faulty"):
        Path(folder, f"{name}.db").unlink(missing_ok=True)
    faulty = re.sub(f"^.*// unless {fault}$|^ *//{fault} ", "", right, flags=re.MULTILINE)
    Path(folder, f"{fault}.mlir").write_text(faulty)
    tune(right, "right", "none")
    tune(faulty, "faulty", "none")
    with sqlite3.connect(f"{folder}/right.db") as database:
        database.execute(f"ATTACH '{folder}/faulty.db' AS faulty")
        changed = database.execute(
            "UPDATE main.binaries SET (checksum, plan, binary) = "
            "(SELECT checksum, plan, binary FROM faulty.binaries WHERE candidate LIKE ?1) "
            "WHERE candidate LIKE ?1",
            [f"{generator}%"],
        )
        assert changed.rowcount == 1, f"{generator} must take one kernel"
    candidate = tune(right, "right", "quick")
    print(f"{fault}: {candidate['status']}: {candidate.get('detail', '')}")

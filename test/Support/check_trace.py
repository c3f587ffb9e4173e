"""Checks a Chrome trace against the report of the same run: check_trace.py TRACE REPORT

Prints each row's name, and for the parent its steps.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text())["traceEvents"]
report = json.loads(Path(sys.argv[2]).read_text())
spans = sorted((event for event in events if event["ph"] == "X"), key=lambda span: span["ts"])
assert all(
    0 <= span["ts"] <= span["ts"] + span["dur"] <= report["seconds"] * 1e6 + 1 for span in spans
)

for row in (event for event in events if event["name"] == "thread_name"):
    own = [span for span in spans if span["tid"] == row["tid"]]
    jobs = [span for span in own if span["cat"] in ("compile", "measure")]
    assert all(a["ts"] + a["dur"] <= b["ts"] for a, b in pairwise(jobs)), f"jobs overlap on {row}"
    print(row["args"]["name"], *(span["name"] for span in own if span["cat"] == "parent"))

compiled = sum(span["cat"] == "compile" for span in spans)
assert compiled == sum(worker["jobs"] for worker in report["workers"])
measured = sum(span["cat"] == "measure" and "race" not in span["args"]["detail"] for span in spans)
assert measured == sum(device["measured"] for device in report["devices"])

"""The report on one graph."""

import copy
import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    left_to_pytorch: list[dict[str, str]]
    # The tuner's JSON. A model's has megabytes, so it is parsed only for those who ask.
    text: bytes = b'{"schema": 1, "devices": [], "kernels": [], "left_on_host": []}'
    # If not, the text is that of the run that built the library.
    has_tuner_run: bool = False

    def parse(self) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.text)
        if not self.has_tuner_run:
            report["seconds"], report["workers"] = 0.0, []
            for device in report["devices"]:
                device["measured"] = 0
            for kernel in report["kernels"]:
                kernel["from_db"] = True
        return report | {"left_to_pytorch": copy.deepcopy(self.left_to_pytorch)}

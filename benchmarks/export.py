#!/usr/bin/env python3
"""Writes the MLIR of the exported cases to cases/. Needs torch-mlir and ml_dtypes.

A model's weights are left out. A JSON file beside it names the one for each blob.
"""

import json
import re

import torch
from torch_mlir import fx

from models import FOLDER, MODELS, Model, get_bytes
from ops import EXPORTED_OPS
from programs import ATTENTION, MEMORY_BOUND, Program, Results


class Wrapper(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program

    def forward(self, *inputs: torch.Tensor) -> Results:
        return (self.program.spelled or self.program.function)(*inputs)


def export(name: str, module: torch.nn.Module, *inputs: torch.Tensor) -> str:
    """Returns the text of the blobs, which the file does not get."""
    exported = fx.export_and_import(
        module, *inputs, output_type="linalg-on-tensors", func_name="forward"
    )
    code, _, blobs = str(exported).partition("{-#")
    (FOLDER / f"{name}.mlir").write_text(code.rstrip() + "\n")
    return blobs


def export_model(model: Model) -> None:
    module = model.instantiate().to(memory_format=torch.contiguous_format)
    by_contents = {get_bytes(weight): name for name, weight in module.state_dict().items()}
    blobs = re.findall(r'(\S+): "0x\w{8}(\w+)"', export(model.name, module, model.make_input()))
    names = {blob: by_contents[bytes.fromhex(contents)] for blob, contents in blobs}
    (FOLDER / f"{model.name}.json").write_text(json.dumps(names, indent=0, sort_keys=True) + "\n")


def main() -> None:
    for program in (*MEMORY_BOUND, ATTENTION, *EXPORTED_OPS):
        export(program.name, Wrapper(program), *program.make_inputs("cpu"))
    for model in MODELS:
        export_model(model)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Exports a PyTorch module, tunes it into a library, and calls that from PyTorch.

from_pytorch.py FOLDER
"""

import ctypes
import subprocess
import sys
from pathlib import Path

import torch
from torch import nn
from torch_mlir import fx

folder = Path(sys.argv[1]).resolve()
folder.mkdir(parents=True, exist_ok=True)
source, library = folder / "block.mlir", folder / "libblock.so"

torch.manual_seed(0)
module = nn.Sequential(nn.LayerNorm(64), nn.Linear(64, 256), nn.GELU(), nn.Linear(256, 64))
module = module.eval().requires_grad_(False).bfloat16()
x = torch.randn(100, 64).bfloat16()

# 1. Export. The weights become constants of the program.
exported = fx.export_and_import(module, x, output_type="linalg-on-tensors", func_name="block")
source.write_text(str(exported))

# 2. Tune. On the host device, the library takes CPU tensors.
has_gpu = torch.cuda.is_available()
flags = [f"--device={'cuda' if has_gpu else 'host'}", "--abi=device", "--emit=shared"]
subprocess.run(["mlir-autotune", "tune", source, "-o", library, *flags], check=True)

# 3. Call, with the arguments, the results and the stream.
if has_gpu:
    module, x = module.cuda(), x.cuda()
stream = torch.cuda.current_stream().cuda_stream if has_gpu else None
y = torch.empty_like(x)
tuned = ctypes.CDLL(str(library))
tuned.block_error.restype = ctypes.c_char_p
pointers = [ctypes.c_void_p(each) for each in (x.data_ptr(), y.data_ptr(), stream)]
if tuned.block_init() != 0 or tuned.block(*pointers) != 0:
    sys.exit(tuned.block_error().decode())

torch.testing.assert_close(y, module(x), atol=0.01, rtol=0.02)
print("The library agrees with PyTorch.")

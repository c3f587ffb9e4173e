"""Writes a folder of valid inputs for each fuzzer: fuzz_seeds.py FOLDER"""

import json
import struct
import sys
from pathlib import Path


def make_frame(kind, *parts):
    payload = b"".join(struct.pack("<I", len(part) | flags) + part for flags, part in parts)
    return struct.pack("<4I", 0x4E55544D, 1, kind, len(payload)) + payload


def make_npy(version, code, is_fortran, shape, data):
    header = repr({"descr": code, "fortran_order": is_fortran, "shape": shape}).encode()
    size = struct.pack("<H" if version == 1 else "<I", len(header))
    return b"\x93NUMPY" + bytes([version, 0]) + size + header + data


candidate = {"generator": "loops", "knobs": {"block_x": 64}}
bodies = [{"candidate": candidate}, {"name": "time", "seconds": 3}, [candidate | {"status": "ok"}]]
options = "cuda:0,1 host:2 sm_90a:H200 1.5ms tf32,fast-math 1/4 @f:0=4x512"
seeds = {
    "messages": [
        make_frame(2, (0, b"{}"), (1 << 30, b"kept")) + make_frame(4, (0, b""), (1 << 31, b"")),
        *(json.dumps(body).encode() for body in bodies),
    ],
    "npy": [
        make_npy(1, "<f4", False, (2,), b"12345678"),
        make_npy(2, ">i2", True, (2, 3), b"AaDdBbEeCcFf"),
        make_npy(3, "|V2", True, (4294967296, 0, 4294967296), b""),
    ],
    "export": [(Path(__file__).parent.parent / "Inputs/formats/export-1.json").read_bytes()],
    "options": options.encode().split(),
}
for target, inputs in seeds.items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for number, contents in enumerate(inputs):
        (folder / str(number)).write_bytes(contents)

"""Prints a hand-written kernel with N knobs of ten values each: many_knobs.py N

The launch has as many spare blocks as the knobs add up to, which must be at most 40.
"""

import sys

lines = []
for index in range(int(sys.argv[1])):
    lines.append(f'%k{index} = autotune.knob "k{index}" {list(range(10))} : index')
    lines.append(f"%sum{index + 1} = arith.addi %sum{index}, %k{index} : index")
total = f"%sum{sys.argv[1]}"
knobs = "\n  ".join(lines)
print(f"""func.func @mark(%y: memref<1xf32>) {{
  %c0 = arith.constant 0 : index
  %sum0 = arith.constant 1 : index
  %most = arith.constant 41 : index
  {knobs}
  %fits = arith.cmpi ule, {total}, %most : index
  autotune.require %fits, "too many blocks"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = {total}, %gy = %sum0, %gz = %sum0)
             threads(%tx, %ty, %tz) in (%sx = %sum0, %sy = %sum0, %sz = %sum0) {{
    %one = arith.constant 1.0 : f32
    memref.store %one, %y[%c0] : memref<1xf32>
    gpu.terminator
  }}
  return
}}""")

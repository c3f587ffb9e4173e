"""Prints a function of so many small kernels, each of two ops, and of another length."""

import sys

types = [f"tensor<{length}xf32>" for length in range(8, 8 + int(sys.argv[1]))]
arguments = ", ".join(f"%x{i}: {each}" for i, each in enumerate(types))
print(f"func.func @many({arguments}) -> ({', '.join(types)}) {{")
for i, each in enumerate(types):
    print(f"  %e{i} = math.exp %x{i} : {each}\n  %y{i} = math.rsqrt %e{i} : {each}")
print(f"  return {', '.join(f'%y{i}' for i in range(len(types)))} : {', '.join(types)}\n}}")

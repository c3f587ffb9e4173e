"""Prints a program that is too large for one kernel in some way: outsized.py KIND COUNT"""

import sys

kind, count = sys.argv[1], int(sys.argv[2])
if kind == "concat":
    piece, whole = "tensor<2x3xf32>", f"tensor<{2 * count}x3xf32>"
    print(f"func.func @main({', '.join(f'%x{i}: {piece}' for i in range(count))}) -> {whole} {{")
    names, types = ", ".join(f"%x{i}" for i in range(count)), ", ".join([piece] * count)
    print(f"%y = tensor.concat dim(0) {names} : ({types}) -> {whole}\nreturn %y : {whole}\n}}")
elif kind == "sum":
    array = "memref<8xi32>"
    arguments = ", ".join(f"%x{i}: {array} {{llvm.noalias}}" for i in range(count))
    print(f"func.func @main({arguments}) {{")
    for i in range(1, count):
        print(f"linalg.add ins(%x0, %x{i} : {array}, {array}) outs(%x0 : {array})")
    print("return\n}")
elif kind == "chain":
    array = "tensor<8xf32>"
    print(f"func.func @main(%x0: {array}) -> {array} {{")
    for i in range(count):
        print(f"%x{i + 1} = linalg.tanh ins(%x{i} : {array}) outs(%x0 : {array}) -> {array}")
    print(f"return %x{count} : {array}\n}}")
elif kind == "operands":
    array = "tensor<8xf32>"
    arguments = ", ".join(f"%x{i}: {array}" for i in range(count))
    names, types = ", ".join(f"%x{i}" for i in range(count)), ", ".join([array] * count)
    print(f"func.func @main({arguments}) -> {array} {{")
    print(f"%sum = linalg.map ins({names} : {types}) outs(%x0 : {array})")
    print(f"({', '.join(f'%v{i}: f32' for i in range(count))}, %out: f32) {{")
    print("%s0 = arith.negf %v0 : f32")
    for i in range(1, count):
        print(f"%s{i} = arith.addf %s{i - 1}, %v{i} : f32")
    print(f"linalg.yield %s{count - 1} : f32\n}}")
    print(f"%y = linalg.tanh ins(%sum : {array}) outs(%x0 : {array}) -> {array}")
    print(f"return %y : {array}\n}}")
else:
    flat, wide, tall = "tensor<210xf32>", "tensor<6x35xf32>", "tensor<35x6xf32>"
    print(f"func.func @main(%x0: {flat}) -> {flat} {{\n%empty = tensor.empty() : {tall}")
    for i in range(count):
        print(
            f"%a{i} = tensor.expand_shape %x{i} [[0, 1]] output_shape [6, 35]: {flat} into {wide}"
        )
        print(
            f"%b{i} = linalg.transpose ins(%a{i}: {wide}) outs(%empty: {tall}) permutation=[1, 0]"
        )
        print(f"%x{i + 1} = tensor.collapse_shape %b{i} [[0, 1]] : {tall} into {flat}")
    print(f"return %x{count} : {flat}\n}}")

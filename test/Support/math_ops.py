"""Prints a function for each scalar op of the math dialect, on each type that kernels hold."""

FLOATS, INTEGERS = ("f16", "bf16", "f32", "f64"), ("i8", "i16", "i32", "i64")
UNARY = (
    "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log "
    "log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc"
)


def print_function(element, groups):
    """One kernel that adds up all of the ops' results."""
    add = "arith.addf" if element in FLOATS else "arith.addi"
    tensor = f"tensor<8x{element}>"
    print(f"func.func @on_{element}(%a: {tensor}, %n: tensor<8xi64>) -> {tensor} {{")
    print(f"  %r = linalg.map ins(%a, %n : {tensor}, tensor<8xi64>) outs(%a : {tensor})")
    print(f"      (%x: {element}, %i: i64, %unused: {element}) {{")
    total = "%x"
    for names, operands in groups:
        for name in names.split():
            print(f"    %{name} = math.{name} {operands}")
            print(f"    %with_{name} = {add} {total}, %{name} : {element}")
            total = f"%with_{name}"
    print(f"    linalg.yield {total} : {element}\n  }}\n  return %r : {tensor}\n}}")


for each in FLOATS:
    print_function(
        each,
        [
            (UNARY, f"%x : {each}"),
            ("atan2 copysign powf", f"%x, %x : {each}"),
            ("fma", f"%x, %x, %x : {each}"),
            ("fpowi", f"%x, %i : {each}, i64"),
        ],
    )
for each in INTEGERS:
    print_function(each, [("absi ctlz cttz ctpop", f"%x : {each}"), ("ipowi", f"%x, %x : {each}")])

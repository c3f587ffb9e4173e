// In a graph, a kernel waits only for those that write what it touches, or read what it writes.
// Here the square and the exponential are side by side, unless the caller gives them the same memory.

// REQUIRES: test-tools, ptxas
// DEFINE: %{call} = %{stand-in} STAND_IN_ARCH=90 STAND_IN_TRACE=/dev/null STAND_IN_GRAPH=/dev/stdout %{python} -c \
// DEFINE:   "import ctypes, sys; run = ctypes.CDLL(sys.argv[1]).run; \
// DEFINE:    assert not any(run(*(ctypes.c_void_p(int(at)) for at in sys.argv[2:]), None) for _ in range(2))" %t.so
// RUN: %tune %s --target=sm_90a --effort=none --abi=device --emit=shared -o %t.so
// RUN: %{call} 4096 8192 12288 16384 | cat | FileCheck %s --match-full-lines --implicit-check-not={{.}}
// RUN: %{call} 4096 8192 8208 16384 | cat | FileCheck %s --check-prefix=SAME

// CHECK:      kernel 1
// CHECK-NEXT: kernel 2
// CHECK-NEXT: kernel 3
// CHECK-NEXT:   overlaps 2
// CHECK-NEXT:   overlaps 1

// SAME:      kernel 2
// SAME-NEXT:   overlaps 1
// SAME-NEXT: kernel 3
// SAME-NEXT:   overlaps 2
// SAME-NOT:    overlaps

!matrix = tensor<32x32xf32>

func.func @run(%x: !matrix) -> (!matrix, !matrix, !matrix) {
  %empty = tensor.empty() : !matrix
  %zeros = arith.constant dense<0.0> : !matrix
  %square = linalg.matmul ins(%x, %x : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  %power = linalg.exp ins(%x : !matrix) outs(%empty : !matrix) -> !matrix
  %y = linalg.matmul ins(%square, %power : !matrix, !matrix) outs(%x : !matrix) -> !matrix
  return %square, %power, %y : !matrix, !matrix, !matrix
}

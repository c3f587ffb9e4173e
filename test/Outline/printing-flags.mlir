// Kernels that differ only in a constant stay apart, however the process prints.

// RUN: %opt %s -p 'builtin.module(autotune-outline)' --mlir-elide-elementsattrs-if-larger=2 \
// RUN:   --mlir-elide-resource-strings-if-larger=2 | FileCheck %s
// CHECK-COUNT-2: autotune.kernel
// CHECK-NOT:     autotune.kernel

// A result is found under any flags.
// RUN: rm -f %t.db && %opt %s -p 'builtin.module(autotune{device=host effort=quick db=%t.db})' -o /dev/null
// RUN: %opt %s -p 'builtin.module(autotune{device=host effort=quick db=%t.db require-db})' -o /dev/null \
// RUN:   --mlir-elide-elementsattrs-if-larger=2 --mlir-print-elementsattrs-with-hex-if-larger=1 --mlir-print-debuginfo

func.func @main(%x: memref<8x4xf32> {llvm.noalias}, %y: memref<8x4xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (8) {
    %row = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
    vector.store %row, %x[%i, %c0] : memref<8x4xf32>, vector<4xf32>
  }
  scf.forall (%i) in (8) {
    %row = arith.constant dense<[5.0, 6.0, 7.0, 8.0]> : vector<4xf32>
    vector.store %row, %y[%i, %c0] : memref<8x4xf32>, vector<4xf32>
  }
  return
}

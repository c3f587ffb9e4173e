// RUN: %{counting-opt} %s -p 'builtin.module(autotune-specialize-aliasing)' 2>&1 | FileCheck %s

// CHECK: autotune-specialize-aliasing {{.*}}versions=2{{$}}

!M = memref<8xf32>

// CHECK:       func.func private @copy_distinct(%arg0: memref<8xf32>, %arg1: memref<8xf32> {llvm.noalias})
// CHECK:       func.func private @copy_any(%arg0: memref<8xf32>, %arg1: memref<8xf32>)
// CHECK-LABEL: func.func @copy(
// CHECK:         %[[BEFORE:.*]] = arith.cmpi ule
// CHECK:         %[[AFTER:.*]] = arith.cmpi ule
// CHECK:         arith.ori %[[BEFORE]], %[[AFTER]]
// CHECK:         scf.if
// CHECK-NEXT:      call @copy_distinct
// CHECK-NEXT:    } else {
// CHECK-NEXT:      call @copy_any
func.func @copy(%x: !M, %y: !M) {
  affine.for %i = 0 to 8 {
    %v = affine.load %x[%i] : !M
    affine.store %v, %y[%i] : !M
  }
  return
}

// Arguments that are only read may overlap.
// CHECK-LABEL: func.func @only_reads(
// CHECK-NEXT:    affine.for
func.func @only_reads(%x: !M, %y: !M) {
  affine.for %i = 0 to 8 {
    %a = affine.load %x[%i] : !M
    %b = affine.load %y[%i] : !M
    %sum = arith.addf %a, %b : f32
    vector.print %sum : f32
  }
  return
}

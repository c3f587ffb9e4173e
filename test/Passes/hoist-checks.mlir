// RUN: %{counting-opt} %s -p 'builtin.module(autotune-change-abi{abi=device},autotune-hoist-checks{abi=device})' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=cf.assert

// CHECK: autotune-hoist-checks {{.*}}checks=2{{$}}

// The two copies need one check. The assertion counts only if its branch is taken.
// CHECK-LABEL: func.func @main(
// CHECK:         llvm.call @mgpuCheckSize
// CHECK-NOT:     llvm.call
// CHECK:         arith.select %{{.*}}, %arg3, %true
// CHECK:         llvm.call @mgpuCheckCondition
// CHECK:         memref.copy
// CHECK-NOT:     llvm.call
// CHECK-LABEL: func.func private @main_sizes(
// CHECK:         llvm.call @mgpuCheckSize
// CHECK:         llvm.call @mgpuCheckCondition
// CHECK:         return %c0_i64
// CHECK:       "dimension 0 of argument 0 (to match dimension 0 of argument 1)\00"
func.func @main(%x: memref<?xf32>, %y: memref<?xf32>, %isChecked: i1, %holds: i1) {
  memref.copy %x, %y : memref<?xf32> to memref<?xf32>
  memref.copy %x, %y : memref<?xf32> to memref<?xf32>
  scf.if %isChecked {
    cf.assert %holds, "it does not hold"
  }
  return
}

// REQUIRES: ptxas
// RUN: cat %s %{examples}/schedule.mlir > %t.mlir
// RUN: %{print-candidate} %t.mlir schedule block=32 thread=2 steps=1 | FileCheck %s --check-prefixes=CHECK,STEPS
// RUN: %{print-candidate} %t.mlir schedule block=32 thread=2 steps=0 | FileCheck %s --check-prefixes=CHECK,WHOLE

// The script's outer tiles run on blocks, and its inner ones on their threads. The copies into and
// out of the accumulator, which it does not tile, are launches of their own.
// CHECK-LABEL: gpu.func @matmul_64x64x64_f32_step0(
// CHECK:         memref.store
// CHECK-LABEL: gpu.func @matmul_64x64x64_f32_step1(
// CHECK-SAME:      known_block_size = array<i32: 256, 1, 1>
// CHECK:         scf.for %{{.*}} = %block_id_x to %c4{{[_ ]}}
// CHECK:           memref.subview {{.*}} [32, 32] [1, 1]
// CHECK:           scf.for %{{.*}} = %thread_id_x to %c256
// CHECK:             memref.subview {{.*}} [2, 2] [1, 1]
// STEPS:             scf.for %{{.*}} to %c64{{.*}} step %c4
// STEPS:               linalg.matmul ins({{.*}} : memref<2x4xf32, {{.*}}, memref<4x2xf32,
// WHOLE-NOT:         scf.for
// WHOLE:             linalg.matmul ins({{.*}} : memref<2x64xf32, {{.*}}, memref<64x2xf32,
// CHECK:           gpu.barrier
// CHECK-LABEL: gpu.func @matmul_64x64x64_f32_step2(
// CHECK:         memref.store
// CHECK:       "entry": "matmul_64x64x64_f32_step1", "grid": [ 4, 1, 1 ]

!T = tensor<64x64xf32>

func.func @product(%a: !T, %b: !T, %c: !T) -> !T {
  %y = linalg.matmul ins(%a, %b : !T, !T) outs(%c : !T) -> !T
  return %y : !T
}

// REQUIRES: ptxas
// DEFINE: %{check} = FileCheck %s --implicit-check-not=autotune.knob --implicit-check-not=autotune.require
// RUN: %{print-candidate} %s hand-written | %{check} -DTHREADS=64 -DBLOCKS=4
// RUN: %{print-candidate} %s hand-written block=128 | %{check} -DTHREADS=128 -DBLOCKS=2

// The first value is the best guess, and one that breaks a requirement is no candidate.
// RUN: not %{print-candidate} %s hand-written block=512 2>&1 | grep 'none of the 2 candidates'

// The body is the user's. The knob is a constant in it, and decides the launch's shape.
// CHECK-LABEL: gpu.func @launch(
// CHECK-SAME:      known_block_size = array<i32: [[THREADS]], 1, 1>
// CHECK-DAG:     %[[SIZE:.*]] = arith.constant [[THREADS]] : index
// CHECK-DAG:     %[[BLOCK:.*]] = gpu.block_id x
// CHECK-DAG:     %[[THREAD:.*]] = gpu.thread_id x
// CHECK:         %[[FIRST:.*]] = arith.muli %[[BLOCK]], %[[SIZE]]
// CHECK-NEXT:    %[[I:.*]] = arith.addi %[[FIRST]], %[[THREAD]]
// CHECK-NEXT:    memref.store %arg0, %{{.*}}[%[[I]]]
// CHECK:       "grid": [ [[BLOCKS]], 1, 1 ]

func.func @fill(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %block = autotune.knob "block" [64, 512, 128] : index
  %fits = arith.cmpi ule, %block, %c256 : index
  autotune.require %fits, "a block must fit in the array"
  %blocks = arith.divui %c256, %block : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %block : index
    %i = arith.addi %first, %tx : index
    memref.store %v, %x[%i] : memref<256xf32>
    gpu.terminator
  }
  return
}

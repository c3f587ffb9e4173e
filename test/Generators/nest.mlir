// REQUIRES: ptxas
// RUN: %{print-candidate} %s nest block=128 work=1 inner=0 | FileCheck %s -DSTRIDE=1024 -DBLOCKS=8
// RUN: %{print-candidate} %s nest block=128 work=4 inner=0 | FileCheck %s -DSTRIDE=256 -DBLOCKS=2

// The grid strides over the 1000 iterations, with neighbouring threads along the last loop. The loop
// inside stays serial.
// CHECK-LABEL: gpu.func @nest(
// CHECK:         gpu.block_id x
// CHECK:         gpu.thread_id x
// CHECK:         scf.for %[[ITERATION:.*]] = %{{.*}} to %c1000{{.*}} step %c[[STRIDE]]
// CHECK-DAG:       %[[J:.*]] = arith.remui %[[ITERATION]], %c50
// CHECK-DAG:       %[[I:.*]] = arith.divui %[[ITERATION]], %c50
// CHECK:           scf.for %[[K:.*]] = %c1{{.*}} to %c8
// CHECK:             memref.store %{{.*}}[%[[I]], %[[J]], %[[K]]]
// CHECK:       "grid": [ [[BLOCKS]], 1, 1 ]

func.func @prefix_sums(%x: memref<20x50x8xf32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.forall (%i, %j) in (20, 50) {
    scf.for %k = %c1 to %c8 step %c1 {
      %before = arith.subi %k, %c1 : index
      %a = memref.load %x[%i, %j, %before] : memref<20x50x8xf32>
      %b = memref.load %x[%i, %j, %k] : memref<20x50x8xf32>
      %sum = arith.addf %a, %b : f32
      memref.store %sum, %x[%i, %j, %k] : memref<20x50x8xf32>
    }
  }
  return
}

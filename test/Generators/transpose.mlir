// REQUIRES: ptxas
// RUN: %{print-candidate} %s transpose tile_x=32 tile_y=32 block=256 \
// RUN:   | FileCheck %s --implicit-check-not=llvm.load --implicit-check-not=llvm.store --implicit-check-not=scf.if

// Both the read and the write are whole vectors, and a tile in shared memory turns one into the
// other. The tiles divide the array, so nothing is masked.
// CHECK-LABEL:   gpu.func @elementwise_256x128_f32(
// CHECK:           %[[FROM:.*]] = llvm.getelementptr %arg0
// CHECK:           llvm.load %[[FROM]] {alignment = 16 : i64} : !llvm.ptr -> vector<4xf32>
// CHECK-COUNT-4:   llvm.store {{.*}} : f32, !llvm.ptr<3>
// CHECK:           gpu.barrier
// CHECK-COUNT-4:   llvm.load {{.*}} : !llvm.ptr<3> -> f32
// CHECK:           %[[TO:.*]] = llvm.getelementptr %arg1
// CHECK:           llvm.store %{{.*}}, %[[TO]] {alignment = 16 : i64} : vector<4xf32>, !llvm.ptr

// The tile's 32 rows have 33 words each, so that a column lies in 32 banks.
// CHECK: "grid": [ 32, 1, 1 ], {{.*}}"shared_bytes": 4224

func.func @transpose(%x: tensor<128x256xf32>, %out: tensor<256x128xf32>) -> tensor<256x128xf32> {
  %y = linalg.transpose ins(%x : tensor<128x256xf32>) outs(%out : tensor<256x128xf32>) permutation = [1, 0]
  return %y : tensor<256x128xf32>
}

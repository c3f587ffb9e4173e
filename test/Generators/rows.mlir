// REQUIRES: ptxas
// DEFINE: %{rows} = %{print-candidate} %s rows split=1 block=256
// RUN: %{rows} threads=256 resident=1 | FileCheck %s --check-prefix=BLOCK --implicit-check-not='-> vector<4xf32>' --implicit-check-not=math.exp
// RUN: %{rows} threads=32 resident=1 | FileCheck %s --check-prefix=WARP --implicit-check-not=gpu.barrier
// RUN: %{rows} threads=16 resident=0 | FileCheck %s --check-prefix=STREAMED

// A block takes a row. Each thread loads four elements once, and keeps them and their exponentials
// in registers. A reduction is five shuffles in each warp, and then goes through shared memory.
// BLOCK-LABEL:   gpu.func @rows_64x1024_f32(
// BLOCK:           llvm.load {{.*}} : !llvm.ptr -> vector<4xf32>
// BLOCK-COUNT-4:   arith.maxnumf
// BLOCK-COUNT-5:   gpu.shuffle xor
// BLOCK:           llvm.store {{.*}} : f32, !llvm.ptr<3>
// BLOCK:           gpu.barrier
// BLOCK-COUNT-8:   llvm.load {{.*}} : !llvm.ptr<3> -> f32
// BLOCK-COUNT-4:   math.exp
// BLOCK-COUNT-5:   gpu.shuffle xor
// BLOCK:           gpu.barrier
// BLOCK-COUNT-8:   llvm.load {{.*}} : !llvm.ptr<3> -> f32
// BLOCK:           llvm.store {{.*}} : vector<4xf32>, !llvm.ptr
// BLOCK:         "grid": [ 64, 1, 1 ]

// A warp takes a row, and needs no barrier.
// WARP-COUNT-8:  llvm.load {{.*}} : !llvm.ptr -> vector<4xf32>
// WARP-NOT:      llvm.load
// WARP-COUNT-10: gpu.shuffle xor
// WARP-NOT:      {{llvm.load|gpu.shuffle}}
// WARP-COUNT-8:  llvm.store {{.*}} : vector<4xf32>, !llvm.ptr
// WARP:          "grid": [ 8, 1, 1 ]

// A row that is not kept is read again for the result.
// STREAMED: scf.for
// STREAMED:   llvm.load {{.*}} : !llvm.ptr -> vector<4xf32>
// STREAMED: gpu.shuffle xor
// STREAMED: scf.for
// STREAMED:   llvm.load {{.*}} : !llvm.ptr -> vector<4xf32>
// STREAMED:   math.exp
// STREAMED:   llvm.store {{.*}} : vector<4xf32>, !llvm.ptr

func.func @softmax(%x: tensor<64x1024xf32>) -> tensor<64x1024xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<64x1024xf32>) outs(%x : tensor<64x1024xf32>) -> tensor<64x1024xf32>
  return %y : tensor<64x1024xf32>
}

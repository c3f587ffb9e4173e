// REQUIRES: ptxas
// DEFINE: %{scan} = %{print-candidate} %s scan items=4 chain=0
// RUN: %{scan} threads=128 split=1 | FileCheck %s --check-prefix=BLOCK
// RUN: %{scan} threads=32 split=4 | FileCheck %s --check-prefix=SPLIT --implicit-check-not=gpu.barrier

// A block takes a row. Each chunk is one load, one barrier and one store.
// BLOCK-LABEL:   gpu.func @scan_64x4096_f32(
// BLOCK:           scf.for
// BLOCK:             llvm.load {{.*}} : !llvm.ptr -> vector<4xf32>
// BLOCK-COUNT-5:     gpu.shuffle xor
// BLOCK:             gpu.barrier
// BLOCK-NOT:         {{gpu.barrier|!llvm.ptr -> vector}}
// BLOCK:             llvm.store {{.*}} : vector<4xf32>, !llvm.ptr
// BLOCK:         "grid": [ 64, 1, 1 ]

// The first launch stores one total for each part.
// SPLIT-LABEL:   gpu.func @scan_64x4096_f32_parts(
// SPLIT:           llvm.store {{.*}} : f32, !llvm.ptr
// SPLIT-LABEL:   gpu.func @scan_64x4096_f32(
// SPLIT:           llvm.store {{.*}} : vector<4xf32>, !llvm.ptr
// SPLIT:         "scratch_bytes": [ 1024 ]
func.func @sums(%x: tensor<64x4096xf32>) -> tensor<64x4096xf32> {
  %y = autotune.scan %x dimension(1) : tensor<64x4096xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    autotune.yield %sum : f32
  }
  return %y : tensor<64x4096xf32>
}

// On sm_90, tensor cores multiply f64. Each lane loads its own elements, in any layout.

// REQUIRES: ptxas
// RUN: %{print-candidate} --target=sm_90a %s mma-sync tile_m=64 tile_n=64 tile_k=8 stages=3 split=1 \
// RUN:   | FileCheck %s --implicit-check-not=nvvm.ldmatrix --implicit-check-not=llvm.nvvm.mma

// A warp has 32 x 32 sums, and takes two fragments in each step.
// CHECK:           scf.for
// CHECK-COUNT-8:     llvm.load {{.*}} : !llvm.ptr<3> -> f64
// CHECK-COUNT-8:     llvm.nvvm.mma.m16n8k4.row.col.f64
// CHECK:             gpu.barrier
// CHECK-COUNT-8:     llvm.load {{.*}} : !llvm.ptr<3> -> f64
// CHECK-COUNT-8:     llvm.nvvm.mma.m16n8k4.row.col.f64

// RUN: %opt %s -p 'builtin.module(autotune-outline, autotune-emit-candidates{target=sm_80 no-db})' | FileCheck %s --check-prefix=AMPERE --implicit-check-not=mma-sync
// AMPERE: #autotune.candidate<"register-tiled"

func.func @matmul(%a: tensor<256x1024xf64>, %b: tensor<1024x256xf64>, %c: tensor<256x256xf64>) -> tensor<256x256xf64> {
  %y = linalg.matmul ins(%a, %b : tensor<256x1024xf64>, tensor<1024x256xf64>) outs(%c : tensor<256x256xf64>) -> tensor<256x256xf64>
  return %y : tensor<256x256xf64>
}

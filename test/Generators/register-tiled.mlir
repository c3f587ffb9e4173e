// Each thread adds outer products to its 4 x 4 sums, from a ring of stages in shared memory.

// REQUIRES: ptxas

func.func @matmul(%a: tensor<256x256xf32>, %b: tensor<256x256xf32>) -> tensor<256x256xf32> {
  %zeros = arith.constant dense<0.0> : tensor<256x256xf32>
  %c = linalg.matmul ins(%a, %b : tensor<256x256xf32>, tensor<256x256xf32>)
      outs(%zeros : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %c : tensor<256x256xf32>
}

// DEFINE: %{knobs} = tile_m=32 tile_n=64 tile_k=8 thread_m=4 thread_n=4 split=1
// RUN: %{print-candidate} --target=sm_80 %s register-tiled %{knobs} stages=3 | FileCheck %s --implicit-check-not=fmuladd

// A is transposed on its way in, so it is copied an element at a time.
// CHECK-LABEL:    gpu.func
// CHECK-SAME:       known_block_size = array<i32: 128, 1, 1>
// CHECK:            scf.for
// CHECK-COUNT-2:      nvvm.cp.async.shared.global {{.*}}, 4, cache
// CHECK:              nvvm.cp.async.shared.global {{.*}}, 16, cache

// The vectors for each k are loaded before those for the one ahead of it are multiplied.
// CHECK-COUNT-2:      llvm.load volatile {{.*}} -> vector<4xf32>
// CHECK-COUNT-112:    llvm.intr.fmuladd
// CHECK:              nvvm.cp.async.commit.group
// CHECK-NEXT:         nvvm.cp.async.wait.group 1
// CHECK-NEXT:         gpu.barrier
// CHECK-COUNT-2:      llvm.load volatile {{.*}} -> vector<4xf32>
// CHECK-COUNT-16:     llvm.intr.fmuladd
// CHECK:            } {loop_annotation
// CHECK-COUNT-4:    llvm.store {{.*}} : vector<4xf32>, !llvm.ptr{{$}}

// Without cp.async, a step starts with loads into registers, and stores them near its end.

// RUN: %{print-candidate} --target=sm_75 %s register-tiled %{knobs} stages=2 \
// RUN:   | FileCheck %s --check-prefix=TURING --implicit-check-not=cp.async

// TURING:           scf.for
// TURING:             llvm.load {{.*}} : !llvm.ptr ->
// TURING-COUNT-112:   llvm.intr.fmuladd
// TURING:             llvm.store {{.*}}, !llvm.ptr<3>
// TURING:             gpu.barrier
// TURING-COUNT-16:    llvm.intr.fmuladd
// TURING:           } {loop_annotation

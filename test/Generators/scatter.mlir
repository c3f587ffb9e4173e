// REQUIRES: ptxas
// DEFINE: %{scatter} = %{print-candidate} %s scatter block=128 vector=4
// RUN: %{scatter} method=0 | FileCheck %s --check-prefix=SEARCH --implicit-check-not=llvm.atomicrmw
// RUN: %{scatter} method=1 | FileCheck %s --check-prefix=LAST

// In place, only the four new rows get threads.
// SEARCH-LABEL: gpu.func @scatter_100000x128_f32(
// SEARCH:         llvm.store {{.*}} : vector<4xf32>, !llvm.ptr
// SEARCH:       "grid": [ 1, 1, 1 ]
// SEARCH:       "scratch_bytes": []

// LAST-LABEL: gpu.func @scatter_100000x128_f32_claim(
// LAST:         llvm.atomicrmw umax
// LAST-LABEL: gpu.func @scatter_100000x128_f32(
// LAST-NOT:     scf.for
// LAST:       "zeroed_scratch": [ 0 ]
func.func @write(%cache: tensor<100000x128xf32> {bufferization.writable = true}, %rows: tensor<4x128xf32>, %at: tensor<4xi64>)
    -> tensor<100000x128xf32> {
  %new = autotune.scatter %rows into %cache[%at] dimensions [0] : tensor<4x128xf32> into tensor<100000x128xf32>[tensor<4xi64>] {
  ^bb0(%old: f32, %update: f32):
    autotune.yield %update : f32
  }
  return %new : tensor<100000x128xf32>
}

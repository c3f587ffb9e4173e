// Every part of a plan may be an expression of the kernel's symbols, which each call computes.

// RUN: %opt %s -p 'builtin.module(autotune-apply)' | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-apply{abi=device})' | FileCheck %s --check-prefix=DEVICE

// CHECK-LABEL: func.func @main(
// CHECK:         llvm.call @mgpuMemAlloc
// CHECK:         %[[N:.*]] = arith.index_castui
// CHECK:         llvm.call @mgpuCheckSize(%{{.*}}, %[[N]], %c1_i64, %c512_i64, %c1_i64)
// CHECK:         llvm.call @mgpuMemset32(%[[SCRATCH:.*]], %c0_i32,
// CHECK:         %[[BLOCKS:.*]] = arith.divui %{{.*}}, %c16_i64
// CHECK:         llvm.store %[[N]],
// CHECK:         llvm.call @mgpuTensorMapEncode
// CHECK:         gpu.launch_func {{.*}} blocks in (%[[BLOCKS]], {{.*}} %[[SCRATCH]] : !llvm.ptr, %[[N]] : i64, %c3_i64 : i64, %{{.*}} : !llvm.array<16 x i64>)
// CHECK:         llvm.call @mgpuMemFree

// The sizes are checked, each once, before they decide how much memory there is.
// DEVICE-LABEL:   func.func @main(
// DEVICE-COUNT-2:   llvm.call @mgpuCheckSize
// DEVICE-NOT:       llvm.call
// DEVICE:           llvm.call @mgpuMemScratch
// DEVICE-NOT:       @mgpuCheckSize
// DEVICE:           gpu.launch_func
// DEVICE-LABEL:   func.func private @main_sizes(

module attributes {autotune.target = #autotune.target<arch = "sm_90a", processors = 132, shared_bytes = 232448>} {
  autotune.kernel @copy(%x: tensor<?x64xf16> {autotune.shape = affine_map<()[n] -> (n, 64)>}) -> tensor<?x64xf16> attributes {
      autotune.symbols = [#autotune.symbol<min = 1, max = 512, sample = 8>],
      winner = #autotune.winner<candidate = <"loops", {}>, binary = "", plan = {
        scratch_bytes = [2048], scratch_sizes = ["4*s0"], zeroed_scratch = [0],
        launches = [{entry = "main", blocks = "ceildiv(s0,16)", scalars = ["s0", "3"], tensor_maps = [
          {buffer = 0, sizes = ["64", "s0"], shape = {element_bytes = 2, sizes = [64, 512], strides = [128], box = [64, 16]}}]}]}>} {
    autotune.return %x : tensor<?x64xf16>
  }
  func.func @main(%x: memref<?x64xf16> {llvm.noalias}, %y: memref<?x64xf16> {llvm.noalias}) {
    autotune.call @copy ins(%x : memref<?x64xf16>) outs(%y : memref<?x64xf16>)
    return
  }
}

// RUN: %opt %s -p 'builtin.module(autotune-outline)' | FileCheck %s

// One kernel gives Q, and writes K into its cache.
// CHECK-LABEL: func.func @append
// CHECK:         :2 = autotune.call @matmul{{.*}}autotune.ties
// CHECK-NOT:     autotune.call
// CHECK:         return
func.func @append(%x: tensor<2x128xf16>, %w: tensor<128x96xf16>, %positions: tensor<2xi64>,
                  %cache: tensor<16x32xf32> {bufferization.writable = true})
    -> (tensor<2x64xf32>, tensor<16x32xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<2x96xf32>
  %both = linalg.matmul ins(%x, %w : tensor<2x128xf16>, tensor<128x96xf16>) outs(%zeros : tensor<2x96xf32>) -> tensor<2x96xf32>
  %q = tensor.extract_slice %both[0, 0] [2, 64] [1, 1] : tensor<2x96xf32> to tensor<2x64xf32>
  %k = tensor.extract_slice %both[0, 64] [2, 32] [1, 1] : tensor<2x96xf32> to tensor<2x32xf32>
  %longer = autotune.scatter %k into %cache[%positions] dimensions [0] : tensor<2x32xf32> into tensor<16x32xf32>[tensor<2xi64>] {
  ^bb0(%old: f32, %new: f32):
    autotune.yield %new : f32
  }
  return %q, %longer : tensor<2x64xf32>, tensor<16x32xf32>
}

// A long sum is still shared among threads.
// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_80})' | FileCheck %s --check-prefix=DOT
// DOT: autotune.kernel @matmul_1x1x65536_f32{{.*}}candidate<"rows"
func.func @dot(%a: tensor<1x65536xf32>, %b: tensor<65536xf32>, %position: tensor<1xi64>,
               %all: tensor<16xf32> {bufferization.writable = true}) -> tensor<16xf32> {
  %zero = arith.constant dense<0.0> : tensor<1xf32>
  %sum = linalg.matvec ins(%a, %b : tensor<1x65536xf32>, tensor<65536xf32>) outs(%zero : tensor<1xf32>) -> tensor<1xf32>
  %new = autotune.scatter %sum into %all[%position] dimensions [0] : tensor<1xf32> into tensor<16xf32>[tensor<1xi64>] {
  ^bb0(%old: f32, %update: f32):
    autotune.yield %update : f32
  }
  return %new : tensor<16xf32>
}

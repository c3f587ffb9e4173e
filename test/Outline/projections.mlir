// RUN: %opt %s -p 'builtin.module(autotune-outline)' | FileCheck %s

// One kernel gives Q, and writes K into its cache.
// CHECK-LABEL: func.func @append
// CHECK:         :2 = autotune.call @matmul{{.*}}autotune.ties
// CHECK-NOT:     autotune.call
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

// Threads share the long sums of a depthwise filter's gradient, and not those of a large filter.

// RUN: %opt %s -p 'builtin.module(autotune-outline, autotune-emit-candidates{target=sm_90a no-db})' | FileCheck %s

// CHECK: autotune.kernel @conv_{{.*}} candidates = [#autotune.candidate<"rows"
func.func @gradient(%x: tensor<1x64x62x62xf32>, %dy: tensor<64x56x56xf32>, %dw: tensor<1x64x7x7xf32>) -> tensor<1x64x7x7xf32> {
  %y = linalg.depthwise_conv_2d_nchw_chw ins(%x, %dy : tensor<1x64x62x62xf32>, tensor<64x56x56xf32>) outs(%dw : tensor<1x64x7x7xf32>) -> tensor<1x64x7x7xf32>
  return %y : tensor<1x64x7x7xf32>
}

// CHECK: autotune.kernel @conv_
// CHECK-NOT: #autotune.candidate<"rows"
func.func @forward(%x: tensor<4x64x86x86xf32>, %w: tensor<64x31x31xf32>, %out: tensor<4x64x56x56xf32>) -> tensor<4x64x56x56xf32> {
  %y = linalg.depthwise_conv_2d_nchw_chw ins(%x, %w : tensor<4x64x86x86xf32>, tensor<64x31x31xf32>) outs(%out : tensor<4x64x56x56xf32>) -> tensor<4x64x56x56xf32>
  return %y : tensor<4x64x56x56xf32>
}

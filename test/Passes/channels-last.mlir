// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-channels-last)' 2>&1 | FileCheck %s

// CHECK: autotune-channels-last {{.*}}opsAdded=

!image = tensor<1x16x10x10xf16>
!filter = tensor<32x16x3x3xf16>
!result = tensor<1x32x8x8xf16>

// The convolution and the op after it write NHWC, and a transpose gives the result.
// CHECK-LABEL: func.func @constant_filter
// CHECK:         %[[SUMS:.*]] = linalg.generic {{.*}}"reduction"{{.*}} outs(%{{.*}} : tensor<1x8x8x32xf16>)
// CHECK:         %[[ACTIVATED:.*]] = linalg.generic {{.*}} ins(%[[SUMS]] : tensor<1x8x8x32xf16>) outs(%{{.*}} : tensor<1x8x8x32xf16>)
// CHECK:           math.tanh
// CHECK:         %[[BACK:.*]] = linalg.generic {{.*}} ins(%[[ACTIVATED]] : {{.*}}) outs(%{{.*}} : tensor<1x32x8x8xf16>)
// CHECK:         return %[[BACK]]
func.func @constant_filter(%x: !image, %start: !result) -> !result {
  %w = arith.constant dense<0.5> : !filter
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  %y = linalg.tanh ins(%sums : !result) outs(%start : !result) -> !result
  return %y : !result
}

// This filter would have to be transposed at every call.
// CHECK-LABEL: func.func @varying_filter
// CHECK-NEXT:    %[[SUMS:.*]] = linalg.generic {{.*}} ins(%arg0, %arg1 : {{.*}}) outs(%arg2 :
// CHECK:         return %[[SUMS]]
func.func @varying_filter(%x: !image, %w: !filter, %start: !result) -> !result {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  return %sums : !result
}

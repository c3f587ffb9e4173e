// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-channels-last)' -o %t.mlir 2> %t.counts
// RUN: cat %t.counts %t.mlir | FileCheck %s

// CHECK: autotune-channels-last {{.*}}opsAdded=

!image = tensor<1x16x10x10xf16>
!filter = tensor<32x16x3x3xf16>
!result = tensor<1x32x8x8xf16>

// The convolution and the op after it write NHWC, and the sum reads that.
// CHECK-LABEL: func.func @constant_filter
// CHECK:         %[[SUMS:.*]] = linalg.generic {{.*}}"reduction"{{.*}} outs(%{{.*}} : tensor<1x8x8x32xf16>)
// CHECK:         %[[ACTIVATED:.*]] = linalg.generic {{.*}} ins(%[[SUMS]] : tensor<1x8x8x32xf16>) outs(%{{.*}} : tensor<1x8x8x32xf16>)
// CHECK:           math.tanh
// CHECK:         %[[BOTH:.*]] = tensor.concat dim(3) %[[ACTIVATED]], %[[SUMS]]
// CHECK:         %[[BACK:.*]] = linalg.generic {{.*}} ins(%[[BOTH]] : {{.*}}) outs(%{{.*}} : tensor<1x64x8x8xf16>)
// CHECK:         linalg.generic {{.*}} ins(%[[BACK]] :
func.func @constant_filter(%x: !image, %start: !result, %zeros: tensor<64xf16>) -> tensor<64xf16> {
  %w = arith.constant dense<0.5> : !filter
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  %y = linalg.tanh ins(%sums : !result) outs(%start : !result) -> !result
  %both = tensor.concat dim(1) %y, %sums : (!result, !result) -> tensor<1x64x8x8xf16>
  %totals = linalg.reduce { arith.addf } ins(%both : tensor<1x64x8x8xf16>) outs(%zeros : tensor<64xf16>) dimensions = [0, 2, 3]
  return %totals : tensor<64xf16>
}

// What is returned as NCHW is transposed back at once, where an epilogue can do it.
// CHECK-LABEL: func.func @returned
// CHECK:         %[[SUMS:.*]] = linalg.generic {{.*}}"reduction"{{.*}} outs(%{{.*}} : tensor<1x8x8x32xf16>)
// CHECK:         %[[BACK:.*]] = linalg.generic {{.*}} ins(%[[SUMS]] : {{.*}}) outs(%{{.*}} : tensor<1x32x8x8xf16>)
// CHECK:         %[[ACTIVATED:.*]] = linalg.generic {{.*}} ins(%[[BACK]] :
// CHECK:         return %[[ACTIVATED]]
func.func @returned(%x: !image, %w: !filter, %start: !result) -> !result {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  %y = linalg.tanh ins(%sums : !result) outs(%start : !result) -> !result
  return %y : !result
}

// CHECK-LABEL: func.func @shared_image
// CHECK-COUNT-1: ins(%arg0 :
// CHECK-NOT:     ins(%arg0
func.func @shared_image(%x: !image, %v: !filter, %w: !filter, %start: !result) -> (!result, !result) {
  %a = linalg.conv_2d_nchw_fchw ins(%x, %v : !image, !filter) outs(%start : !result) -> !result
  %b = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  return %a, %b : !result, !result
}

// The image and the filter are transposed ahead of the convolution, at every call.
// CHECK-LABEL: func.func @varying_filter
// CHECK:         %[[IMAGE:.*]] = linalg.generic {{.*}} ins(%arg0 : {{.*}}) outs(%{{.*}} : tensor<1x10x10x16xf16>) attrs = {autotune.relayout}
// CHECK:         %[[FILTER:.*]] = linalg.generic {{.*}} ins(%arg1 : {{.*}}) outs(%{{.*}} : tensor<32x3x3x16xf16>) attrs = {autotune.relayout}
// CHECK:         linalg.generic {{.*}} ins(%[[IMAGE]], %[[FILTER]] : {{.*}}) outs(%{{.*}} : tensor<1x8x8x32xf16>)
func.func @varying_filter(%x: !image, %w: !filter, %start: !result) -> !result {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, !filter) outs(%start : !result) -> !result
  return %sums : !result
}

// The padding comes after the transposition, where it needs no memory.
// CHECK-LABEL: func.func @one_dimension
// CHECK:         %[[IMAGE:.*]] = linalg.generic {{.*}} ins(%arg0 : {{.*}}) outs(%{{.*}} : tensor<2x30x8xf16>) attrs = {autotune.relayout}
// CHECK:         %[[PADDED:.*]] = tensor.pad %[[IMAGE]] low[0, 1, 0] high[0, 1, 0]
// CHECK:         linalg.generic {{.*}} ins(%[[PADDED]], %{{.*}} : tensor<2x32x8xf16>, tensor<5x3x8xf16>)
func.func @one_dimension(%x: tensor<2x8x30xf16>, %w: tensor<5x8x3xf16>, %start: tensor<2x5x30xf16>) -> tensor<2x5x30xf16> {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%n: index, %c: index, %w0: index):
    tensor.yield %zero : f16
  } : tensor<2x8x30xf16> to tensor<2x8x32xf16>
  %sums = linalg.conv_1d_ncw_fcw ins(%padded, %w : tensor<2x8x32xf16>, tensor<5x8x3xf16>) outs(%start : tensor<2x5x30xf16>) -> tensor<2x5x30xf16>
  return %sums : tensor<2x5x30xf16>
}

// A filter of one pixel reads each element once, and is a plain matmul as it stands.
// CHECK-LABEL: func.func @pointwise_filter
// CHECK-NEXT:    %[[SUMS:.*]] = linalg.generic {{.*}} ins(%arg0, %arg1 : {{.*}}) outs(%arg2 :
// CHECK:         return %[[SUMS]]
func.func @pointwise_filter(%x: !image, %w: tensor<16x16x1x1xf16>, %start: !image) -> !image {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !image, tensor<16x16x1x1xf16>) outs(%start : !image) -> !image
  return %sums : !image
}

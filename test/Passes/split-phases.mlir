// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-split-phases)' 2>&1 | FileCheck %s

// CHECK: autotune-split-phases {{.*}}convolutions=4{{$}}
// CHECK-DAG: #[[TAPS:.*]] = affine_map<(d0, d1) -> (d1 * 2 + (d0 + 3) mod 2)>
// CHECK-DAG: #[[PIXELS:.*]] = affine_map<(d0, d1, d2) -> (d0 + d1)>
// CHECK-DAG: #[[OWN_PIXELS:.*]] = affine_map<({{.*}}) -> (d0, d3, d2 + d4 + (d5 + 1) floordiv 2)>

// Each of two phases takes two of the four taps. With one more result in front, they read the same pixels.
// CHECK-LABEL: func.func @zeros_between
// CHECK:         %[[IMAGE:.*]] = tensor.pad %arg0 low[1] high[1]
// CHECK:         %[[FILTER:.*]] = linalg.generic {indexing_maps = [#[[TAPS]], {{.*}} ins(%arg1 : {{.*}} : tensor<2x2xf32>)
// CHECK:         %[[SUMS:.*]] = linalg.generic {indexing_maps = [#[[PIXELS]], {{.*}} ins(%[[IMAGE]], %[[FILTER]] : {{.*}} : tensor<6x2xf32>)
// CHECK:         %[[JOINED:.*]] = tensor.collapse_shape %[[SUMS]]
// CHECK:         %[[RESULT:.*]] = tensor.extract_slice %[[JOINED]][1] [10] [1]
// CHECK:         return %[[RESULT]]
func.func @zeros_between(%x: tensor<5xf32>, %w: tensor<4xf32>, %start: tensor<10xf32>) -> tensor<10xf32> {
  %zeros = arith.constant dense<0.0> : tensor<13xf32>
  %apart = tensor.insert_slice %x into %zeros[2] [5] [2] : tensor<5xf32> into tensor<13xf32>
  %sums = linalg.conv_1d ins(%apart, %w : tensor<13xf32>, tensor<4xf32>) outs(%start : tensor<10xf32>) -> tensor<10xf32>
  return %sums : tensor<10xf32>
}

// CHECK-LABEL: func.func @many_channels
// CHECK:         linalg.generic {indexing_maps = [#[[OWN_PIXELS]],
// CHECK-NOT:     tensor.extract_slice
func.func @many_channels(%x: tensor<32x1024x5xf32>, %w: tensor<128x1024x4xf32>, %start: tensor<32x128x10xf32>) -> tensor<32x128x10xf32> {
  %zeros = arith.constant dense<0.0> : tensor<32x1024x13xf32>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 2] [32, 1024, 5] [1, 1, 2] : tensor<32x1024x5xf32> into tensor<32x1024x13xf32>
  %sums = linalg.conv_1d_ncw_fcw ins(%apart, %w : tensor<32x1024x13xf32>, tensor<128x1024x4xf32>) outs(%start : tensor<32x128x10xf32>) -> tensor<32x128x10xf32>
  return %sums : tensor<32x128x10xf32>
}

// CHECK-LABEL: func.func @dilated
// CHECK:         tensor.insert_slice %arg1 into %{{.*}}[0, 0, 0] [1, 1, 2] [1, 1, 2]
// CHECK:         tensor.collapse_shape
func.func @dilated(%x: tensor<1x1x5xf32>, %w: tensor<1x1x2xf32>, %start: tensor<1x1x15xf32>) -> tensor<1x1x15xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x1x17xf32>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 2] [1, 1, 5] [1, 1, 3] : tensor<1x1x5xf32> into tensor<1x1x17xf32>
  %sums = linalg.conv_1d_ncw_fcw {dilations = dense<2> : tensor<1xi64>} ins(%apart, %w : tensor<1x1x17xf32>, tensor<1x1x2xf32>) outs(%start : tensor<1x1x15xf32>) -> tensor<1x1x15xf32>
  return %sums : tensor<1x1x15xf32>
}

// CHECK-LABEL: func.func @ones_between
// CHECK-NOT:     tensor.collapse_shape
func.func @ones_between(%x: tensor<5xf32>, %w: tensor<4xf32>, %start: tensor<10xf32>) -> tensor<10xf32> {
  %ones = arith.constant dense<1.0> : tensor<13xf32>
  %apart = tensor.insert_slice %x into %ones[2] [5] [2] : tensor<5xf32> into tensor<13xf32>
  %sums = linalg.conv_1d ins(%apart, %w : tensor<13xf32>, tensor<4xf32>) outs(%start : tensor<10xf32>) -> tensor<10xf32>
  return %sums : tensor<10xf32>
}

// CHECK-LABEL: func.func @groups
// CHECK:         %[[GROUPS:.*]] = tensor.expand_shape %arg0 {{.*}} into tensor<1x2x3x1x5xf32>
// CHECK:         tensor.pad %[[GROUPS]]
// CHECK:         tensor.collapse_shape
func.func @groups(%x: tensor<1x6x1x5xf32>, %w: tensor<2x4x3x1x4xf32>, %start: tensor<1x2x4x1x10xf32>) -> tensor<1x2x4x1x10xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x6x1x13xf32>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 0, 2] [1, 6, 1, 5] [1, 1, 1, 2] : tensor<1x6x1x5xf32> into tensor<1x6x1x13xf32>
  %groups = tensor.expand_shape %apart [[0], [1, 2], [3], [4]] output_shape [1, 2, 3, 1, 13] : tensor<1x6x1x13xf32> into tensor<1x2x3x1x13xf32>
  %sums = linalg.conv_2d_ngchw_gfchw ins(%groups, %w : tensor<1x2x3x1x13xf32>, tensor<2x4x3x1x4xf32>) outs(%start : tensor<1x2x4x1x10xf32>) -> tensor<1x2x4x1x10xf32>
  return %sums : tensor<1x2x4x1x10xf32>
}

// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-split-phases)' 2>&1 | FileCheck %s

// CHECK: autotune-split-phases {{.*}}convolutions=1{{$}}
// CHECK-DAG: #[[TAPS:.*]] = affine_map<(d0, d1) -> (d1 * 2 + d0 mod 2)>
// CHECK-DAG: #[[PIXELS:.*]] = affine_map<(d0, d1, d2) -> (d0 + d1 + (d2 + 1) floordiv 2)>

// Each of two phases takes two of the four taps.
// CHECK-LABEL: func.func @zeros_between
// CHECK:         %[[IMAGE:.*]] = tensor.pad %arg0 low[1] high[1]
// CHECK:         %[[FILTER:.*]] = linalg.generic {indexing_maps = [#[[TAPS]], {{.*}} ins(%arg1 : {{.*}} : tensor<2x2xf32>)
// CHECK:         %[[SUMS:.*]] = linalg.generic {indexing_maps = [#[[PIXELS]], {{.*}} ins(%[[IMAGE]], %[[FILTER]] : {{.*}} : tensor<5x2xf32>)
// CHECK:         %[[RESULT:.*]] = tensor.collapse_shape %[[SUMS]]
// CHECK:         return %[[RESULT]]
func.func @zeros_between(%x: tensor<5xf32>, %w: tensor<4xf32>, %start: tensor<10xf32>) -> tensor<10xf32> {
  %zeros = arith.constant dense<0.0> : tensor<13xf32>
  %apart = tensor.insert_slice %x into %zeros[2] [5] [2] : tensor<5xf32> into tensor<13xf32>
  %sums = linalg.conv_1d ins(%apart, %w : tensor<13xf32>, tensor<4xf32>) outs(%start : tensor<10xf32>) -> tensor<10xf32>
  return %sums : tensor<10xf32>
}

// CHECK-LABEL: func.func @ones_between
// CHECK-NOT:     tensor.collapse_shape
func.func @ones_between(%x: tensor<5xf32>, %w: tensor<4xf32>, %start: tensor<10xf32>) -> tensor<10xf32> {
  %ones = arith.constant dense<1.0> : tensor<13xf32>
  %apart = tensor.insert_slice %x into %ones[2] [5] [2] : tensor<5xf32> into tensor<13xf32>
  %sums = linalg.conv_1d ins(%apart, %w : tensor<13xf32>, tensor<4xf32>) outs(%start : tensor<10xf32>) -> tensor<10xf32>
  return %sums : tensor<10xf32>
}

// RUN: %opt %s -p 'builtin.module(autotune-normalize,autotune-sink-tables)' | FileCheck %s

// CHECK-LABEL: func.func @by_row
// CHECK:         iterator_types = ["parallel", "parallel", "reduction"]
// CHECK-SAME:    ins({{.*}} : tensor<64xindex>, tensor<64x32xf32>)
// CHECK:           tensor.extract {{.*}} : tensor<8x32x16xf32>
// CHECK:           arith.mulf
func.func @by_row(%x: tensor<64x32xf32>, %table: tensor<8x32x16xf32>, %ids: tensor<64xindex>) -> tensor<64x16xf32> {
  %empty = tensor.empty() : tensor<64x32x16xf32>
  %weights = linalg.generic {indexing_maps = [affine_map<(m, k, n) -> (m)>, affine_map<(m, k, n) -> (m, k, n)>],
                             iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%ids : tensor<64xindex>) outs(%empty : tensor<64x32x16xf32>) {
  ^bb0(%id: index, %unused: f32):
    %k = linalg.index 1 : index
    %n = linalg.index 2 : index
    %weight = tensor.extract %table[%id, %k, %n] : tensor<8x32x16xf32>
    linalg.yield %weight : f32
  } -> tensor<64x32x16xf32>
  %zeros = arith.constant dense<0.0> : tensor<64x16xf32>
  %y = linalg.batch_vecmat ins(%x, %weights : tensor<64x32xf32>, tensor<64x32x16xf32>)
      outs(%zeros : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %y : tensor<64x16xf32>
}

// Here the columns pick, so no rows share a matrix.
// CHECK-LABEL: func.func @by_column
// CHECK:         tensor.extract
// CHECK:         iterator_types = ["parallel", "parallel", "reduction"]
// CHECK-SAME:    ins({{.*}} : tensor<64x32xf32>, tensor<64x32x16xf32>)
func.func @by_column(%x: tensor<64x32xf32>, %table: tensor<8x32x16xf32>, %ids: tensor<64x16xindex>) -> tensor<64x16xf32> {
  %empty = tensor.empty() : tensor<64x32x16xf32>
  %weights = linalg.generic {indexing_maps = [affine_map<(m, k, n) -> (m, n)>, affine_map<(m, k, n) -> (m, k, n)>],
                             iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%ids : tensor<64x16xindex>) outs(%empty : tensor<64x32x16xf32>) {
  ^bb0(%id: index, %unused: f32):
    %k = linalg.index 1 : index
    %n = linalg.index 2 : index
    %weight = tensor.extract %table[%id, %k, %n] : tensor<8x32x16xf32>
    linalg.yield %weight : f32
  } -> tensor<64x32x16xf32>
  %zeros = arith.constant dense<0.0> : tensor<64x16xf32>
  %y = linalg.batch_vecmat ins(%x, %weights : tensor<64x32xf32>, tensor<64x32x16xf32>)
      outs(%zeros : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %y : tensor<64x16xf32>
}

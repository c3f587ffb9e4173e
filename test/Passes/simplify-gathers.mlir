// RUN: %{counting-opt} %s -p 'builtin.module(autotune-simplify-gathers)' 2>&1 | FileCheck %s

// CHECK: autotune-simplify-gathers {{.*}}gathers=2{{$}}

#id = affine_map<(i) -> (i)>
#id2 = affine_map<(i, j) -> (i, j)>
#two = {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}

// The tables spell out a reshape.
// CHECK-LABEL: func.func @view
// CHECK:         linalg.generic {{.*}} ins({{.*}}%arg0 : {{.*}}tensor<2x3xf32>)
// CHECK-NOT:     tensor.extract
func.func @view(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %rows = arith.constant dense<[0, 0, 0, 1, 1, 1]> : tensor<6xindex>
  %columns = arith.constant dense<[0, 1, 2, 0, 1, 2]> : tensor<6xindex>
  %r = linalg.generic #two ins(%rows, %columns : tensor<6xindex>, tensor<6xindex>) outs(%y : tensor<6xf32>) {
  ^bb0(%i: index, %j: index, %unused: f32):
    %v = tensor.extract %x[%i, %j] : tensor<2x3xf32>
    linalg.yield %v : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @shuffle
// CHECK:         tensor.extract %arg0
func.func @shuffle(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %rows = arith.constant dense<[0, 0, 0, 1, 1, 1]> : tensor<6xindex>
  %columns = arith.constant dense<[0, 1, 2, 0, 2, 1]> : tensor<6xindex>
  %r = linalg.generic #two ins(%rows, %columns : tensor<6xindex>, tensor<6xindex>) outs(%y : tensor<6xf32>) {
  ^bb0(%i: index, %j: index, %unused: f32):
    %v = tensor.extract %x[%i, %j] : tensor<2x3xf32>
    linalg.yield %v : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// Only the element that is picked is computed, and each row's own value is a plain input.
// CHECK-LABEL: func.func @loss
// CHECK-NOT:     outs(%{{.*}} : tensor<4x100xf32>)
// CHECK:         linalg.generic {{.*}} ins(%arg2, %arg1 :
// CHECK:           %[[LOGIT:.*]] = tensor.extract %arg0
// CHECK-NEXT:      arith.subf %[[LOGIT]], %in
func.func @loss(%logits: tensor<4x100xf32>, %totals: tensor<4xf32>, %labels: tensor<4xindex>) -> tensor<4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, #id2], iterator_types = ["parallel", "parallel"]}
      ins(%totals : tensor<4xf32>) outs(%logits : tensor<4x100xf32>) {
  ^bb0(%total: f32, %logit: f32):
    %difference = arith.subf %logit, %total : f32
    linalg.yield %difference : f32
  } -> tensor<4x100xf32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%labels : tensor<4xindex>) outs(%totals : tensor<4xf32>) {
  ^bb0(%label: index, %unused: f32):
    %i = linalg.index 0 : index
    %v = tensor.extract %all[%i, %label] : tensor<4x100xf32>
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

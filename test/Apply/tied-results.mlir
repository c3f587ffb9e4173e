// RUN: %opt %s -p 'builtin.module(autotune-bufferize)' | FileCheck %s

autotune.kernel @put(%row: tensor<8xf32>, %cache: tensor<64xf32>) -> tensor<64xf32> attributes {autotune.ties = array<i64: 1>} {
  %new = tensor.insert_slice %row into %cache[16] [8] [1] : tensor<8xf32> into tensor<64xf32>
  autotune.return %new : tensor<64xf32>
}

// The caller's tensor is copied once. The second call then updates that copy in place.
// CHECK-LABEL: func.func @twice(
// CHECK:         %[[COPY:.*]] = memref.alloc
// CHECK-NEXT:    memref.copy %arg1, %[[COPY]]
// CHECK-NEXT:    autotune.call @put ins(%arg0, %arg1 : {{.*}}) outs(%[[COPY]] :
// CHECK-NEXT:    autotune.call @put ins(%arg0, %[[COPY]] : {{.*}}) outs(%[[COPY]] :
// CHECK-NEXT:    return %[[COPY]]
func.func @twice(%row: tensor<8xf32>, %cache: tensor<64xf32>) -> tensor<64xf32> {
  %a = autotune.call @put ins(%row, %cache : tensor<8xf32>, tensor<64xf32>) outs(%cache : tensor<64xf32>)
      {autotune.ties = array<i64: 1>} -> tensor<64xf32>
  %b = autotune.call @put ins(%row, %a : tensor<8xf32>, tensor<64xf32>) outs(%a : tensor<64xf32>)
      {autotune.ties = array<i64: 1>} -> tensor<64xf32>
  return %b : tensor<64xf32>
}

// A kernel that also reads the cache through another argument must not see its own writes.
// CHECK-LABEL: func.func @shifted(
// CHECK:         %[[VIEW:.*]] = memref.subview %[[CACHE:[a-z_0-9]*]]
// CHECK-NEXT:    %[[PART:.*]] = memref.alloc
// CHECK-NEXT:    memref.copy %[[VIEW]], %[[PART]]
// CHECK-NEXT:    autotune.call @put ins(%[[PART]], %[[CACHE]] : {{.*}}) outs(%[[CACHE]] :
func.func @shifted(%row: tensor<8xf32>, %cache: tensor<64xf32>) -> tensor<64xf32> {
  %a = autotune.call @put ins(%row, %cache : tensor<8xf32>, tensor<64xf32>) outs(%cache : tensor<64xf32>)
      {autotune.ties = array<i64: 1>} -> tensor<64xf32>
  %part = tensor.extract_slice %a[12] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %b = autotune.call @put ins(%part, %a : tensor<8xf32>, tensor<64xf32>) outs(%a : tensor<64xf32>)
      {autotune.ties = array<i64: 1>} -> tensor<64xf32>
  return %b : tensor<64xf32>
}

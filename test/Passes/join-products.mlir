// RUN: %opt %s -p 'builtin.module(autotune-normalize,autotune-join-products)' | FileCheck %s

// CHECK-LABEL: func.func @gated
// CHECK:         %[[SUMS:.*]]:2 = linalg.generic {{.*}} "reduction"
// CHECK-NOT:     "reduction"
// CHECK:         ins(%[[SUMS]]#{{.}}, %[[SUMS]]#{{.}} :
func.func @gated(%x: tensor<64x256xbf16>, %gate: tensor<256x128xbf16>, %up: tensor<256x128xbf16>) -> tensor<64x128xf32> {
  %zeros = arith.constant dense<0.0> : tensor<64x128xf32>
  %a = linalg.matmul ins(%x, %gate : tensor<64x256xbf16>, tensor<256x128xbf16>) outs(%zeros : tensor<64x128xf32>) -> tensor<64x128xf32>
  %b = linalg.matmul ins(%x, %up : tensor<64x256xbf16>, tensor<256x128xbf16>) outs(%zeros : tensor<64x128xf32>) -> tensor<64x128xf32>
  %empty = tensor.empty() : tensor<64x128xf32>
  %y = linalg.mul ins(%a, %b : tensor<64x128xf32>, tensor<64x128xf32>) outs(%empty : tensor<64x128xf32>) -> tensor<64x128xf32>
  return %y : tensor<64x128xf32>
}

// CHECK-LABEL: func.func @projections
// CHECK:         tensor.concat {{.*}} -> tensor<256x256xf16>
// CHECK:         %[[WIDE:.*]] = linalg.generic {{.*}} "reduction"
// CHECK-NOT:     "reduction"
// CHECK:         tensor.extract_slice %[[WIDE]][0, 0]
// CHECK:         tensor.extract_slice %[[WIDE]][0, 128]
func.func @projections(%x: tensor<128x256xf16>, %wq: tensor<256x128xf16>, %wk: tensor<256x128xf16>) -> tensor<128x128xf32> {
  %zeros = arith.constant dense<0.0> : tensor<128x128xf32>
  %q = linalg.matmul ins(%x, %wq : tensor<128x256xf16>, tensor<256x128xf16>) outs(%zeros : tensor<128x128xf32>) -> tensor<128x128xf32>
  %k = linalg.matmul ins(%x, %wk : tensor<128x256xf16>, tensor<256x128xf16>) outs(%zeros : tensor<128x128xf32>) -> tensor<128x128xf32>
  %y = linalg.matmul ins(%q, %k : tensor<128x128xf32>, tensor<128x128xf32>) outs(%zeros : tensor<128x128xf32>) -> tensor<128x128xf32>
  return %y : tensor<128x128xf32>
}

// CHECK-LABEL: func.func @unrelated
// CHECK-COUNT-2: "reduction"
func.func @unrelated(%x: tensor<64x256xbf16>, %y: tensor<64x256xbf16>, %v: tensor<256x128xbf16>, %w: tensor<256x128xbf16>)
    -> (tensor<64x128xf32>, tensor<64x128xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<64x128xf32>
  %a = linalg.matmul ins(%x, %v : tensor<64x256xbf16>, tensor<256x128xbf16>) outs(%zeros : tensor<64x128xf32>) -> tensor<64x128xf32>
  %b = linalg.matmul ins(%y, %w : tensor<64x256xbf16>, tensor<256x128xbf16>) outs(%zeros : tensor<64x128xf32>) -> tensor<64x128xf32>
  return %a, %b : tensor<64x128xf32>, tensor<64x128xf32>
}

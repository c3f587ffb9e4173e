// RUN: %{counting-opt} %s -p 'builtin.module(autotune-sink-device-values{abi=device})' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-sink-device-values)' -o %t.mlir && %opt %s | diff - %t.mlir

// CHECK: autotune-sink-device-values {{.*}}rewrites=

// CHECK-LABEL: func.func @row(
// CHECK-NOT:     tensor.extract
// CHECK:         linalg.generic {{.*}} ins(%arg1 : tensor<index>)
// CHECK:           arith.minsi
// CHECK:           tensor.extract %arg0
func.func @row(%table: tensor<5x8xf32>, %position: tensor<index>) -> tensor<8xf32> {
  %at = tensor.extract %position[] : tensor<index>
  %row = tensor.extract_slice %table[%at, 0] [1, 8] [1, 1] : tensor<5x8xf32> to tensor<8xf32>
  return %row : tensor<8xf32>
}

// Both factors are masked, and the product keeps its form.
// CHECK-LABEL: func.func @prefix(
// CHECK-COUNT-2: arith.select
// CHECK:         linalg.generic {{.*}} : tensor<6xf32>, tensor<6xf32>) outs(%arg3
// CHECK-NEXT:    ^bb0
// CHECK-NEXT:      arith.mulf
// CHECK-NEXT:      arith.addf
func.func @prefix(%x: tensor<8xf32>, %y: tensor<6xf32>, %length: tensor<index>, %sum: tensor<f32>) -> tensor<f32> {
  %n = tensor.extract %length[] : tensor<index>
  %a = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %b = tensor.extract_slice %y[0] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %z = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %z : tensor<f32>
}

// A result's shape cannot be padded.
// CHECK-LABEL: func.func @returned(
// CHECK-NEXT:    %[[N:.*]] = tensor.extract
// CHECK-NEXT:    tensor.extract_slice %arg0[0] [%[[N]]]
func.func @returned(%x: tensor<8xf32>, %length: tensor<index>) -> tensor<?xf32> {
  %n = tensor.extract %length[] : tensor<index>
  %a = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: func.func @overwritten(
// CHECK:         %[[COPY:.*]] = memref.alloc() : memref<f32>
// CHECK:         linalg.generic {{.*}} ins(%arg0 : memref<4xf32>) outs(%[[COPY]]
// CHECK:         linalg.generic {{.*}} ins(%[[COPY]] : memref<f32>) outs(%arg0
func.func @overwritten(%x: memref<4xf32>) {
  %c2 = arith.constant 2 : index
  %v = memref.load %x[%c2] : memref<4xf32>
  linalg.fill ins(%v : f32) outs(%x : memref<4xf32>)
  return
}

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-bind-sizes)' 2>&1 | FileCheck %s

// CHECK: autotune-bind-sizes {{.*}}symbols=

// The dimensions that the product needs equal share a symbol, and one that meets a static size is static.
// CHECK-LABEL: func.func @product(
// CHECK:         %[[M:.*]] = autotune.symbol {{.*}} : <usual = <min = 1, max = 64>>
// CHECK-NOT:     autotune.symbol
// CHECK:         autotune.shaped %arg2[%[[M]], %c32{{.*}}]
// CHECK:         linalg.matmul ins({{.*}} : tensor<?x16xf32>, tensor<16x32xf32>) outs({{.*}} : tensor<?x32xf32>)
func.func @product(%a: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 64>]}, %b: tensor<16x32xf32>,
                   %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<16x32xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %d : tensor<?x?xf32>
}

// A split gives a divisor and a slice a bound. Sizes that a front end computes in i64 are understood.
// CHECK-LABEL: func.func @heads(
// CHECK:         autotune.symbol {{.*}} : <max = 2048, divisor = 4>
// CHECK-NOT:     autotune.symbol
// CHECK-NOT:     arith.divsi
func.func @heads(%x: tensor<?xf32>, %table: tensor<512xf32>) -> (tensor<?x4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : i64
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %wide = arith.index_cast %n : index to i64
  %quarter = arith.divsi %wide, %c4 : i64
  %h = arith.index_cast %quarter : i64 to index
  %y = tensor.expand_shape %x [[0, 1]] output_shape [%h, 4] : tensor<?xf32> into tensor<?x4xf32>
  %z = tensor.extract_slice %table[0] [%h] [1] : tensor<512xf32> to tensor<?xf32>
  return %y, %z : tensor<?x4xf32>, tensor<?xf32>
}

// What holds in a branch says nothing of the sizes outside it.
// CHECK-LABEL: func.func @branch(
// CHECK-COUNT-2: autotune.symbol
// CHECK:         scf.if
// CHECK:           autotune.symbol
// CHECK-NOT:       autotune.symbol
// CHECK:           linalg.add
func.func @branch(%x: tensor<?xf32>, %y: tensor<?xf32>, %same: i1) -> (tensor<?xf32>, tensor<?xf32>) {
  %u = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %v = linalg.exp ins(%y : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  %w = scf.if %same -> tensor<?xf32> {
    %sum = linalg.add ins(%u, %v : tensor<?xf32>, tensor<?xf32>) outs(%u : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %sum : tensor<?xf32>
  } else {
    scf.yield %u : tensor<?xf32>
  }
  return %w, %v : tensor<?xf32>, tensor<?xf32>
}

// A static slice at a dynamic offset stays a view.
// CHECK-LABEL: func.func @window(
// CHECK-NEXT:    tensor.extract_slice %arg0[%arg1]
func.func @window(%x: tensor<64xf32>, %at: index) -> tensor<8xf32> {
  %y = tensor.extract_slice %x[%at] [8] [1] : tensor<64xf32> to tensor<8xf32>
  return %y : tensor<8xf32>
}

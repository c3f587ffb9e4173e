// RUN: %opt %s --split-input-file -p 'builtin.module(autotune-outline)' | FileCheck %s

!T = tensor<8x8xf32>

// Two layers fuse their transposes, fills and activations, and are one kernel.
// CHECK:       autotune.kernel @matmul_8x8x8_f32(%{{.*}}: tensor<8x8xf32>, %{{[^:]*}}: tensor<8x8xf32>) ->
// CHECK:         math.tanh
// CHECK-NOT:   autotune.kernel
// CHECK-LABEL: func.func @layers
// CHECK-NOT:     linalg.
// CHECK:         %[[H:.*]] = autotune.call @matmul_8x8x8_f32 ins(%arg0, %arg1 :
// CHECK-NOT:     linalg.
// CHECK:         autotune.call @matmul_8x8x8_f32 ins(%[[H]], %arg2 :
// CHECK-NOT:   func.func
func.func @layers(%x: !T, %w1: !T, %w2: !T) -> !T {
  %h = call @layer(%x, %w1) : (!T, !T) -> !T
  %y = call @layer(%h, %w2) : (!T, !T) -> !T
  return %y : !T
}
func.func private @layer(%x: !T, %w: !T) -> !T {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !T
  %t = linalg.transpose ins(%w : !T) outs(%e : !T) permutation = [1, 0]
  %z = linalg.fill ins(%zero : f32) outs(%e : !T) -> !T
  %p = linalg.matmul ins(%x, %t : !T, !T) outs(%z : !T) -> !T
  %y = linalg.tanh ins(%p : !T) outs(%e : !T) -> !T
  return %y : !T
}

// -----

!T = tensor<8x8xf32>

// A product that two ops of its epilogue use stays in the kernel.
// CHECK-LABEL: func.func @diamond
// CHECK:         autotune.call @matmul
// CHECK-NEXT:    return
func.func @diamond(%a: !T, %b: !T, %c: !T) -> !T {
  %p = linalg.matmul ins(%a, %b : !T, !T) outs(%c : !T) -> !T
  %g = linalg.erf ins(%p : !T) outs(%c : !T) -> !T
  %y = linalg.mul ins(%p, %g : !T, !T) outs(%c : !T) -> !T
  return %y : !T
}

// CHECK-LABEL: func.func @product_is_also_returned
// CHECK:         :2 = autotune.call @matmul
// CHECK-NOT:     autotune.call
func.func @product_is_also_returned(%a: !T, %b: !T, %c: !T) -> (!T, !T) {
  %p = linalg.matmul ins(%a, %b : !T, !T) outs(%c : !T) -> !T
  %y = linalg.exp ins(%p : !T) outs(%c : !T) -> !T
  return %p, %y : !T, !T
}

// Each element of the sum needs two different elements of the product.
// CHECK-LABEL: func.func @product_plus_its_transpose
// CHECK:         autotune.call @matmul
// CHECK:         autotune.call @elementwise
// CHECK-NEXT:    return
func.func @product_plus_its_transpose(%a: !T, %b: !T, %c: !T) -> !T {
  %p = linalg.matmul ins(%a, %b : !T, !T) outs(%c : !T) -> !T
  %t = linalg.transpose ins(%p : !T) outs(%c : !T) permutation = [1, 0]
  %y = linalg.add ins(%p, %t : !T, !T) outs(%c : !T) -> !T
  return %y : !T
}

// A matmul reads each input many times: a negation is worth repeating, and an
// exponential is not.
// CHECK-LABEL: func.func @producers
// CHECK:         %[[EXP:.*]] = autotune.call @elementwise{{.*}} ins(%arg1 :
// CHECK:         autotune.call @matmul{{.*}} ins(%arg0, %[[EXP]], %arg2 :
// CHECK-NEXT:    return
func.func @producers(%a: !T, %b: !T, %c: !T) -> !T {
  %cheap = linalg.negf ins(%a : !T) outs(%c : !T) -> !T
  %dear = linalg.exp ins(%b : !T) outs(%c : !T) -> !T
  %y = linalg.matmul ins(%cheap, %dear : !T, !T) outs(%c : !T) -> !T
  return %y : !T
}

// A sum reads each input once.
// CHECK-LABEL: func.func @sum_of_exponentials
// CHECK:         autotune.call @reduce_8x8_f32 ins(%arg0 :
// CHECK-NEXT:    return
func.func @sum_of_exponentials(%a: !T) -> tensor<8xf32> {
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %e = linalg.exp ins(%a : !T) outs(%a : !T) -> !T
  %y = linalg.reduce { arith.addf } ins(%e : !T) outs(%zeros : tensor<8xf32>) dimensions = [1]
  return %y : tensor<8xf32>
}

// CHECK-LABEL: func.func @empty_reduction
// CHECK-NEXT:    return %arg2
func.func @empty_reduction(%a: tensor<8x0xf32>, %b: tensor<0x8xf32>, %c: !T) -> !T {
  %y = linalg.matmul ins(%a, %b : tensor<8x0xf32>, tensor<0x8xf32>) outs(%c : !T) -> !T
  return %y : !T
}

// An attention over any number of keys stays one in each variant, however few keys it is tuned for.

// RUN: %opt %s -p 'builtin.module(autotune-outline{shape=attend:1=2x32x1..8,attend:2=2x1..8x32},autotune-emit-candidates{device=host no-db})' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error

// CHECK: autotune.kernel @attention{{.*}}_v0(

!scores = tensor<2x16x?xf16>
!heads = tensor<2x16x32xf16>

func.func @attend(%q: !heads, %k: tensor<2x32x?xf16>, %v: tensor<2x?x32xf16>) -> !heads {
  %zero = arith.constant 0.0 : f16
  %c2 = arith.constant 2 : index
  %keys = tensor.dim %k, %c2 : tensor<2x32x?xf16>
  %zeros = tensor.splat %zero[%keys] : !scores
  %scores = linalg.batch_matmul ins(%q, %k : !heads, tensor<2x32x?xf16>) outs(%zeros : !scores) -> !scores
  %weights = linalg.softmax dimension(2) ins(%scores : !scores) outs(%zeros : !scores) -> !scores
  %start = tensor.splat %zero : !heads
  %out = linalg.batch_matmul ins(%weights, %v : !scores, tensor<2x?x32xf16>) outs(%start : !heads) -> !heads
  return %out : !heads
}

// A chain over a whole array would keep only one cluster busy, so it is split among many more blocks.

// RUN: %opt %s -p 'builtin.module(autotune-outline, autotune-emit-candidates{target=sm_90a no-db})' | FileCheck %s

// CHECK: autotune.kernel @rows_1x16777216_f32{{.*}} candidates = [#autotune.candidate<"rows", {{[^>]*}}split = {{[0-9][0-9][0-9]+}}
// CHECK: autotune.kernel @rows_1x131072_f32{{.*}} candidates = [#autotune.candidate<"rows"
func.func @softmaxes(%x: tensor<1x16777216xf32>, %y: tensor<1x131072xf32>) -> (tensor<1x16777216xf32>, tensor<1x131072xf32>) {
  %p = linalg.softmax dimension(1) ins(%x : tensor<1x16777216xf32>) outs(%x : tensor<1x16777216xf32>) -> tensor<1x16777216xf32>
  %q = linalg.softmax dimension(1) ins(%y : tensor<1x131072xf32>) outs(%y : tensor<1x131072xf32>) -> tensor<1x131072xf32>
  return %p, %q : tensor<1x16777216xf32>, tensor<1x131072xf32>
}

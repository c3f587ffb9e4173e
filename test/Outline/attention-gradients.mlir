// RUN: %opt %s -p 'builtin.module(autotune-outline)' > %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %{check-candidates} %s %t.json attention unfused --sample=3

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
!scores = tensor<40x72xf32>
!queries = tensor<40x16xf32>
!keys = tensor<16x72xf32>
!values = tensor<72x16xf32>

func.func private @multiply(%a: !queries, %b: !keys) -> !scores {
  %zeros = arith.constant dense<0.0> : !scores
  %product = linalg.matmul ins(%a, %b : !queries, !keys) outs(%zeros : !scores) -> !scores
  return %product : !scores
}

func.func private @weigh(%weights: !scores, %v: !values) -> !queries {
  %zeros = arith.constant dense<0.0> : !queries
  %product = linalg.matmul ins(%weights, %v : !scores, !values) outs(%zeros : !queries) -> !queries
  return %product : !queries
}

func.func private @exponentiate(%scores: !scores, %shifts: tensor<40xf32>) -> !scores {
  %powers = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %shifts : !scores, tensor<40xf32>) outs(%scores : !scores) {
  ^bb0(%score: f32, %shift: f32, %out: f32):
    %difference = arith.subf %score, %shift : f32
    %power = math.exp %difference : f32
    linalg.yield %power : f32
  } -> !scores
  return %powers : !scores
}

// The maximum and the sum of each row are further results of the kernel.
// CHECK-LABEL: func.func @statistics
// CHECK:         :3 = autotune.call @attention
// CHECK-NOT:     autotune.call
func.func @statistics(%q: !queries, %k: !keys, %v: !values) -> (!queries, tensor<40xf32>, tensor<40xf32>) {
  %scores = call @multiply(%q, %k) : (!queries, !keys) -> !scores
  %lowest = arith.constant dense<0xFF800000> : tensor<40xf32>
  %max = linalg.reduce { arith.maximumf } ins(%scores : !scores) outs(%lowest : tensor<40xf32>) dimensions = [1]
  %powers = call @exponentiate(%scores, %max) : (!scores, tensor<40xf32>) -> !scores
  %zeros = arith.constant dense<0.0> : tensor<40xf32>
  %sum = linalg.reduce { arith.addf } ins(%powers : !scores) outs(%zeros : tensor<40xf32>) dimensions = [1]
  %sums = linalg.broadcast ins(%sum : tensor<40xf32>) outs(%scores : !scores) dimensions = [1]
  %weights = arith.divf %powers, %sums : !scores
  %output = call @weigh(%weights, %v) : (!scores, !values) -> !queries
  return %output, %max, %sum : !queries, tensor<40xf32>, tensor<40xf32>
}

// Each of two products with the same exponentials computes them for itself.
// CHECK-LABEL: func.func @shared
// CHECK-COUNT-2: autotune.call @attention
// CHECK-NOT:     autotune.call
func.func @shared(%q: !queries, %k: !keys, %v: !values, %a: !queries, %b: !keys, %shifts: tensor<40xf32>)
    -> (!queries, !queries) {
  %scores = call @multiply(%q, %k) : (!queries, !keys) -> !scores
  %powers = call @exponentiate(%scores, %shifts) : (!scores, tensor<40xf32>) -> !scores
  %gates = call @multiply(%a, %b) : (!queries, !keys) -> !scores
  %gated = arith.mulf %powers, %gates : !scores
  %first = call @weigh(%powers, %v) : (!scores, !values) -> !queries
  %second = call @weigh(%gated, %v) : (!scores, !values) -> !queries
  return %first, %second : !queries, !queries
}

// Exponentials that are stored anyway are read from memory.
// CHECK-LABEL: func.func @stored
// CHECK-COUNT-2: autotune.call @matmul
func.func @stored(%q: !queries, %k: !keys, %v: !values, %shifts: tensor<40xf32>) -> (!queries, !scores) {
  %scores = call @multiply(%q, %k) : (!queries, !keys) -> !scores
  %powers = call @exponentiate(%scores, %shifts) : (!scores, tensor<40xf32>) -> !scores
  %output = call @weigh(%powers, %v) : (!scores, !values) -> !queries
  return %output, %powers : !queries, !scores
}

// An exponential that is not of the scores makes no attention.
// CHECK-LABEL: func.func @decayed
// CHECK-COUNT-2: autotune.call @matmul
func.func @decayed(%q: !queries, %k: !keys, %v: !values, %ages: !scores) -> (!queries, !scores) {
  %scores = call @multiply(%q, %k) : (!queries, !keys) -> !scores
  %decay = math.exp %ages : !scores
  %weights = arith.mulf %scores, %decay : !scores
  %output = call @weigh(%weights, %v) : (!scores, !values) -> !queries
  return %output, %decay : !queries, !scores
}

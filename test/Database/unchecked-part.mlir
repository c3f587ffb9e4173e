// On random totals, the second part takes logarithms of negative numbers, and so cannot be checked.
// The whole kernel has been, and stays.

// DEFINE: %{tune} = mlir-autotune tune %t.pinned.mlir --device=host --effort=quick --db=%t.db --report=%t.json
// RUN: rm -f %t.db && %{pin-generator} %s unfused device=host > %t.pinned.mlir
// RUN: %{tune} -o %t.cold.mlir 2>&1 | not grep warning
// RUN: %{report} %t.json 'len(kernels) == 1' 'kernels[0]["uses"] == 1' 'statuses == ["ok"]'
// RUN: %run %t.cold.mlir --check=%s
// RUN: %{tune} -o %t.warm.mlir && cmp %t.cold.mlir %t.warm.mlir && %{report} %t.json 'workers == []'

#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @logs(%x: tensor<8x256xf32>) -> tensor<8xf32> {
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %offset = arith.constant 100.0 : f32
  %totals = linalg.generic {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<8x256xf32>) outs(%zeros : tensor<8xf32>) {
  ^bb0(%in: f32, %sum: f32):
    %square = arith.mulf %in, %in : f32
    %next = arith.addf %square, %sum : f32
    linalg.yield %next : f32
  } -> tensor<8xf32>
  %logs = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %totals : tensor<8x256xf32>, tensor<8xf32>) outs(%zeros : tensor<8xf32>) {
  ^bb0(%in: f32, %total: f32, %sum: f32):
    %rest = arith.subf %total, %offset : f32
    %shifted = arith.addf %rest, %in : f32
    %log = math.log %shifted : f32
    %next = arith.addf %log, %sum : f32
    linalg.yield %next : f32
  } -> tensor<8xf32>
  return %logs : tensor<8xf32>
}

// The original that an output is compared with gives a tied kernel the meaning that it has on tensors.

// RUN: %tune %s --device=host --effort=quick --verify -o /dev/null 2>&1 | FileCheck %s
// CHECK: verified @on_memrefs: 3 arrays agree
// CHECK: verified @on_tensors: 2 arrays agree

#each = affine_map<(i) -> (i)>
#shape = affine_map<()[n] -> (n)>
!any = tensor<?xf32>

// The second result is the tied argument as it was.
autotune.kernel @add(%x: !any {autotune.shape = #shape}, %total: !any {autotune.shape = #shape}) -> (!any, !any)
    attributes {autotune.symbols = [#autotune.symbol<max = 100, sample = 12>], autotune.ties = array<i64: 1, -1>} {
  %sum = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%x : !any) outs(%total : !any) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> !any
  autotune.return %sum, %total : !any, !any
}

// Both callers know sizes that the kernel leaves open.
func.func @on_memrefs(%x: memref<16xf32>, %total: memref<16xf32>, %old: memref<16xf32>) {
  autotune.call @add ins(%x, %total : memref<16xf32>, memref<16xf32>) outs(%total, %old : memref<16xf32>, memref<16xf32>)
      {autotune.ties = array<i64: 1, -1>}
  return
}

func.func @on_tensors(%x: tensor<7xf32>, %total: tensor<7xf32>) -> (tensor<7xf32>, tensor<7xf32>) {
  %empty = tensor.empty() : tensor<7xf32>
  %new, %old = autotune.call @add ins(%x, %total : tensor<7xf32>, tensor<7xf32>) outs(%total, %empty : tensor<7xf32>, tensor<7xf32>)
      {autotune.ties = array<i64: 1, -1>} -> tensor<7xf32>, tensor<7xf32>
  return %new, %old : tensor<7xf32>, tensor<7xf32>
}

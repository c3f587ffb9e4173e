// Indices have 64 bits wherever one could pass 2^31, even if no tensor is that large.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_80})' > %t.mlir
// RUN: %if ptxas %{ %tune %t.mlir --effort=none --emit=mlir | FileCheck %s %}
// RUN: %tune %s --device=host --effort=none -o %t.mlir && %run %t.mlir --entry=scattered --check=%s
// RUN: %if gpu %{ %tune %s --device=cuda --effort=none -o %t.mlir && %run %t.mlir --entry=pairs | FileCheck %s --check-prefix=PAIRS %}

// CHECK: arith.divui {{.*}}, %c47001_i64
// PAIRS: {{^}}1104523500{{$}}

// Counts the pairs with j < i, in one flattened loop of 47001^2 steps.
func.func @pairs(%x: tensor<47001xi8>) {
  %zero = arith.constant dense<0> : tensor<i64>
  %count = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>],
                           iterator_types = ["reduction", "reduction"]}
      ins(%x, %x : tensor<47001xi8>, tensor<47001xi8>) outs(%zero : tensor<i64>) {
  ^bb0(%a: i8, %b: i8, %sum: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %is_below = arith.cmpi ult, %j, %i : index
    %term = arith.extui %is_below : i1 to i64
    %next = arith.addi %sum, %term : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %value = tensor.extract %count[] : tensor<i64>
  vector.print %value : i64
  return
}

func.func @scattered(%x: tensor<1000xf32>) -> tensor<50000xf32> {
  %empty = tensor.empty() : tensor<50000xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> ((i * 100003) mod 1000)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<1000xf32>) outs(%empty : tensor<50000xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<50000xf32>
  return %y : tensor<50000xf32>
}

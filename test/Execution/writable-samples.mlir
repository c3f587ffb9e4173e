// Writable tensors in functions that have a version for a sample, and one for any other shape.

// DEFINE: %{samples} = --shape=scale:0=8x6 --shape=exchange:0=5x5 --shape=exchange:1=5x5 --shape=append:0=9x4 --input=append:2=3
// DEFINE: %{check} = %run %t.mlir --check=%s
// RUN: %tune %s --device=host --effort=none --verify %{samples} -o %t.mlir
// RUN: %tune %s --device=host --effort=none --verify %{samples} --emit=shared -o %t.so
// RUN: %tune %s --device=host --effort=none --verify %{samples} --abi=device -o %t.mlir
// RUN: %{check} --entry=scale --shape=scale:0=7x6
// RUN: %{check} --entry=exchange --shape=exchange:0=7x7 --shape=exchange:1=7x7
// RUN: %{check} --entry=exchange --shape=exchange:0=3x7 --shape=exchange:1=1x2
// RUN: %{check} --entry=append --shape=append:0=3x4 --input=append:2=2

!t = tensor<?x?xf32>

func.func @scale(%x: tensor<?x6xf32> {bufferization.writable = true}) -> tensor<?x6xf32> {
  %y = linalg.mul ins(%x, %x : tensor<?x6xf32>, tensor<?x6xf32>) outs(%x : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// Each result may take the memory of the argument that the other is made from.
func.func @exchange(%a: !t {bufferization.writable = true}, %b: !t {bufferization.writable = true}) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : !t
  %n = tensor.dim %a, %c1 : !t
  %empty = tensor.empty(%n, %m) : !t
  %turned = linalg.transpose ins(%a : !t) outs(%empty : !t) permutation = [1, 0]
  %negated = linalg.negf ins(%b : !t) outs(%b : !t) -> !t
  return %negated, %turned : !t, !t
}

func.func @append(%cache: tensor<?x4xf32> {bufferization.writable = true}, %row: tensor<1x4xf32>, %position: index) -> tensor<?x4xf32> {
  %new = tensor.insert_slice %row into %cache[%position, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<?x4xf32>
  return %new : tensor<?x4xf32>
}

// More elements than 32-bit indices can reach.

// REQUIRES: gpu
// RUN: %{check-each} %s %t.mlir --device=cuda --effort=quick --strict

func.func @checksums(%x: tensor<33001x65536xi8>, %start: tensor<33001xi8>) -> (tensor<33001x65536xi8>, tensor<33001xi8>) {
  %spread = linalg.broadcast ins(%start : tensor<33001xi8>) outs(%x : tensor<33001x65536xi8>) dimensions = [1]
  %sums = arith.addi %x, %spread : tensor<33001x65536xi8>
  %y = linalg.reduce { arith.xori } ins(%sums : tensor<33001x65536xi8>) outs(%start : tensor<33001xi8>) dimensions = [1]
  return %sums, %y : tensor<33001x65536xi8>, tensor<33001xi8>
}

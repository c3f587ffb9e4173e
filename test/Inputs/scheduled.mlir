!T = tensor<64x64xf32>

func.func @layer(%a: !T, %b: !T) -> (!T, !T) {
  %zeros = arith.constant dense<0.0> : !T
  %p = linalg.matmul ins(%a, %b : !T, !T) outs(%zeros : !T) -> !T
  %y = linalg.tanh ins(%p : !T) outs(%zeros : !T) -> !T
  %other = linalg.exp ins(%a : !T) outs(%zeros : !T) -> !T
  return %y, %other : !T, !T
}

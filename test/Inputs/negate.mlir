func.func @negate(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.negf ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

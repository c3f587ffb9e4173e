func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
  %y = linalg.reciprocal ins(%x : tensor<64xf32>) outs(%x : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

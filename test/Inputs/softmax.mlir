func.func @main(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<8x64xf32>) outs(%x : tensor<8x64xf32>) -> tensor<8x64xf32>
  return %y : tensor<8x64xf32>
}

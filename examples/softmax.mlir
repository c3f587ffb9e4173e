// A softmax over each row: two reductions and the pointwise ops between them.

func.func @softmax(%x: tensor<64x512xf32>) -> tensor<64x512xf32> {
  %empty = tensor.empty() : tensor<64x512xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<64x512xf32>)
                      outs(%empty : tensor<64x512xf32>) -> tensor<64x512xf32>
  return %y : tensor<64x512xf32>
}

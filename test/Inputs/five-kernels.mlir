// Five distinct kernels, each of which writes 1024 floats.

func.func @apply_negf(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.negf ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

func.func @apply_abs(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.abs ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

func.func @apply_floor(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.floor ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

func.func @apply_square(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.square ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

func.func @apply_reciprocal(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %empty = tensor.empty() : tensor<1024xf32>
  %y = linalg.reciprocal ins(%x : tensor<1024xf32>) outs(%empty : tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}

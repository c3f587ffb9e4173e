func.func @layer(%x: tensor<?x300xbf16>, %w: tensor<300x?xbf16>) -> tensor<?x?xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : bf16
  %m = tensor.dim %x, %c0 : tensor<?x300xbf16>
  %n = tensor.dim %w, %c1 : tensor<300x?xbf16>
  %empty = tensor.empty(%m, %n) : tensor<?x?xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  %p = linalg.matmul ins(%x, %w : tensor<?x300xbf16>, tensor<300x?xbf16>) outs(%zeros : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  %y = linalg.tanh ins(%p : tensor<?x?xbf16>) outs(%empty : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  return %y : tensor<?x?xbf16>
}

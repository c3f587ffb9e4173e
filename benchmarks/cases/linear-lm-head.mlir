// x w^T, 2048 x 50265 x 768.

func.func @linear(%x: tensor<2048x768xbf16>, %w: tensor<50265x768xbf16>) -> tensor<2048x50265xbf16> {
  %zero = arith.constant 0.0 : bf16
  %w_empty = tensor.empty() : tensor<768x50265xbf16>
  %w_t = linalg.transpose ins(%w : tensor<50265x768xbf16>) outs(%w_empty : tensor<768x50265xbf16>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<2048x50265xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<2048x50265xbf16>) -> tensor<2048x50265xbf16>
  %product = linalg.matmul ins(%x, %w_t : tensor<2048x768xbf16>, tensor<768x50265xbf16>)
                           outs(%zeros : tensor<2048x50265xbf16>) -> tensor<2048x50265xbf16>
  return %product : tensor<2048x50265xbf16>
}

// x w^T, 1024 x 1024 x 1024.

func.func @linear(%x: tensor<1024x1024xbf16>, %w: tensor<1024x1024xbf16>) -> tensor<1024x1024xbf16> {
  %zero = arith.constant 0.0 : bf16
  %w_empty = tensor.empty() : tensor<1024x1024xbf16>
  %w_t = linalg.transpose ins(%w : tensor<1024x1024xbf16>) outs(%w_empty : tensor<1024x1024xbf16>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<1024x1024xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<1024x1024xbf16>) -> tensor<1024x1024xbf16>
  %product = linalg.matmul ins(%x, %w_t : tensor<1024x1024xbf16>, tensor<1024x1024xbf16>)
                           outs(%zeros : tensor<1024x1024xbf16>) -> tensor<1024x1024xbf16>
  return %product : tensor<1024x1024xbf16>
}

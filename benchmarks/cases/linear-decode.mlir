// x w^T, 16 x 4096 x 4096.

func.func @linear(%x: tensor<16x4096xbf16>, %w: tensor<4096x4096xbf16>) -> tensor<16x4096xbf16> {
  %zero = arith.constant 0.0 : bf16
  %w_empty = tensor.empty() : tensor<4096x4096xbf16>
  %w_t = linalg.transpose ins(%w : tensor<4096x4096xbf16>) outs(%w_empty : tensor<4096x4096xbf16>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<16x4096xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<16x4096xbf16>) -> tensor<16x4096xbf16>
  %product = linalg.matmul ins(%x, %w_t : tensor<16x4096xbf16>, tensor<4096x4096xbf16>)
                           outs(%zeros : tensor<16x4096xbf16>) -> tensor<16x4096xbf16>
  return %product : tensor<16x4096xbf16>
}

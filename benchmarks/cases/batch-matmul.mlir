// a b^T, 96 of 1024 x 1024 x 64.

func.func @batch_matmul(%a: tensor<96x1024x64xbf16>, %b: tensor<96x1024x64xbf16>) -> tensor<96x1024x1024xbf16> {
  %zero = arith.constant 0.0 : bf16
  %b_empty = tensor.empty() : tensor<96x64x1024xbf16>
  %b_t = linalg.transpose ins(%b : tensor<96x1024x64xbf16>) outs(%b_empty : tensor<96x64x1024xbf16>) permutation = [0, 2, 1]
  %empty = tensor.empty() : tensor<96x1024x1024xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<96x1024x1024xbf16>) -> tensor<96x1024x1024xbf16>
  %product = linalg.batch_matmul ins(%a, %b_t : tensor<96x1024x64xbf16>, tensor<96x64x1024xbf16>)
                                 outs(%zeros : tensor<96x1024x1024xbf16>) -> tensor<96x1024x1024xbf16>
  return %product : tensor<96x1024x1024xbf16>
}

// x w^T + bias + residual, 8192 x 768 x 3072.

#each = affine_map<(m, n) -> (m, n)>
#column = affine_map<(m, n) -> (n)>

func.func @linear(%x: tensor<8192x3072xbf16>, %w: tensor<768x3072xbf16>, %bias: tensor<768xbf16>, %residual: tensor<8192x768xbf16>) -> tensor<8192x768xbf16> {
  %zero = arith.constant 0.0 : bf16
  %w_empty = tensor.empty() : tensor<3072x768xbf16>
  %w_t = linalg.transpose ins(%w : tensor<768x3072xbf16>) outs(%w_empty : tensor<3072x768xbf16>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<8192x768xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<8192x768xbf16>) -> tensor<8192x768xbf16>
  %product = linalg.matmul ins(%x, %w_t : tensor<8192x3072xbf16>, tensor<3072x768xbf16>)
                           outs(%zeros : tensor<8192x768xbf16>) -> tensor<8192x768xbf16>
  %biased = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<8192x768xbf16>, tensor<768xbf16>) outs(%empty : tensor<8192x768xbf16>) {
  ^bb0(%p: bf16, %b: bf16, %unused: bf16):
    %sum = arith.addf %p, %b : bf16
    linalg.yield %sum : bf16
  } -> tensor<8192x768xbf16>
  %y = linalg.add ins(%biased, %residual : tensor<8192x768xbf16>, tensor<8192x768xbf16>) outs(%empty : tensor<8192x768xbf16>) -> tensor<8192x768xbf16>
  return %y : tensor<8192x768xbf16>
}

// gelu(x w^T + bias), M x 4096 x 4096.

#each = affine_map<(m, n) -> (m, n)>
#column = affine_map<(m, n) -> (n)>

func.func @forward(%x: tensor<?x4096xbf16>, %w: tensor<4096x4096xbf16>, %bias: tensor<4096xbf16>) -> tensor<?x4096xbf16> {
  %zero = arith.constant 0.0 : bf16
  %w_empty = tensor.empty() : tensor<4096x4096xbf16>
  %w_t = linalg.transpose ins(%w : tensor<4096x4096xbf16>) outs(%w_empty : tensor<4096x4096xbf16>) permutation = [1, 0]
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x4096xbf16>
  %empty = tensor.empty(%rows) : tensor<?x4096xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x4096xbf16>) -> tensor<?x4096xbf16>
  %product = linalg.matmul ins(%x, %w_t : tensor<?x4096xbf16>, tensor<4096x4096xbf16>)
                           outs(%zeros : tensor<?x4096xbf16>) -> tensor<?x4096xbf16>
  %biased = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<?x4096xbf16>, tensor<4096xbf16>) outs(%empty : tensor<?x4096xbf16>) {
  ^bb0(%p: bf16, %b: bf16, %unused: bf16):
    %sum = arith.addf %p, %b : bf16
    linalg.yield %sum : bf16
  } -> tensor<?x4096xbf16>
  %half = arith.constant 0.5 : bf16
  %one = arith.constant 1.0 : bf16
  %root_two = arith.constant 1.41421356 : bf16
  %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%biased : tensor<?x4096xbf16>) outs(%empty : tensor<?x4096xbf16>) {
  ^bb0(%v: bf16, %unused: bf16):
    %scaled = arith.divf %v, %root_two : bf16
    %erf = math.erf %scaled : bf16
    %shifted = arith.addf %erf, %one : bf16
    %share = arith.mulf %shifted, %half : bf16
    %gelu = arith.mulf %v, %share : bf16
    linalg.yield %gelu : bf16
  } -> tensor<?x4096xbf16>
  return %y : tensor<?x4096xbf16>
}

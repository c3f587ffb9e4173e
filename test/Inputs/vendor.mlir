// cuBLASLt writes the first two results itself. The third has an epilogue.

func.func @rounded(%a: tensor<200x136xbf16>, %b: tensor<136x72xbf16>) -> tensor<200x72xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<200x72xf32>
  %sums = linalg.matmul ins(%a, %b : tensor<200x136xbf16>, tensor<136x72xbf16>) outs(%zeros : tensor<200x72xf32>) -> tensor<200x72xf32>
  %y = arith.truncf %sums : tensor<200x72xf32> to tensor<200x72xbf16>
  return %y : tensor<200x72xbf16>
}

func.func @batched(%a: tensor<3x40x64xf32>, %b: tensor<3x24x40xf32>) -> tensor<3x64x24xf32> {
  %zeros = arith.constant dense<0.0> : tensor<3x64x24xf32>
  %y = linalg.contract
      indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (b, n, k)>,
                       affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<3x40x64xf32>, tensor<3x24x40xf32>) outs(%zeros : tensor<3x64x24xf32>) -> tensor<3x64x24xf32>
  return %y : tensor<3x64x24xf32>
}

func.func @activated(%a: tensor<33x64xf16>, %b: tensor<64x56xf16>, %start: tensor<33x56xf32>) -> tensor<33x56xf32> {
  %sums = linalg.matmul ins(%a, %b : tensor<33x64xf16>, tensor<64x56xf16>) outs(%start : tensor<33x56xf32>) -> tensor<33x56xf32>
  %y = math.tanh %sums : tensor<33x56xf32>
  return %y : tensor<33x56xf32>
}

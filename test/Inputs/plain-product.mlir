func.func @product(%a: tensor<200x264xbf16>, %b: tensor<264x136xbf16>) -> tensor<200x136xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<200x136xbf16>
  %c = linalg.matmul ins(%a, %b : tensor<200x264xbf16>, tensor<264x136xbf16>) outs(%zeros : tensor<200x136xbf16>) -> tensor<200x136xbf16>
  return %c : tensor<200x136xbf16>
}

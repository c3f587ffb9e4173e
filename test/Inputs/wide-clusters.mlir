// The rows of these factors are no multiple of 128 bytes apart, so clusters share both.

func.func @batches(%a: tensor<3x392x1000xbf16>, %b: tensor<3x1000x648xbf16>, %c: tensor<3x392x648xbf16>) -> tensor<3x392x648xbf16> {
  %d = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<3x392x1000xbf16>, tensor<3x1000x648xbf16>) outs(%c : tensor<3x392x648xbf16>) -> tensor<3x392x648xbf16>
  return %d : tensor<3x392x648xbf16>
}

func.func @few_rows(%a: tensor<40x2056xbf16>, %b: tensor<8072x2056xbf16>, %c: tensor<40x8072xbf16>) -> tensor<40x8072xbf16> {
  %d = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<40x2056xbf16>, tensor<8072x2056xbf16>) outs(%c : tensor<40x8072xbf16>) -> tensor<40x8072xbf16>
  return %d : tensor<40x8072xbf16>
}

func.func @transposed(%a: tensor<2056x1160xbf16>, %b: tensor<2056x1416xbf16>, %c: tensor<1160x1416xbf16>) -> tensor<1160x1416xbf16> {
  %d = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<2056x1160xbf16>, tensor<2056x1416xbf16>) outs(%c : tensor<1160x1416xbf16>) -> tensor<1160x1416xbf16>
  return %d : tensor<1160x1416xbf16>
}

func.func @siblings(%a: tensor<1000x1064xbf16>, %b: tensor<840x1064xbf16>, %other: tensor<840x1064xbf16>) -> tensor<1000x840xbf16> {
  %c = arith.constant dense<0.0> : tensor<1000x840xbf16>
  %d = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1000x1064xbf16>, tensor<840x1064xbf16>) outs(%c : tensor<1000x840xbf16>) -> tensor<1000x840xbf16>
  %e = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %other : tensor<1000x1064xbf16>, tensor<840x1064xbf16>) outs(%c : tensor<1000x840xbf16>) -> tensor<1000x840xbf16>
  %f = arith.mulf %d, %e : tensor<1000x840xbf16>
  return %f : tensor<1000x840xbf16>
}

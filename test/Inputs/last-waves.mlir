// On 132 processors, tiles of the usual widths leave the last wave of these products partly empty.

func.func @product0(%a: tensor<2120x1592xbf16>, %b: tensor<1592x2440xbf16>, %c: tensor<2120x2440xbf16>) -> tensor<2120x2440xbf16> {
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<2120x1592xbf16>, tensor<1592x2440xbf16>) outs(%c : tensor<2120x2440xbf16>) -> tensor<2120x2440xbf16>
  return %d : tensor<2120x2440xbf16>
}

func.func @product1(%a: tensor<1000x4104xbf16>, %b: tensor<1528x4104xbf16>, %c: tensor<1000x1528xf32>) -> tensor<1000x1528xf32> {
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1000x4104xbf16>, tensor<1528x4104xbf16>) outs(%c : tensor<1000x1528xf32>) -> tensor<1000x1528xf32>
  return %d : tensor<1000x1528xf32>
}

func.func @product2(%a: tensor<1800x1600xf8E4M3FN>, %b: tensor<2600x1600xf8E4M3FN>, %c: tensor<1800x2600xf32>) -> tensor<1800x2600xf32> {
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1800x1600xf8E4M3FN>, tensor<2600x1600xf8E4M3FN>) outs(%c : tensor<1800x2600xf32>) -> tensor<1800x2600xf32>
  return %d : tensor<1800x2600xf32>
}

func.func @product3(%a: tensor<1400x2048xi8>, %b: tensor<3336x2048xi8>, %c: tensor<1400x3336xi32>) -> tensor<1400x3336xi32> {
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1400x2048xi8>, tensor<3336x2048xi8>) outs(%c : tensor<1400x3336xi32>) -> tensor<1400x3336xi32>
  return %d : tensor<1400x3336xi32>
}

func.func @product4(%a: tensor<1501x1777xf16>, %b: tensor<1777x1203xf16>, %c: tensor<1501x1203xf16>) -> tensor<1501x1203xf16> {
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1501x1777xf16>, tensor<1777x1203xf16>) outs(%c : tensor<1501x1203xf16>) -> tensor<1501x1203xf16>
  return %d : tensor<1501x1203xf16>
}

// These samples have more tiles than a GPU has processors. See dynamic-products.mlir.

// At small sizes, most blocks of a persistent grid have no tile.
// SIZES: 1x8 8x8
// SIZES: 129x1096 1096x264
// SIZES: 2700x8 8x1800
// SIZES: 4200x72 72x1032
func.func @many_tiles(%a: tensor<?x?xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2600>, #autotune.range<min = 8, max = 328, divisor = 8>]},
                      %b: tensor<?x?xbf16> {autotune.ranges = [#autotune.range<min = 8, max = 328, divisor = 8>, #autotune.range<min = 8, max = 1992, divisor = 8>]}) -> tensor<?x?xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xbf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xbf16>
  %zero = arith.constant 0.0 : bf16
  %empty = tensor.empty(%m, %n) : tensor<?x?xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  %y = linalg.matmul ins(%a, %b : tensor<?x?xbf16>, tensor<?x?xbf16>) outs(%zeros : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  return %y : tensor<?x?xbf16>
}

// Narrow tiles take a right factor whose lines run along K.
// SIZES: 1x8 8x8
// SIZES: 257x1096 136x1096
// SIZES: 9000x72 264x72
func.func @transposed(%a: tensor<?x?xf16> {autotune.ranges = [#autotune.range<min = 1, max = 2600>, #autotune.range<min = 8, max = 328, divisor = 8>]},
                      %b: tensor<?x?xf16> {autotune.ranges = [#autotune.range<min = 8, max = 1000, divisor = 8>, #autotune.range<min = 8, max = 328, divisor = 8>]}) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c0 : tensor<?x?xf16>
  %zero = arith.constant 0.0 : f16
  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %zeros = linalg.fill ins(%zero : f16) outs(%empty : tensor<?x?xf16>) -> tensor<?x?xf16>
  %y = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%zeros : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %y : tensor<?x?xf16>
}

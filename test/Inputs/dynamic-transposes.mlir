// Transposes with run-time sizes. See dynamic-rows.mlir.

// SIZES: 1x1
// SIZES: 129x65
// SIZES: 3x513
func.func @unaligned(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 70>, #autotune.range<min = 1, max = 90>]}) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %x, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %x, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%d1, %d0) : tensor<?x?xf32>
  %y = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%empty : tensor<?x?xf32>) permutation = [1, 0]
  return %y : tensor<?x?xf32>
}

// SIZES: 1x8x8
// SIZES: 3x136x72
func.func @batches(%x: tensor<?x?x?xf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 8, max = 72, divisor = 8>, #autotune.range<min = 8, max = 88, divisor = 8>]}) -> tensor<?x?x?xf16> {
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %x, %c0 : tensor<?x?x?xf16>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %x, %c1 : tensor<?x?x?xf16>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %x, %c2 : tensor<?x?x?xf16>
  %empty = tensor.empty(%d0, %d2, %d1) : tensor<?x?x?xf16>
  %y = linalg.transpose ins(%x : tensor<?x?x?xf16>) outs(%empty : tensor<?x?x?xf16>) permutation = [0, 2, 1]
  return %y : tensor<?x?x?xf16>
}

// SIZES: 1x48
// SIZES: 257x48
func.func @one_side(%x: tensor<?x48xi8> {autotune.ranges = [#autotune.range<min = 1, max = 70>, unit]}) -> tensor<48x?xi8> {
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %x, %c0 : tensor<?x48xi8>
  %empty = tensor.empty(%d0) : tensor<48x?xi8>
  %y = linalg.transpose ins(%x : tensor<?x48xi8>) outs(%empty : tensor<48x?xi8>) permutation = [1, 0]
  return %y : tensor<48x?xi8>
}

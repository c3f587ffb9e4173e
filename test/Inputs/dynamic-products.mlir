// Products with run-time sizes. check_sizes.py takes the end of each range as the sample, and each
// `SIZES` line gives the shapes of one call of the function below it.

// The sample is deep enough to split K. Small sizes leave most parts empty.
// SIZES: 1x8 8x8
// SIZES: 33x136 72x136
// SIZES: 17x4104 24x4104
func.func @deep(%a: tensor<?x?xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 20>, #autotune.range<min = 8, max = 1032, divisor = 8>]},
                %b: tensor<?x?xbf16> {autotune.ranges = [#autotune.range<min = 8, max = 40, divisor = 8>, #autotune.range<min = 8, max = 1032, divisor = 8>]}) -> tensor<?x?xbf16> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xbf16>
  %n = tensor.dim %b, %c0 : tensor<?x?xbf16>
  %zero = arith.constant 0.0 : bf16
  %empty = tensor.empty(%m, %n) : tensor<?x?xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  %y = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<?x?xbf16>, tensor<?x?xbf16>) outs(%zeros : tensor<?x?xbf16>) -> tensor<?x?xbf16>
  return %y : tensor<?x?xbf16>
}

// No line is known to be aligned.
// SIZES: 1x1 1x1
// SIZES: 129x17 17x65
// SIZES: 5x1025 1025x33
func.func @unaligned(%a: tensor<?x?xf16> {autotune.ranges = [#autotune.range<min = 1, max = 70>, #autotune.range<min = 1, max = 261>]},
                     %b: tensor<?x?xf16> {autotune.ranges = [#autotune.range<min = 1, max = 261>, #autotune.range<min = 1, max = 45>]}) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %zero = arith.constant 0.0 : f16
  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %zeros = linalg.fill ins(%zero : f16) outs(%empty : tensor<?x?xf16>) -> tensor<?x?xf16>
  %y = linalg.matmul ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%zeros : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %y : tensor<?x?xf16>
}

// Each batch has a stride of its own.
// SIZES: 1x1x8 1x8x8
// SIZES: 5x129x72 5x72x24
// SIZES: 2x20x264 2x264x136
func.func @batched(%a: tensor<?x?x?xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 3>, #autotune.range<min = 1, max = 70>, #autotune.range<min = 8, max = 40, divisor = 8>]},
                   %b: tensor<?x?x?xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 3>, #autotune.range<min = 8, max = 40, divisor = 8>, #autotune.range<min = 8, max = 72, divisor = 8>]}) -> tensor<?x?x?xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count = tensor.dim %a, %c0 : tensor<?x?x?xbf16>
  %m = tensor.dim %a, %c1 : tensor<?x?x?xbf16>
  %n = tensor.dim %b, %c2 : tensor<?x?x?xbf16>
  %zero = arith.constant 0.0 : bf16
  %empty = tensor.empty(%count, %m, %n) : tensor<?x?x?xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?x?xbf16>) -> tensor<?x?x?xbf16>
  %y = linalg.batch_matmul ins(%a, %b : tensor<?x?x?xbf16>, tensor<?x?x?xbf16>) outs(%zeros : tensor<?x?x?xbf16>) -> tensor<?x?x?xbf16>
  return %y : tensor<?x?x?xbf16>
}

// Two run-time sizes make up the rows, and the epilogue is costly.
// SIZES: 1x1x72
// SIZES: 7x37x72
func.func @linear(%x: tensor<?x?x72xf16> {autotune.ranges = [#autotune.range<min = 1, max = 3>, #autotune.range<min = 1, max = 50>, unit]},
                  %w: tensor<136x72xf16>) -> tensor<?x?x136xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %x, %c0 : tensor<?x?x72xf16>
  %length = tensor.dim %x, %c1 : tensor<?x?x72xf16>
  %zero = arith.constant 0.0 : f16
  %empty = tensor.empty(%count, %length) : tensor<?x?x136xf16>
  %zeros = linalg.fill ins(%zero : f16) outs(%empty : tensor<?x?x136xf16>) -> tensor<?x?x136xf16>
  %sums = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<?x?x72xf16>, tensor<136x72xf16>) outs(%zeros : tensor<?x?x136xf16>) -> tensor<?x?x136xf16>
  %y = linalg.tanh ins(%sums : tensor<?x?x136xf16>) outs(%empty : tensor<?x?x136xf16>) -> tensor<?x?x136xf16>
  return %y : tensor<?x?x136xf16>
}

// The rows are the pixels of all images.
// SIZES: 1x1x1x16
// SIZES: 3x5x19x16
func.func @channels_last(%x: tensor<?x?x?x16xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 9>, #autotune.range<min = 1, max = 7>, unit]},
                         %w: tensor<3x3x16x24xbf16>) -> tensor<?x?x?x24xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count = tensor.dim %x, %c0 : tensor<?x?x?x16xbf16>
  %height = tensor.dim %x, %c1 : tensor<?x?x?x16xbf16>
  %width = tensor.dim %x, %c2 : tensor<?x?x?x16xbf16>
  %zero = arith.constant 0.0 : bf16
  %empty = tensor.empty(%count, %height, %width) : tensor<?x?x?x24xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?x?x24xbf16>) -> tensor<?x?x?x24xbf16>
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<?x?x?x16xbf16> to tensor<?x?x?x16xbf16>
  %y = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<?x?x?x16xbf16>, tensor<3x3x16x24xbf16>) outs(%zeros : tensor<?x?x?x24xbf16>) -> tensor<?x?x?x24xbf16>
  return %y : tensor<?x?x?x24xbf16>
}

// The columns are the pixels of all images.
// SIZES: 1x5x1x1
// SIZES: 3x5x19x5
func.func @channels_first(%x: tensor<?x5x?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 2>, unit, #autotune.range<min = 1, max = 9>, #autotune.range<min = 1, max = 7>]},
                          %w: tensor<18x5x3x3xf32>) -> tensor<?x18x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %count = tensor.dim %x, %c0 : tensor<?x5x?x?xf32>
  %height = tensor.dim %x, %c2 : tensor<?x5x?x?xf32>
  %width = tensor.dim %x, %c3 : tensor<?x5x?x?xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%count, %height, %width) : tensor<?x18x?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x18x?x?xf32>) -> tensor<?x18x?x?xf32>
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<?x5x?x?xf32> to tensor<?x5x?x?xf32>
  %y = linalg.conv_2d_nchw_fchw ins(%padded, %w : tensor<?x5x?x?xf32>, tensor<18x5x3x3xf32>) outs(%zeros : tensor<?x18x?x?xf32>) -> tensor<?x18x?x?xf32>
  return %y : tensor<?x18x?x?xf32>
}

// These are multiplied without tensor cores.
// SIZES: 1x1 1x1
// SIZES: 129x17 17x65
// SIZES: 5x1025 1025x33
func.func @single_precision(%a: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 70>, #autotune.range<min = 1, max = 261>]},
                            %b: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 261>, #autotune.range<min = 1, max = 45>]}) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// Reductions with run-time sizes. check_sizes.py takes the end of each range as the
// sample, and each `SIZES` line gives the shapes of one call of the function below it.

#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>
#j = affine_map<(i, j) -> (j)>

// Rows start anywhere in a vector. They hold no whole vector, or reach each number of resident
// trips, or are longer than all of them.
// SIZES: 1x1
// SIZES: 5x6
// SIZES: 9x9
// SIZES: 5x61
// SIZES: 3x257
// SIZES: 5x385
// SIZES: 3x513
// SIZES: 5x767
// SIZES: 3x2051
func.func @softmax(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 9>, #autotune.range<min = 1, max = 381>]}) -> tensor<?x?xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// Each row starts with more minus infinities than the one before.
// SIZES: 1x3
// SIZES: 9x530
// SIZES: 17x2801
func.func @masked(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 5>, #autotune.range<min = 1, max = 701>]}) -> tensor<?x?xf32> {
  %masked = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%x : tensor<?x?xf32>) {
  ^bb0(%v: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %step = arith.constant 66 : index
    %first = arith.muli %i, %step : index
    %isHidden = arith.cmpi slt, %j, %first : index
    %least = arith.constant 0xFF800000 : f32
    %kept = arith.select %isHidden, %least, %v : f32
    linalg.yield %kept : f32
  } -> tensor<?x?xf32>
  %y = linalg.softmax dimension(1) ins(%masked : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// Rows are whole vectors, and two loops make them up.
// SIZES: 1x1x4
// SIZES: 2x3x132
// SIZES: 3x1x516
// SIZES: 1x5x2052
func.func @aligned(%x: tensor<?x?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 3>, #autotune.range<min = 4, max = 260, divisor = 4>]}) -> tensor<?x?x?xf32> {
  %y = linalg.softmax dimension(2) ins(%x : tensor<?x?x?xf32>) outs(%x : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// Neighbours in memory are in different rows.
// SIZES: 1x4
// SIZES: 33x132
// SIZES: 129x12
// SIZES: 701x8
func.func @softmax_of_columns(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 90>, #autotune.range<min = 4, max = 36, divisor = 4>]}) -> tensor<?x?xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// The scale does not lie across vectors as the rows do.
// SIZES: 1x1 1
// SIZES: 9x15 15
// SIZES: 9x17 17
// SIZES: 11x255 255
// SIZES: 3x1025 1025
// SIZES: 3x4001 4001
func.func @norm(%x: tensor<?x?xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 9>, #autotune.range<min = 1, max = 509>]},
    %scale: tensor<?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 509>]}) -> tensor<?x?xbf16> {
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %x, %c0 : tensor<?x?xbf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%d0) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %squares = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xbf16>) outs(%zeros : tensor<?xf32>) {
  ^bb0(%v: bf16, %sum: f32):
    %wide = arith.extf %v : bf16 to f32
    %square = arith.mulf %wide, %wide : f32
    %next = arith.addf %sum, %square : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %y = linalg.generic {indexing_maps = [#ij, #i, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %squares, %scale : tensor<?x?xbf16>, tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?x?xbf16>) {
  ^bb0(%v: bf16, %sum: f32, %factor: f32, %unused: bf16):
    %one = arith.constant 1.0 : f32
    %positive = arith.addf %sum, %one : f32
    %inverse = math.rsqrt %positive : f32
    %wide = arith.extf %v : bf16 to f32
    %unit = arith.mulf %wide, %inverse : f32
    %scaled = arith.mulf %unit, %factor : f32
    %narrow = arith.truncf %scaled : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x?xbf16>
  return %y : tensor<?x?xbf16>
}

// Only the number of rows varies.
// SIZES: 1x520
// SIZES: 65x520
func.func @norm_of_fixed_rows(%x: tensor<?x520xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 9>, unit]},
    %scale: tensor<520xf32>) -> tensor<?x520xbf16> {
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %x, %c0 : tensor<?x520xbf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%d0) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %squares = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x520xbf16>) outs(%zeros : tensor<?xf32>) {
  ^bb0(%v: bf16, %sum: f32):
    %wide = arith.extf %v : bf16 to f32
    %square = arith.mulf %wide, %wide : f32
    %next = arith.addf %sum, %square : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %y = linalg.generic {indexing_maps = [#ij, #i, #j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %squares, %scale : tensor<?x520xbf16>, tensor<?xf32>, tensor<520xf32>) outs(%x : tensor<?x520xbf16>) {
  ^bb0(%v: bf16, %sum: f32, %factor: f32, %unused: bf16):
    %one = arith.constant 1.0 : f32
    %positive = arith.addf %sum, %one : f32
    %inverse = math.rsqrt %positive : f32
    %wide = arith.extf %v : bf16 to f32
    %unit = arith.mulf %wide, %inverse : f32
    %scaled = arith.mulf %unit, %factor : f32
    %narrow = arith.truncf %scaled : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x520xbf16>
  return %y : tensor<?x520xbf16>
}

// The samples are long enough to split. A short row leaves most parts empty.
// SIZES: 1x1 1
// SIZES: 5x67 5
// SIZES: 3x4099 3
// SIZES: 2x30001 2
func.func @row_sums(%x: tensor<?x?xi16> {autotune.ranges = [#autotune.range<min = 1, max = 3>, #autotune.range<min = 1, max = 4001>]},
    %start: tensor<?xi16> {autotune.ranges = [#autotune.range<min = 1, max = 3>]}) -> tensor<?xi16> {
  %y = linalg.reduce { arith.addi } ins(%x : tensor<?x?xi16>) outs(%start : tensor<?xi16>) dimensions = [1]
  return %y : tensor<?xi16>
}

// SIZES: 1x1 1
// SIZES: 1025x33 33
// SIZES: 9001x3 3
func.func @column_maxima(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 1201>, #autotune.range<min = 1, max = 21>]},
    %start: tensor<?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 21>]}) -> tensor<?xf32> {
  %y = linalg.reduce { arith.maximumf } ins(%x : tensor<?x?xf32>) outs(%start : tensor<?xf32>) dimensions = [0]
  return %y : tensor<?xf32>
}

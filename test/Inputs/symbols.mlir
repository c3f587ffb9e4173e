// Kernels with run-time sizes. Each `SIZES` line gives the shapes of one call of the function below it.
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#ijk = affine_map<(i, j, k) -> (i, j, k)>

// Two accumulators, one of them tied, and a size that is also a value.
autotune.kernel @statistics(%x: tensor<?x?xf32> {autotune.shape = affine_map<()[n, m] -> (n, m)>},
                            %total: tensor<?xf32> {autotune.shape = affine_map<()[n, m] -> (n)>})
    -> (tensor<?xf32>, tensor<?xf32>) attributes {autotune.ties = array<i64: 1, -1>,
    autotune.symbols = [#autotune.symbol<max = 100000, sample = 70>, #autotune.symbol<max = 100000, sample = 33>]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %m = tensor.dim %x, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %low = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%empty : tensor<?xf32>) {
  ^bb0(%unused: f32):
    %least = arith.constant -100.0 : f32
    linalg.yield %least : f32
  } -> tensor<?xf32>
  %sum, %max = linalg.generic {indexing_maps = [#ij, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf32>) outs(%total, %low : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%v: f32, %s: f32, %t: f32):
    %a = arith.addf %v, %s : f32
    %b = arith.maximumf %v, %t : f32
    linalg.yield %a, %b : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  %shifted = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%max : tensor<?xf32>) {
  ^bb0(%v: f32):
    %count = arith.index_cast %m : index to i32
    %real = arith.sitofp %count : i32 to f32
    %a = arith.addf %v, %real : f32
    linalg.yield %a : f32
  } -> tensor<?xf32>
  autotune.return %sum, %shifted : tensor<?xf32>, tensor<?xf32>
}

// SIZES: 1x1 1
// SIZES: 257x0 257
// SIZES: 1025x131 1025
func.func @statistics_of(%x: tensor<?x?xf32>, %total: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %sum, %max = autotune.call @statistics ins(%x, %total : tensor<?x?xf32>, tensor<?xf32>)
      outs(%total, %empty : tensor<?xf32>, tensor<?xf32>) {autotune.ties = array<i64: 1, -1>}
      -> tensor<?xf32>, tensor<?xf32>
  // The first sum is still needed, so the second call must update a copy of it.
  %twice, %unused = autotune.call @statistics ins(%x, %sum : tensor<?x?xf32>, tensor<?xf32>)
      outs(%sum, %empty : tensor<?xf32>, tensor<?xf32>) {autotune.ties = array<i64: 1, -1>}
      -> tensor<?xf32>, tensor<?xf32>
  return %sum, %max, %twice : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// Known divisors allow vectors along dimensions of any size.
autotune.kernel @product(%a: tensor<?x?xf16> {autotune.shape = affine_map<()[m, n, k] -> (m, k)>},
                         %b: tensor<?x?xf16> {autotune.shape = affine_map<()[m, n, k] -> (k, n)>})
    -> tensor<?x?xf32> attributes {autotune.symbols = [#autotune.symbol<max = 4096, sample = 37>,
    #autotune.symbol<min = 8, max = 4096, divisor = 8, sample = 72>, #autotune.symbol<max = 4096, divisor = 4, sample = 20>]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %zeros = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<?x?xf32>) {
  ^bb0(%unused: f32):
    %zero = arith.constant 0.0 : f32
    linalg.yield %zero : f32
  } -> tensor<?x?xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
                                        affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%zeros : tensor<?x?xf32>) {
  ^bb0(%x: f16, %y: f16, %s: f32):
    %u = arith.extf %x : f16 to f32
    %v = arith.extf %y : f16 to f32
    %p = arith.mulf %u, %v : f32
    %t = arith.addf %s, %p : f32
    linalg.yield %t : f32
  } -> tensor<?x?xf32>
  autotune.return %c : tensor<?x?xf32>
}

// SIZES: 1x4 4x8
// SIZES: 129x100 100x264
func.func @product_of(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %c = autotune.call @product ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}

// Heads are split off, transposed and joined with the tokens. The range needs indices of 64 bits.
autotune.kernel @heads(%x: tensor<?x?xi32> {autotune.shape = affine_map<()[t, w] -> (t, w)>}) -> tensor<?x4xi32>
    attributes {autotune.symbols = [#autotune.symbol<max = 1000000, sample = 19>,
                                    #autotune.symbol<max = 1000000, divisor = 4, sample = 24>]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = tensor.dim %x, %c0 : tensor<?x?xi32>
  %w = tensor.dim %x, %c1 : tensor<?x?xi32>
  %h = arith.divui %w, %c4 : index
  %split = tensor.expand_shape %x [[0], [1, 2]] output_shape [%t, %h, 4] : tensor<?x?xi32> into tensor<?x?x4xi32>
  %empty = tensor.empty(%h, %t) : tensor<?x?x4xi32>
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, #ijk], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%split : tensor<?x?x4xi32>) outs(%empty : tensor<?x?x4xi32>) {
  ^bb0(%v: i32, %unused: i32):
    %j = linalg.index 1 : index
    %token = arith.index_cast %j : index to i32
    %sum = arith.addi %v, %token : i32
    linalg.yield %sum : i32
  } -> tensor<?x?x4xi32>
  %joined = tensor.collapse_shape %moved [[0, 1], [2]] : tensor<?x?x4xi32> into tensor<?x4xi32>
  autotune.return %joined : tensor<?x4xi32>
}

// SIZES: 1x4
// SIZES: 301x44
func.func @heads_of(%x: tensor<?x?xi32>) -> tensor<?x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = tensor.dim %x, %c0 : tensor<?x?xi32>
  %w = tensor.dim %x, %c1 : tensor<?x?xi32>
  %h = arith.divui %w, %c4 : index
  %rows = arith.muli %h, %t : index
  %empty = tensor.empty(%rows) : tensor<?x4xi32>
  %y = autotune.call @heads ins(%x : tensor<?x?xi32>) outs(%empty : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %y : tensor<?x4xi32>
}

// Windows overlap in the output, so the sums are kept in scratch memory of a run-time size.
autotune.kernel @spread(%x: tensor<?x?xf32> {autotune.shape = affine_map<()[b, n] -> (b, n)>}, %taps: tensor<3xf32>,
                        %start: tensor<?x?xf32> {autotune.shape = affine_map<()[b, n] -> (b, n + 2)>}) -> tensor<?x?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 512, sample = 9>, #autotune.symbol<max = 512, sample = 21>]} {
  %y = linalg.generic {indexing_maps = [affine_map<(b, i, k) -> (b, i)>, affine_map<(b, i, k) -> (k)>, affine_map<(b, i, k) -> (b, i + k)>],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %taps : tensor<?x?xf32>, tensor<3xf32>) outs(%start : tensor<?x?xf32>) {
  ^bb0(%v: f32, %tap: f32, %s: f32):
    %p = arith.mulf %v, %tap : f32
    %t = arith.addf %s, %p : f32
    linalg.yield %t : f32
  } -> tensor<?x?xf32>
  autotune.return %y : tensor<?x?xf32>
}

// SIZES: 300x77 3 300x79
func.func @spread_of(%x: tensor<?x?xf32>, %taps: tensor<3xf32>, %start: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = autotune.call @spread ins(%x, %taps, %start : tensor<?x?xf32>, tensor<3xf32>, tensor<?x?xf32>)
      outs(%start : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// The encoder of BART base, at any batch and length. Its weights are arguments.

!Ids = tensor<?x?xi64>
!Rows = tensor<?x768xbf16>
!Hidden = tensor<?x3072xbf16>
!Tokens = tensor<?x?x768xbf16>
!Heads = tensor<?x?x12x64xbf16>
!Scores = tensor<?x12x?x?xf32>
!V = tensor<768xbf16>
!Wide = tensor<3072xbf16>
!W = tensor<768x768xbf16>
!Up = tensor<3072x768xbf16>
!Down = tensor<768x3072xbf16>
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
#plane = ["parallel", "parallel"]
#by_rows = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]

func.func private @project(%x: tensor<?x768xbf16>, %w: !W, %b: !V) -> tensor<?x768xbf16> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x768xbf16>
  %zeros = tensor.splat %zero[%m] : tensor<?x768xf32>
  %sums = linalg.matmul indexing_maps = #by_rows ins(%x, %w : tensor<?x768xbf16>, !W)
                        outs(%zeros : tensor<?x768xf32>) -> tensor<?x768xf32>
  %empty = tensor.empty(%m) : tensor<?x768xbf16>
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = #plane}
      ins(%sums, %b : tensor<?x768xf32>, !V) outs(%empty : tensor<?x768xbf16>) {
  ^bb0(%sum: f32, %bias: bf16, %unused: bf16):
    %wide = arith.extf %bias : bf16 to f32
    %biased = arith.addf %sum, %wide : f32
    %narrow = arith.truncf %biased : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x768xbf16>
  return %y : tensor<?x768xbf16>
}

func.func private @up(%x: tensor<?x768xbf16>, %w: !Up, %b: !Wide) -> tensor<?x3072xbf16> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x768xbf16>
  %zeros = tensor.splat %zero[%m] : tensor<?x3072xf32>
  %sums = linalg.matmul indexing_maps = #by_rows ins(%x, %w : tensor<?x768xbf16>, !Up)
                        outs(%zeros : tensor<?x3072xf32>) -> tensor<?x3072xf32>
  %empty = tensor.empty(%m) : tensor<?x3072xbf16>
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = #plane}
      ins(%sums, %b : tensor<?x3072xf32>, !Wide) outs(%empty : tensor<?x3072xbf16>) {
  ^bb0(%sum: f32, %bias: bf16, %unused: bf16):
    %wide = arith.extf %bias : bf16 to f32
    %biased = arith.addf %sum, %wide : f32
    %narrow = arith.truncf %biased : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x3072xbf16>
  return %y : tensor<?x3072xbf16>
}

func.func private @down(%x: tensor<?x3072xbf16>, %w: !Down, %b: !V) -> tensor<?x768xbf16> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x3072xbf16>
  %zeros = tensor.splat %zero[%m] : tensor<?x768xf32>
  %sums = linalg.matmul indexing_maps = #by_rows ins(%x, %w : tensor<?x3072xbf16>, !Down)
                        outs(%zeros : tensor<?x768xf32>) -> tensor<?x768xf32>
  %empty = tensor.empty(%m) : tensor<?x768xbf16>
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = #plane}
      ins(%sums, %b : tensor<?x768xf32>, !V) outs(%empty : tensor<?x768xbf16>) {
  ^bb0(%sum: f32, %bias: bf16, %unused: bf16):
    %wide = arith.extf %bias : bf16 to f32
    %biased = arith.addf %sum, %wide : f32
    %narrow = arith.truncf %biased : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x768xbf16>
  return %y : tensor<?x768xbf16>
}

func.func private @gelu(%x: !Hidden) -> !Hidden {
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %root_half = arith.constant 0.70710678 : f32
  %y = linalg.map ins(%x : !Hidden) outs(%x : !Hidden) (%v: bf16, %unused: bf16) {
    %wide = arith.extf %v : bf16 to f32
    %scaled = arith.mulf %wide, %root_half : f32
    %erf = math.erf %scaled : f32
    %shifted = arith.addf %erf, %one : f32
    %share = arith.mulf %shifted, %half : f32
    %gelu = arith.mulf %wide, %share : f32
    %narrow = arith.truncf %gelu : f32 to bf16
    linalg.yield %narrow : bf16
  }
  return %y : !Hidden
}

func.func private @norm(%x: !Rows, %gain: !V, %shift: !V) -> !Rows {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %length = arith.constant 768.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %m = tensor.dim %x, %c0 : !Rows
  %zeros = tensor.splat %zero[%m] : tensor<?xf32>
  %wide = arith.extf %x : !Rows to tensor<?x768xf32>
  %sums = linalg.reduce { arith.addf } ins(%wide : tensor<?x768xf32>) outs(%zeros : tensor<?xf32>) dimensions = [1]
  %centered = linalg.generic {indexing_maps = [#each, #row, #each], iterator_types = #plane}
      ins(%wide, %sums : tensor<?x768xf32>, tensor<?xf32>) outs(%wide : tensor<?x768xf32>) {
  ^bb0(%v: f32, %sum: f32, %unused: f32):
    %mean = arith.divf %sum, %length : f32
    %rest = arith.subf %v, %mean : f32
    linalg.yield %rest : f32
  } -> tensor<?x768xf32>
  %squared = arith.mulf %centered, %centered : tensor<?x768xf32>
  %squares = linalg.reduce { arith.addf } ins(%squared : tensor<?x768xf32>) outs(%zeros : tensor<?xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [#each, #row, #column, #column, #each], iterator_types = #plane}
      ins(%centered, %squares, %gain, %shift : tensor<?x768xf32>, tensor<?xf32>, !V, !V) outs(%x : !Rows) {
  ^bb0(%v: f32, %sum: f32, %g: bf16, %s: bf16, %unused: bf16):
    %variance = arith.divf %sum, %length : f32
    %positive = arith.addf %variance, %epsilon : f32
    %factor = math.rsqrt %positive : f32
    %normal = arith.mulf %v, %factor : f32
    %g32 = arith.extf %g : bf16 to f32
    %s32 = arith.extf %s : bf16 to f32
    %scaled = arith.mulf %normal, %g32 : f32
    %shifted = arith.addf %scaled, %s32 : f32
    %narrow = arith.truncf %shifted : f32 to bf16
    linalg.yield %narrow : bf16
  } -> !Rows
  return %y : !Rows
}

func.func private @attend(%q: !Rows, %k: !Rows, %v: !Rows, %b: index, %n: index) -> !Rows {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.125 : f32
  %queries = tensor.expand_shape %q [[0, 1], [2, 3]] output_shape [%b, %n, 12, 64] : !Rows into !Heads
  %keys = tensor.expand_shape %k [[0, 1], [2, 3]] output_shape [%b, %n, 12, 64] : !Rows into !Heads
  %values = tensor.expand_shape %v [[0, 1], [2, 3]] output_shape [%b, %n, 12, 64] : !Rows into !Heads
  %zeros = tensor.splat %zero[%b, %n, %n] : !Scores
  %products = linalg.contract indexing_maps = [affine_map<(b, h, i, j, d) -> (b, i, h, d)>,
      affine_map<(b, h, i, j, d) -> (b, j, h, d)>, affine_map<(b, h, i, j, d) -> (b, h, i, j)>]
      ins(%queries, %keys : !Heads, !Heads) outs(%zeros : !Scores) -> !Scores
  %scales = tensor.splat %scale[%b, %n, %n] : !Scores
  %scaled = arith.mulf %products, %scales : !Scores
  %weights = linalg.softmax dimension(3) ins(%scaled : !Scores) outs(%zeros : !Scores) -> !Scores
  %narrow = arith.truncf %weights : !Scores to tensor<?x12x?x?xbf16>
  %start = tensor.splat %zero[%b, %n] : tensor<?x?x12x64xf32>
  %sums = linalg.contract indexing_maps = [affine_map<(b, i, h, d, j) -> (b, h, i, j)>,
      affine_map<(b, i, h, d, j) -> (b, j, h, d)>, affine_map<(b, i, h, d, j) -> (b, i, h, d)>]
      ins(%narrow, %values : tensor<?x12x?x?xbf16>, !Heads) outs(%start : tensor<?x?x12x64xf32>) -> tensor<?x?x12x64xf32>
  %rounded = arith.truncf %sums : tensor<?x?x12x64xf32> to !Heads
  %y = tensor.collapse_shape %rounded [[0, 1], [2, 3]] : !Heads into !Rows
  return %y : !Rows
}

func.func private @layer(%x: !Rows, %b: index, %n: index,
    %wq: !W, %bq: !V, %wk: !W, %bk: !V, %wv: !W, %bv: !V, %wo: !W, %bo: !V,
    %g1: !V, %s1: !V, %w1: !Up, %b1: !Wide, %w2: !Down, %b2: !V, %g2: !V, %s2: !V) -> !Rows {
  %q = call @project(%x, %wq, %bq) : (!Rows, !W, !V) -> !Rows
  %k = call @project(%x, %wk, %bk) : (!Rows, !W, !V) -> !Rows
  %v = call @project(%x, %wv, %bv) : (!Rows, !W, !V) -> !Rows
  %mixed = call @attend(%q, %k, %v, %b, %n) : (!Rows, !Rows, !Rows, index, index) -> !Rows
  %out = call @project(%mixed, %wo, %bo) : (!Rows, !W, !V) -> !Rows
  %first = arith.addf %x, %out : !Rows
  %middle = call @norm(%first, %g1, %s1) : (!Rows, !V, !V) -> !Rows
  %hidden = call @up(%middle, %w1, %b1) : (!Rows, !Up, !Wide) -> !Hidden
  %active = call @gelu(%hidden) : (!Hidden) -> !Hidden
  %back = call @down(%active, %w2, %b2) : (!Hidden, !Down, !V) -> !Rows
  %second = arith.addf %middle, %back : !Rows
  %y = call @norm(%second, %g2, %s2) : (!Rows, !V, !V) -> !Rows
  return %y : !Rows
}

!Layer = (!Rows, index, index, !W, !V, !W, !V, !W, !V, !W, !V, !V, !V, !Up, !Wide, !Down, !V, !V, !V) -> !Rows

func.func @forward(%ids: !Ids, %words: tensor<50265x768xbf16>, %places: tensor<1026x768xbf16>, %g: !V, %s: !V,
    %wq_0: !W, %bq_0: !V, %wk_0: !W, %bk_0: !V, %wv_0: !W, %bv_0: !V, %wo_0: !W, %bo_0: !V,
    %g1_0: !V, %s1_0: !V, %w1_0: !Up, %b1_0: !Wide, %w2_0: !Down, %b2_0: !V, %g2_0: !V, %s2_0: !V,
    %wq_1: !W, %bq_1: !V, %wk_1: !W, %bk_1: !V, %wv_1: !W, %bv_1: !V, %wo_1: !W, %bo_1: !V,
    %g1_1: !V, %s1_1: !V, %w1_1: !Up, %b1_1: !Wide, %w2_1: !Down, %b2_1: !V, %g2_1: !V, %s2_1: !V,
    %wq_2: !W, %bq_2: !V, %wk_2: !W, %bk_2: !V, %wv_2: !W, %bv_2: !V, %wo_2: !W, %bo_2: !V,
    %g1_2: !V, %s1_2: !V, %w1_2: !Up, %b1_2: !Wide, %w2_2: !Down, %b2_2: !V, %g2_2: !V, %s2_2: !V,
    %wq_3: !W, %bq_3: !V, %wk_3: !W, %bk_3: !V, %wv_3: !W, %bv_3: !V, %wo_3: !W, %bo_3: !V,
    %g1_3: !V, %s1_3: !V, %w1_3: !Up, %b1_3: !Wide, %w2_3: !Down, %b2_3: !V, %g2_3: !V, %s2_3: !V,
    %wq_4: !W, %bq_4: !V, %wk_4: !W, %bk_4: !V, %wv_4: !W, %bv_4: !V, %wo_4: !W, %bo_4: !V,
    %g1_4: !V, %s1_4: !V, %w1_4: !Up, %b1_4: !Wide, %w2_4: !Down, %b2_4: !V, %g2_4: !V, %s2_4: !V,
    %wq_5: !W, %bq_5: !V, %wk_5: !W, %bk_5: !V, %wv_5: !W, %bv_5: !V, %wo_5: !W, %bo_5: !V,
    %g1_5: !V, %s1_5: !V, %w1_5: !Up, %b1_5: !Wide, %w2_5: !Down, %b2_5: !V, %g2_5: !V, %s2_5: !V) -> !Tokens {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %b = tensor.dim %ids, %c0 : !Ids
  %n = tensor.dim %ids, %c1 : !Ids
  %embedded = tensor.generate %b, %n {
  ^bb0(%sequence: index, %i: index, %j: index):
    %id = tensor.extract %ids[%sequence, %i] : !Ids
    %row = arith.index_cast %id : i64 to index
    %word = tensor.extract %words[%row, %j] : tensor<50265x768xbf16>
    %at = arith.addi %i, %c2 : index
    %place = tensor.extract %places[%at, %j] : tensor<1026x768xbf16>
    %sum = arith.addf %word, %place : bf16
    tensor.yield %sum : bf16
  } : !Tokens
  %rows = tensor.collapse_shape %embedded [[0, 1], [2]] : !Tokens into !Rows
  %x0 = call @norm(%rows, %g, %s) : (!Rows, !V, !V) -> !Rows
  %x1 = call @layer(%x0, %b, %n, %wq_0, %bq_0, %wk_0, %bk_0, %wv_0, %bv_0, %wo_0, %bo_0,
                    %g1_0, %s1_0, %w1_0, %b1_0, %w2_0, %b2_0, %g2_0, %s2_0) : !Layer
  %x2 = call @layer(%x1, %b, %n, %wq_1, %bq_1, %wk_1, %bk_1, %wv_1, %bv_1, %wo_1, %bo_1,
                    %g1_1, %s1_1, %w1_1, %b1_1, %w2_1, %b2_1, %g2_1, %s2_1) : !Layer
  %x3 = call @layer(%x2, %b, %n, %wq_2, %bq_2, %wk_2, %bk_2, %wv_2, %bv_2, %wo_2, %bo_2,
                    %g1_2, %s1_2, %w1_2, %b1_2, %w2_2, %b2_2, %g2_2, %s2_2) : !Layer
  %x4 = call @layer(%x3, %b, %n, %wq_3, %bq_3, %wk_3, %bk_3, %wv_3, %bv_3, %wo_3, %bo_3,
                    %g1_3, %s1_3, %w1_3, %b1_3, %w2_3, %b2_3, %g2_3, %s2_3) : !Layer
  %x5 = call @layer(%x4, %b, %n, %wq_4, %bq_4, %wk_4, %bk_4, %wv_4, %bv_4, %wo_4, %bo_4,
                    %g1_4, %s1_4, %w1_4, %b1_4, %w2_4, %b2_4, %g2_4, %s2_4) : !Layer
  %x6 = call @layer(%x5, %b, %n, %wq_5, %bq_5, %wk_5, %bk_5, %wv_5, %bv_5, %wo_5, %bo_5,
                    %g1_5, %s1_5, %w1_5, %b1_5, %w2_5, %b2_5, %g2_5, %s2_5) : !Layer
  %y = tensor.expand_shape %x6 [[0, 1], [2]] output_shape [%b, %n, 768] : !Rows into !Tokens
  return %y : !Tokens
}

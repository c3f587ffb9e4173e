// Programs that look like a pattern that is rewritten, and must not be.

#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// A window whose steps do not commute, on an image with its channels last.
func.func @decaying_window(%x: tensor<1x6x6x3xf32>, %w: tensor<2x3x3x3xf32>, %start: tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32> {
  %half = arith.constant 0.5 : f32
  %e = tensor.empty() : tensor<1x3x6x6xf32>
  %image = linalg.transpose ins(%x : tensor<1x6x6x3xf32>) outs(%e : tensor<1x3x6x6xf32>) permutation = [0, 3, 1, 2]
  %y = linalg.generic {indexing_maps = [affine_map<(n, f, h, w, c, p, q) -> (n, c, h + p, w + q)>, affine_map<(n, f, h, w, c, p, q) -> (f, c, p, q)>, affine_map<(n, f, h, w, c, p, q) -> (n, f, h, w)>],
                       iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]}
      ins(%image, %w : tensor<1x3x6x6xf32>, tensor<2x3x3x3xf32>) outs(%start : tensor<1x2x4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %kept = arith.mulf %sum, %half : f32
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %product, %kept : f32
    linalg.yield %next : f32
  } -> tensor<1x2x4x4xf32>
  return %y : tensor<1x2x4x4xf32>
}

// Without its scales, each product would overflow.
func.func @tiny_scales(%x: tensor<16x16xbf16>, %start: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %large = arith.constant dense<1.0e22> : tensor<16x16xbf16>
  %tiny = arith.constant 1.0e-22 : f32
  %grown = arith.mulf %x, %large : tensor<16x16xbf16>
  %scaled = linalg.map ins(%grown : tensor<16x16xbf16>) outs(%start : tensor<16x16xf32>) (%a: bf16, %unused: f32) {
    %wide = arith.extf %a : bf16 to f32
    %b = arith.mulf %wide, %tiny : f32
    linalg.yield %b : f32
  }
  %zeros = arith.constant dense<0.0> : tensor<16x16xf32>
  %y = linalg.matmul ins(%scaled, %scaled : tensor<16x16xf32>, tensor<16x16xf32>) outs(%zeros : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %y : tensor<16x16xf32>
}

// A cast that also takes one column.
func.func @widened_column(%x: tensor<4x5xf16>, %c: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4x5xf16>) outs(%c : tensor<4x1xf32>) {
  ^bb0(%a: f16, %unused: f32):
    %b = arith.extf %a : f16 to f32
    linalg.yield %b : f32
  } -> tensor<4x1xf32>
  %y = arith.addf %wide, %c : tensor<4x1xf32>
  return %y : tensor<4x1xf32>
}

// The shift is a rounded maximum, so a sum cannot be rescaled by the exact one.
func.func @rounded_shift(%x: tensor<3x2000xf32>) -> tensor<3xf32> {
  %offset = arith.constant dense<3001.0> : tensor<3x2000xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<3xf32>
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %moved = arith.addf %x, %offset : tensor<3x2000xf32>
  %max = linalg.reduce { arith.maximumf } ins(%moved : tensor<3x2000xf32>) outs(%lowest : tensor<3xf32>) dimensions = [1]
  %sum = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%moved, %max : tensor<3x2000xf32>, tensor<3xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%a: f32, %m: f32, %total: f32):
    %narrow = arith.truncf %m : f32 to f16
    %shift = arith.extf %narrow : f16 to f32
    %difference = arith.subf %a, %shift : f32
    %power = math.exp %difference : f32
    %next = arith.addf %total, %power : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  return %sum : tensor<3xf32>
}

// Rounded weights would show in integers.
func.func @attention_into_integers(%q: tensor<20x16xbf16>, %k: tensor<16x32xbf16>, %v: tensor<32x16xbf16>) -> tensor<20x16xi16> {
  %no_scores = arith.constant dense<0.0> : tensor<20x32xf32>
  %zeros = arith.constant dense<0.0> : tensor<20x16xf32>
  %scores = linalg.matmul ins(%q, %k : tensor<20x16xbf16>, tensor<16x32xbf16>) outs(%no_scores : tensor<20x32xf32>) -> tensor<20x32xf32>
  %weights = linalg.softmax dimension(1) ins(%scores : tensor<20x32xf32>) outs(%no_scores : tensor<20x32xf32>) -> tensor<20x32xf32>
  %y = linalg.matmul ins(%weights, %v : tensor<20x32xf32>, tensor<32x16xbf16>) outs(%zeros : tensor<20x16xf32>) -> tensor<20x16xf32>
  %whole = arith.fptosi %y : tensor<20x16xf32> to tensor<20x16xi16>
  return %whole : tensor<20x16xi16>
}

// The accumulator changes sign at each step.
func.func @alternating_product(%a: tensor<20x32xf32>, %b: tensor<32x20xf32>, %c: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<20x32xf32>, tensor<32x20xf32>) outs(%c : tensor<20x20xf32>) {
  ^bb0(%l: f32, %u: f32, %rest: f32):
    %p = arith.mulf %l, %u : f32
    %next = arith.subf %p, %rest : f32
    linalg.yield %next : f32
  } -> tensor<20x20xf32>
  return %y : tensor<20x20xf32>
}

// The first conversion rounds, so the integers are not the factors.
func.func @rounded_integers(%a: tensor<16x32xi8>, %b: tensor<32x16xbf16>) -> tensor<16x16xf32> {
  %narrow = arith.sitofp %a : tensor<16x32xi8> to tensor<16x32xf8E5M2>
  %x = arith.extf %narrow : tensor<16x32xf8E5M2> to tensor<16x32xf32>
  %y = arith.extf %b : tensor<32x16xbf16> to tensor<32x16xf32>
  %zeros = arith.constant dense<0.0> : tensor<16x16xf32>
  %c = linalg.matmul ins(%x, %y : tensor<16x32xf32>, tensor<32x16xf32>) outs(%zeros : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %c : tensor<16x16xf32>
}

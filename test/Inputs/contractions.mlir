// Each layout, edge and epilogue that the tensor-core generators treat differently.

#each = affine_map<(m, n) -> (m, n)>
#column = affine_map<(m, n) -> (n)>
#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#nk = affine_map<(m, n, k) -> (n, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
#nm = affine_map<(m, n, k) -> (n, m)>

// More tiles than processors, with edges on every side.
func.func @many_tiles(%a: tensor<2600x136xbf16>, %b: tensor<136x1992xbf16>) -> tensor<2600x1992xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<2600x1992xbf16>
  %y = linalg.matmul ins(%a, %b : tensor<2600x136xbf16>, tensor<136x1992xbf16>) outs(%zeros : tensor<2600x1992xbf16>) -> tensor<2600x1992xbf16>
  return %y : tensor<2600x1992xbf16>
}

func.func @bias_gelu_residual(%a: tensor<300x600xf16>, %w: tensor<200x600xf16>, %bias: tensor<200xf16>, %r: tensor<300x200xf16>) -> tensor<300x200xf16> {
  %zeros = arith.constant dense<0.0> : tensor<300x200xf16>
  %p = linalg.matmul indexing_maps = [#mk, #nk, #mn] ins(%a, %w : tensor<300x600xf16>, tensor<200x600xf16>) outs(%zeros : tensor<300x200xf16>) -> tensor<300x200xf16>
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%p, %bias : tensor<300x200xf16>, tensor<200xf16>) outs(%r : tensor<300x200xf16>) {
  ^bb0(%v: f16, %b: f16, %residual: f16):
    %x = arith.addf %v, %b : f16
    %e = math.erf %x : f16
    %g = arith.mulf %x, %e : f16
    %s = arith.addf %g, %residual : f16
    linalg.yield %s : f16
  } -> tensor<300x200xf16>
  return %y : tensor<300x200xf16>
}

// A costly epilogue is a loop over a tile's chunks. Here a block runs it for several tiles.
func.func @many_costly_tiles(%a: tensor<2600x72xbf16>, %b: tensor<72x1736xbf16>) -> tensor<2600x1736xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<2600x1736xbf16>
  %p = linalg.matmul ins(%a, %b : tensor<2600x72xbf16>, tensor<72x1736xbf16>) outs(%zeros : tensor<2600x1736xbf16>) -> tensor<2600x1736xbf16>
  %y = math.tanh %p : tensor<2600x1736xbf16>
  return %y : tensor<2600x1736xbf16>
}

// The same with sums that are not rounded, and rows of an odd length.
func.func @costly_f32(%a: tensor<150x40xf16>, %w: tensor<203x40xf16>, %c: tensor<150x203xf32>) -> tensor<150x203xf32> {
  %p = linalg.matmul indexing_maps = [#mk, #nk, #mn] ins(%a, %w : tensor<150x40xf16>, tensor<203x40xf16>) outs(%c : tensor<150x203xf32>) -> tensor<150x203xf32>
  %y = math.tanh %p : tensor<150x203xf32>
  return %y : tensor<150x203xf32>
}

// One step, a transposed left factor, and an f32 result that starts from a value.
func.func @into_f32(%a: tensor<24x136xbf16>, %b: tensor<24x72xbf16>, %c: tensor<136x72xf32>) -> tensor<136x72xf32> {
  %y = linalg.matmul indexing_maps = [#km, #kn, #mn] ins(%a, %b : tensor<24x136xbf16>, tensor<24x72xbf16>) outs(%c : tensor<136x72xf32>) -> tensor<136x72xf32>
  return %y : tensor<136x72xf32>
}

// No operand has rows that TMA can address.
func.func @unaligned(%a: tensor<131x77xbf16>, %b: tensor<77x193xbf16>, %c: tensor<193x131xbf16>) -> tensor<193x131xbf16> {
  %y = linalg.contract indexing_maps = [#mk, #kn, #nm] ins(%a, %b : tensor<131x77xbf16>, tensor<77x193xbf16>) outs(%c : tensor<193x131xbf16>) -> tensor<193x131xbf16>
  return %y : tensor<193x131xbf16>
}

func.func @batched_slices(%a: tensor<5x100x96xf16>, %b: tensor<64x40xf16>) -> tensor<5x100x40xf16> {
  %part = tensor.extract_slice %a[0, 0, 16] [5, 100, 64] [1, 1, 1] : tensor<5x100x96xf16> to tensor<5x100x64xf16>
  %e = tensor.empty() : tensor<5x64x40xf16>
  %shared = linalg.broadcast ins(%b : tensor<64x40xf16>) outs(%e : tensor<5x64x40xf16>) dimensions = [0]
  %zeros = arith.constant dense<0.0> : tensor<5x100x40xf16>
  %y = linalg.batch_matmul ins(%part, %shared : tensor<5x100x64xf16>, tensor<5x64x40xf16>) outs(%zeros : tensor<5x100x40xf16>) -> tensor<5x100x40xf16>
  return %y : tensor<5x100x40xf16>
}

func.func @one_row_of_casts(%x: tensor<1x256xf32>, %w: tensor<256x80xbf16>) -> tensor<1x80xbf16> {
  %e = tensor.empty() : tensor<1x256xbf16>
  %narrow = linalg.copy ins(%x : tensor<1x256xf32>) outs(%e : tensor<1x256xbf16>) -> tensor<1x256xbf16>
  %zeros = arith.constant dense<0.0> : tensor<1x80xbf16>
  %y = linalg.matmul ins(%narrow, %w : tensor<1x256xbf16>, tensor<256x80xbf16>) outs(%zeros : tensor<1x80xbf16>) -> tensor<1x80xbf16>
  return %y : tensor<1x80xbf16>
}

// Few tiles, and a depth that no split divides.
func.func @skinny(%x: tensor<9x1160xbf16>, %w: tensor<44x1160xbf16>, %c: tensor<9x44xbf16>) -> tensor<9x44xbf16> {
  %y = linalg.matmul indexing_maps = [#mk, #nk, #mn] ins(%x, %w : tensor<9x1160xbf16>, tensor<44x1160xbf16>) outs(%c : tensor<9x44xbf16>) -> tensor<9x44xbf16>
  return %y : tensor<9x44xbf16>
}

// Weights of eight bits, scaled in the body of the product.
func.func @dequantized(%x: tensor<20x96xf16>, %w: tensor<40x96xi8>, %scale: tensor<40xf16>) -> tensor<20x40xf16> {
  %zeros = arith.constant dense<0.0> : tensor<20x40xf16>
  %y = linalg.generic {indexing_maps = [#mk, #nk, affine_map<(m, n, k) -> (n)>, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w, %scale : tensor<20x96xf16>, tensor<40x96xi8>, tensor<40xf16>) outs(%zeros : tensor<20x40xf16>) {
  ^bb0(%a: f16, %q: i8, %s: f16, %sum: f16):
    %f = arith.sitofp %q : i8 to f16
    %b = arith.mulf %f, %s : f16
    %p = arith.mulf %a, %b : f16
    %next = arith.addf %sum, %p : f16
    linalg.yield %next : f16
  } -> tensor<20x40xf16>
  return %y : tensor<20x40xf16>
}

// Two loops for the rows, and two for the depth in another order on each side.
func.func @extra_dimensions(%a: tensor<3x5x7x12xbf16>, %b: tensor<12x5x18xbf16>) -> tensor<3x7x18xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<3x7x18xbf16>
  %y = linalg.contract indexing_maps = [affine_map<(i, j, n, k, l) -> (i, k, j, l)>, affine_map<(i, j, n, k, l) -> (l, k, n)>, affine_map<(i, j, n, k, l) -> (i, j, n)>]
      ins(%a, %b : tensor<3x5x7x12xbf16>, tensor<12x5x18xbf16>) outs(%zeros : tensor<3x7x18xbf16>) -> tensor<3x7x18xbf16>
  return %y : tensor<3x7x18xbf16>
}

func.func @batched_matvec(%a: tensor<3x70x48xbf16>, %x: tensor<3x48xbf16>, %c: tensor<3x70xbf16>) -> tensor<3x70xbf16> {
  %y = linalg.batch_matvec ins(%a, %x : tensor<3x70x48xbf16>, tensor<3x48xbf16>) outs(%c : tensor<3x70xbf16>) -> tensor<3x70xbf16>
  return %y : tensor<3x70xbf16>
}

func.func @in_place(%a: memref<72x64xbf16>, %b: memref<64x72xbf16>, %c: memref<72x72xbf16>) {
  linalg.matmul ins(%a, %b : memref<72x64xbf16>, memref<64x72xbf16>) outs(%c : memref<72x72xbf16>)
  return
}

// The update of an LU factorization, deep enough to split.
func.func @subtracted(%a: tensor<40x264xbf16>, %b: tensor<264x24xbf16>, %c: tensor<40x24xbf16>) -> tensor<40x24xbf16> {
  %y = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<40x264xbf16>, tensor<264x24xbf16>) outs(%c : tensor<40x24xbf16>) {
  ^bb0(%l: bf16, %u: bf16, %rest: bf16):
    %p = arith.mulf %l, %u : bf16
    %next = arith.subf %rest, %p : bf16
    linalg.yield %next : bf16
  } -> tensor<40x24xbf16>
  return %y : tensor<40x24xbf16>
}

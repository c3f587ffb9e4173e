// Each layout, edge and epilogue that the Hopper generator treats differently.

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

// One step, a transposed left factor, and an f32 result that starts from a value.
func.func @into_f32(%a: tensor<24x136xbf16>, %b: tensor<24x72xbf16>, %c: tensor<136x72xf32>) -> tensor<136x72xf32> {
  %y = linalg.matmul indexing_maps = [#km, #kn, #mn] ins(%a, %b : tensor<24x136xbf16>, tensor<24x72xbf16>) outs(%c : tensor<136x72xf32>) -> tensor<136x72xf32>
  return %y : tensor<136x72xf32>
}

// No operand has rows that the copy engine can address.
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

func.func @conv(%x: tensor<2x10x10x8xbf16>, %w: tensor<3x3x8x24xbf16>) -> tensor<2x8x8x24xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<2x8x8x24xbf16>
  %y = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x10x10x8xbf16>, tensor<3x3x8x24xbf16>) outs(%zeros : tensor<2x8x8x24xbf16>) -> tensor<2x8x8x24xbf16>
  return %y : tensor<2x8x8x24xbf16>
}

func.func @in_place(%a: memref<72x64xbf16>, %b: memref<64x72xbf16>, %c: memref<72x72xbf16>) {
  linalg.matmul ins(%a, %b : memref<72x64xbf16>, memref<64x72xbf16>) outs(%c : memref<72x72xbf16>)
  return
}

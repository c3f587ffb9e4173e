// An RMS norm in f32 of any number of rows of 4096.

#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @forward(%x: tensor<?x4096xbf16>, %gain: tensor<4096xbf16>) -> tensor<?x4096xbf16> {
  %zero = arith.constant 0.0 : f32
  %length = arith.constant 4096.0 : f32
  %epsilon = arith.constant 1.0e-6 : f32
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x4096xbf16>
  %zeros = tensor.splat %zero[%rows] : tensor<?xf32>
  %squares = linalg.reduce ins(%x : tensor<?x4096xbf16>) outs(%zeros : tensor<?xf32>) dimensions = [1] (%v: bf16, %sum: f32) {
    %wide = arith.extf %v : bf16 to f32
    %square = arith.mulf %wide, %wide : f32
    %next = arith.addf %square, %sum : f32
    linalg.yield %next : f32
  }
  %y = linalg.generic {indexing_maps = [#each, #row, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %squares, %gain : tensor<?x4096xbf16>, tensor<?xf32>, tensor<4096xbf16>) outs(%x : tensor<?x4096xbf16>) {
  ^bb0(%v: bf16, %sum: f32, %g: bf16, %unused: bf16):
    %mean = arith.divf %sum, %length : f32
    %shifted = arith.addf %mean, %epsilon : f32
    %factor = math.rsqrt %shifted : f32
    %wide = arith.extf %v : bf16 to f32
    %weight = arith.extf %g : bf16 to f32
    %normal = arith.mulf %wide, %factor : f32
    %scaled = arith.mulf %normal, %weight : f32
    %narrow = arith.truncf %scaled : f32 to bf16
    linalg.yield %narrow : bf16
  } -> tensor<?x4096xbf16>
  return %y : tensor<?x4096xbf16>
}

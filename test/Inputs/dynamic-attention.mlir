// Attention with a run-time batch, queries and keys. See dynamic-products.mlir.

#each = affine_map<(b, i, j) -> (b, i, j)>

// With few keys, there are fewer steps than stages.
// SIZES: 1x1x64 1x1x64 1x1x64
// SIZES: 3x65x64 3x129x64 3x129x64
// SIZES: 1x17x64 1x768x64 1x768x64
func.func @attention(%q: tensor<?x?x64xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 130>, unit]},
                     %k: tensor<?x?x64xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 150>, unit]},
                     %v: tensor<?x?x64xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 150>, unit]}) -> tensor<?x?x64xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %q, %c0 : tensor<?x?x64xbf16>
  %queries = tensor.dim %q, %c1 : tensor<?x?x64xbf16>
  %keys = tensor.dim %k, %c1 : tensor<?x?x64xbf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%count, %queries, %keys) : tensor<?x?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>, affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : tensor<?x?x64xbf16>, tensor<?x?x64xbf16>) outs(%zeros : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %weights = linalg.softmax dimension(2) ins(%scores : tensor<?x?x?xf32>) outs(%empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %narrow = arith.truncf %weights : tensor<?x?x?xf32> to tensor<?x?x?xbf16>
  %empty_out = tensor.empty(%count, %queries) : tensor<?x?x64xf32>
  %zeros_out = linalg.fill ins(%zero : f32) outs(%empty_out : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %sums = linalg.batch_matmul ins(%narrow, %v : tensor<?x?x?xbf16>, tensor<?x?x64xbf16>) outs(%zeros_out : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %y = arith.truncf %sums : tensor<?x?x64xf32> to tensor<?x?x64xbf16>
  return %y : tensor<?x?x64xbf16>
}

// The mask reads the indices, and the head is padded.
// SIZES: 1x1x40 1x8x40 1x8x40
// SIZES: 2x129x40 2x136x40 2x136x40
// SIZES: 1x300x40 1x64x40 1x64x40
func.func @causal(%q: tensor<?x?x40xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 1, max = 70>, unit]},
                  %k: tensor<?x?x40xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 8, max = 136, divisor = 8>, unit]},
                  %v: tensor<?x?x40xbf16> {autotune.ranges = [#autotune.range<min = 1, max = 2>, #autotune.range<min = 8, max = 136, divisor = 8>, unit]}) -> tensor<?x?x40xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %q, %c0 : tensor<?x?x40xbf16>
  %queries = tensor.dim %q, %c1 : tensor<?x?x40xbf16>
  %keys = tensor.dim %k, %c1 : tensor<?x?x40xbf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%count, %queries, %keys) : tensor<?x?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>, affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : tensor<?x?x40xbf16>, tensor<?x?x40xbf16>) outs(%zeros : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %masked = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : tensor<?x?x?xf32>) outs(%empty : tensor<?x?x?xf32>) {
  ^bb0(%score: f32, %out: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %hidden = arith.constant 0xFF800000 : f32
    %is_seen = arith.cmpi sle, %j, %i : index
    %kept = arith.select %is_seen, %score, %hidden : f32
    linalg.yield %kept : f32
  } -> tensor<?x?x?xf32>
  %weights = linalg.softmax dimension(2) ins(%masked : tensor<?x?x?xf32>) outs(%empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %narrow = arith.truncf %weights : tensor<?x?x?xf32> to tensor<?x?x?xbf16>
  %empty_out = tensor.empty(%count, %queries) : tensor<?x?x40xf32>
  %zeros_out = linalg.fill ins(%zero : f32) outs(%empty_out : tensor<?x?x40xf32>) -> tensor<?x?x40xf32>
  %sums = linalg.batch_matmul ins(%narrow, %v : tensor<?x?x?xbf16>, tensor<?x?x40xbf16>) outs(%zeros_out : tensor<?x?x40xf32>) -> tensor<?x?x40xf32>
  %y = arith.truncf %sums : tensor<?x?x40xf32> to tensor<?x?x40xbf16>
  return %y : tensor<?x?x40xbf16>
}

// softmax(q k^T / 8) v, for 16 heads of 64, at any batch and length.

!heads = tensor<?x16x?x64xbf16>
!flat = tensor<?x?x64xbf16>
!scores = tensor<?x?x?xf32>

func.func @forward(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.125 : f32
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %q, %c0 : !heads
  %c2 = arith.constant 2 : index
  %length = tensor.dim %q, %c2 : !heads
  %queries = tensor.collapse_shape %q [[0, 1], [2], [3]] : !heads into !flat
  %keys = tensor.collapse_shape %k [[0, 1], [2], [3]] : !heads into !flat
  %values = tensor.collapse_shape %v [[0, 1], [2], [3]] : !heads into !flat
  %all = tensor.dim %queries, %c0 : !flat
  %zeros = tensor.splat %zero[%all, %length, %length] : !scores
  %products = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>,
                                                   affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%queries, %keys : !flat, !flat) outs(%zeros : !scores) -> !scores
  %scales = tensor.splat %scale[%all, %length, %length] : !scores
  %scaled = arith.mulf %products, %scales : !scores
  %weights = linalg.softmax dimension(2) ins(%scaled : !scores) outs(%zeros : !scores) -> !scores
  %narrow = arith.truncf %weights : !scores to tensor<?x?x?xbf16>
  %start = tensor.splat %zero[%all, %length] : tensor<?x?x64xf32>
  %sums = linalg.batch_matmul ins(%narrow, %values : tensor<?x?x?xbf16>, !flat) outs(%start : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %rounded = arith.truncf %sums : tensor<?x?x64xf32> to !flat
  %y = tensor.expand_shape %rounded [[0, 1], [2], [3]] output_shape [%batch, 16, %length, 64] : !flat into !heads
  return %y : !heads
}

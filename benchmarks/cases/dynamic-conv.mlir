// relu(conv(x, w)), channels last, N x H x W x 128 to 128, 3 x 3, padded by one.

#each = affine_map<(n, h, w, c) -> (n, h, w, c)>

func.func @forward(%x: tensor<?x?x?x128xbf16>, %w: tensor<128x3x3x128xbf16>) -> tensor<?x?x?x128xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %row: index, %column: index, %channel: index):
    tensor.yield %zero : bf16
  } : tensor<?x?x?x128xbf16> to tensor<?x?x?x128xbf16>
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %x, %c0 : tensor<?x?x?x128xbf16>
  %c1 = arith.constant 1 : index
  %height = tensor.dim %x, %c1 : tensor<?x?x?x128xbf16>
  %c2 = arith.constant 2 : index
  %width = tensor.dim %x, %c2 : tensor<?x?x?x128xbf16>
  %empty = tensor.empty(%batch, %height, %width) : tensor<?x?x?x128xbf16>
  %zeros = linalg.fill ins(%zero : bf16) outs(%empty : tensor<?x?x?x128xbf16>) -> tensor<?x?x?x128xbf16>
  %sums = linalg.conv_2d_nhwc_fhwc ins(%padded, %w : tensor<?x?x?x128xbf16>, tensor<128x3x3x128xbf16>)
                                   outs(%zeros : tensor<?x?x?x128xbf16>) -> tensor<?x?x?x128xbf16>
  %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%sums : tensor<?x?x?x128xbf16>) outs(%empty : tensor<?x?x?x128xbf16>) {
  ^bb0(%v: bf16, %unused: bf16):
    %is_positive = arith.cmpf ugt, %v, %zero : bf16
    %relu = arith.select %is_positive, %v, %zero : bf16
    linalg.yield %relu : bf16
  } -> tensor<?x?x?x128xbf16>
  return %y : tensor<?x?x?x128xbf16>
}

// Windows that overlap, on images that no tile divides.

func.func @depthwise(%x: tensor<2x13x15x8xbf16>, %w: tensor<3x3x8xbf16>) -> tensor<2x13x15x8xf32> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %v: index, %c: index):
    tensor.yield %zero : bf16
  } : tensor<2x13x15x8xbf16> to tensor<2x15x17x8xbf16>
  %start = arith.constant dense<0.0> : tensor<2x13x15x8xf32>
  %sums = linalg.depthwise_conv_2d_nhwc_hwc ins(%padded, %w : tensor<2x15x17x8xbf16>, tensor<3x3x8xbf16>)
      outs(%start : tensor<2x13x15x8xf32>) -> tensor<2x13x15x8xf32>
  %y = linalg.tanh ins(%sums : tensor<2x13x15x8xf32>) outs(%start : tensor<2x13x15x8xf32>) -> tensor<2x13x15x8xf32>
  return %y : tensor<2x13x15x8xf32>
}

func.func @dilated(%x: tensor<31x23x6xf16>, %w: tensor<3x4x6xf16>, %start: tensor<14x14x6xf16>) -> tensor<14x14x6xf16> {
  %y = linalg.generic {indexing_maps = [affine_map<(h, w, c, r, s) -> (2 * h + 2 * r, w + 3 * s, c)>,
                                        affine_map<(h, w, c, r, s) -> (r, s, c)>,
                                        affine_map<(h, w, c, r, s) -> (h, w, c)>],
                       iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<31x23x6xf16>, tensor<3x4x6xf16>) outs(%start : tensor<14x14x6xf16>) {
  ^bb0(%a: f16, %b: f16, %sum: f16):
    %product = arith.mulf %a, %b : f16
    %next = arith.addf %sum, %product : f16
    linalg.yield %next : f16
  } -> tensor<14x14x6xf16>
  return %y : tensor<14x14x6xf16>
}

// Small integers tie often, so the position depends on the order of the taps. Those go down first.
func.func @first_maximum(%x: tensor<3x31x33xi8>) -> (tensor<3x15x16xi8>, tensor<3x15x16xindex>) {
  %low = arith.constant dense<-128> : tensor<3x15x16xi8>
  %none = arith.constant dense<0> : tensor<3x15x16xindex>
  %window = tensor.empty() : tensor<3x3xi8>
  %y:2 = linalg.generic {indexing_maps = [affine_map<(c, h, w, s, r) -> (c, 2 * h + r, 2 * w + s)>,
                                          affine_map<(c, h, w, s, r) -> (r, s)>,
                                          affine_map<(c, h, w, s, r) -> (c, h, w)>,
                                          affine_map<(c, h, w, s, r) -> (c, h, w)>],
                         iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : tensor<3x31x33xi8>, tensor<3x3xi8>) outs(%low, %none : tensor<3x15x16xi8>, tensor<3x15x16xindex>) {
  ^bb0(%a: i8, %unused: i8, %best: i8, %at: index):
    %five = arith.constant 5 : i8
    %coarse = arith.shrsi %a, %five : i8
    %r = linalg.index 4 : index
    %s = linalg.index 3 : index
    %tap = affine.apply affine_map<(r, s) -> (3 * r + s)>(%r, %s)
    %more = arith.cmpi sgt, %coarse, %best : i8
    %max = arith.select %more, %coarse, %best : i8
    %where = arith.select %more, %tap, %at : index
    linalg.yield %max, %where : i8, index
  } -> (tensor<3x15x16xi8>, tensor<3x15x16xindex>)
  return %y#0, %y#1 : tensor<3x15x16xi8>, tensor<3x15x16xindex>
}

func.func @sequence(%x: tensor<?x40x16xf32>, %w: tensor<4x16xf32>, %start: tensor<?x37x16xf32>) -> tensor<?x37x16xf32> {
  %y = linalg.depthwise_conv_1d_nwc_wc ins(%x, %w : tensor<?x40x16xf32>, tensor<4x16xf32>)
      outs(%start : tensor<?x37x16xf32>) -> tensor<?x37x16xf32>
  return %y : tensor<?x37x16xf32>
}

func.func @volume(%x: tensor<1x6x9x10x4xf32>, %start: tensor<1x5x7x8x4xf32>) -> tensor<1x5x7x8x4xf32> {
  %window = tensor.empty() : tensor<2x3x3xf32>
  %y = linalg.pooling_ndhwc_sum ins(%x, %window : tensor<1x6x9x10x4xf32>, tensor<2x3x3xf32>)
      outs(%start : tensor<1x5x7x8x4xf32>) -> tensor<1x5x7x8x4xf32>
  return %y : tensor<1x5x7x8x4xf32>
}

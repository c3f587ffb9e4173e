// Each kind of convolution that runs as an implicit product.

func.func @padded(%x: tensor<2x11x9x16xbf16>, %w: tensor<3x3x16x24xbf16>) -> tensor<2x11x9x24xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<2x11x9x16xbf16> to tensor<2x13x11x16xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2x11x9x24xbf16>
  %y = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<2x13x11x16xbf16>, tensor<3x3x16x24xbf16>) outs(%zeros : tensor<2x11x9x24xbf16>) -> tensor<2x11x9x24xbf16>
  return %y : tensor<2x11x9x24xbf16>
}

func.func @strided_and_dilated(%x: tensor<1x13x15x12xf16>, %w: tensor<20x3x2x12xf16>) -> tensor<1x7x9x20xf16> {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %x low[0, 2, 2, 0] high[0, 2, 2, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f16
  } : tensor<1x13x15x12xf16> to tensor<1x17x19x12xf16>
  %zeros = arith.constant dense<0.0> : tensor<1x7x9x20xf16>
  %y = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>} ins(%padded, %w : tensor<1x17x19x12xf16>, tensor<20x3x2x12xf16>) outs(%zeros : tensor<1x7x9x20xf16>) -> tensor<1x7x9x20xf16>
  return %y : tensor<1x7x9x20xf16>
}

func.func @channels_first(%x: tensor<2x8x7x6xbf16>, %w: tensor<20x8x3x3xbf16>) -> tensor<2x20x7x6xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<2x8x7x6xbf16> to tensor<2x8x9x8xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2x20x7x6xbf16>
  %y = linalg.conv_2d_nchw_fchw ins(%padded, %w : tensor<2x8x9x8xbf16>, tensor<20x8x3x3xbf16>) outs(%zeros : tensor<2x20x7x6xbf16>) -> tensor<2x20x7x6xbf16>
  return %y : tensor<2x20x7x6xbf16>
}

func.func @three_channels(%x: tensor<1x15x15x3xbf16>, %w: tensor<3x3x3x16xbf16>) -> tensor<1x8x8x16xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<1x15x15x3xbf16> to tensor<1x17x17x3xbf16>
  %zeros = arith.constant dense<0.0> : tensor<1x8x8x16xbf16>
  %y = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%padded, %w : tensor<1x17x17x3xbf16>, tensor<3x3x3x16xbf16>) outs(%zeros : tensor<1x8x8x16xbf16>) -> tensor<1x8x8x16xbf16>
  return %y : tensor<1x8x8x16xbf16>
}

// Columns that span images.
func.func @one_by_one(%x: tensor<3x24x4x6xf16>, %w: tensor<16x24x1x1xf16>) -> tensor<3x16x4x6xf16> {
  %zeros = arith.constant dense<0.0> : tensor<3x16x4x6xf16>
  %y = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<3x24x4x6xf16>, tensor<16x24x1x1xf16>) outs(%zeros : tensor<3x16x4x6xf16>) -> tensor<3x16x4x6xf16>
  return %y : tensor<3x16x4x6xf16>
}

func.func @grouped(%x: tensor<1x6x6x3x8xbf16>, %w: tensor<3x10x3x3x8xbf16>) -> tensor<1x6x6x3x10xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %x low[0, 1, 1, 0, 0] high[0, 1, 1, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index, %i4: index):
    tensor.yield %zero : bf16
  } : tensor<1x6x6x3x8xbf16> to tensor<1x8x8x3x8xbf16>
  %zeros = arith.constant dense<0.0> : tensor<1x6x6x3x10xbf16>
  %y = linalg.conv_2d_nhwgc_gfhwc ins(%padded, %w : tensor<1x8x8x3x8xbf16>, tensor<3x10x3x3x8xbf16>) outs(%zeros : tensor<1x6x6x3x10xbf16>) -> tensor<1x6x6x3x10xbf16>
  return %y : tensor<1x6x6x3x10xbf16>
}

func.func @single_precision(%x: tensor<2x5x6x5xf32>, %w: tensor<18x5x3x3xf32>) -> tensor<2x18x6x5xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<2x5x6x5xf32> to tensor<2x5x8x7xf32>
  %zeros = arith.constant dense<0.0> : tensor<2x18x6x5xf32>
  %y = linalg.conv_2d_nchw_fchw ins(%padded, %w : tensor<2x5x8x7xf32>, tensor<18x5x3x3xf32>) outs(%zeros : tensor<2x18x6x5xf32>) -> tensor<2x18x6x5xf32>
  return %y : tensor<2x18x6x5xf32>
}

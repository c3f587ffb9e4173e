// Convolutions of images that are large enough for TMA to take their windows.

func.func @padded(%image: tensor<5x19x23x128xbf16>, %filter: tensor<72x3x3x128xbf16>) -> tensor<5x19x23x72xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<5x19x23x128xbf16> to tensor<5x21x25x128xbf16>
  %start = arith.constant dense<0.0> : tensor<5x19x23x72xbf16>
  %result = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 1]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>}
      ins(%padded, %filter : tensor<5x21x25x128xbf16>, tensor<72x3x3x128xbf16>) outs(%start : tensor<5x19x23x72xbf16>) -> tensor<5x19x23x72xbf16>
  return %result : tensor<5x19x23x72xbf16>
}

func.func @uneven(%image: tensor<3x31x28x64xf16>, %filter: tensor<2x5x64x136xf16>) -> tensor<3x16x9x136xf16> {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %image low[0, 0, 2, 0] high[0, 3, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f16
  } : tensor<3x31x28x64xf16> to tensor<3x34x31x64xf16>
  %start = arith.constant dense<0.0> : tensor<3x16x9x136xf16>
  %result = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[3, 1]> : tensor<2xi64>}
      ins(%padded, %filter : tensor<3x34x31x64xf16>, tensor<2x5x64x136xf16>) outs(%start : tensor<3x16x9x136xf16>) -> tensor<3x16x9x136xf16>
  return %result : tensor<3x16x9x136xf16>
}

func.func @unpadded(%image: tensor<1x45x37x32xf32>, %filter: tensor<64x3x4x32xf32>) -> tensor<1x41x17x64xf32> {
  %start = arith.constant dense<0.0> : tensor<1x41x17x64xf32>
  %result = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x45x37x32xf32>, tensor<64x3x4x32xf32>) outs(%start : tensor<1x41x17x64xf32>) -> tensor<1x41x17x64xf32>
  return %result : tensor<1x41x17x64xf32>
}

func.func @one_tap(%image: tensor<4x15x15x192xbf16>, %filter: tensor<96x1x1x192xbf16>) -> tensor<4x8x8x96xbf16> {
  %start = arith.constant dense<0.0> : tensor<4x8x8x96xbf16>
  %result = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 2]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>}
      ins(%image, %filter : tensor<4x15x15x192xbf16>, tensor<96x1x1x192xbf16>) outs(%start : tensor<4x8x8x96xbf16>) -> tensor<4x8x8x96xbf16>
  return %result : tensor<4x8x8x96xbf16>
}

func.func @line(%image: tensor<3x700x64xf32>, %filter: tensor<5x64x40xf32>) -> tensor<3x232x40xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 4, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<3x700x64xf32> to tensor<3x704x64xf32>
  %start = arith.constant dense<0.0> : tensor<3x232x40xf32>
  %result = linalg.conv_1d_nwc_wcf {strides = dense<[3]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%padded, %filter : tensor<3x704x64xf32>, tensor<5x64x40xf32>) outs(%start : tensor<3x232x40xf32>) -> tensor<3x232x40xf32>
  return %result : tensor<3x232x40xf32>
}

func.func @volume(%image: tensor<2x7x9x11x64xbf16>, %filter: tensor<3x2x3x64x64xbf16>) -> tensor<2x7x7x5x64xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %image low[0, 1, 0, 1, 0] high[0, 1, 0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index, %i4: index):
    tensor.yield %zero : bf16
  } : tensor<2x7x9x11x64xbf16> to tensor<2x9x9x12x64xbf16>
  %start = arith.constant dense<0.0> : tensor<2x7x7x5x64xbf16>
  %result = linalg.conv_3d_ndhwc_dhwcf {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
      ins(%padded, %filter : tensor<2x9x9x12x64xbf16>, tensor<3x2x3x64x64xbf16>) outs(%start : tensor<2x7x7x5x64xbf16>) -> tensor<2x7x7x5x64xbf16>
  return %result : tensor<2x7x7x5x64xbf16>
}

func.func @groups(%image: tensor<2x17x16x3x64xbf16>, %filter: tensor<3x64x3x3x64xbf16>) -> tensor<2x17x16x3x64xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %image low[0, 1, 1, 0, 0] high[0, 1, 1, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index, %i4: index):
    tensor.yield %zero : bf16
  } : tensor<2x17x16x3x64xbf16> to tensor<2x19x18x3x64xbf16>
  %start = arith.constant dense<0.0> : tensor<2x17x16x3x64xbf16>
  %result = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[1, 1]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>}
      ins(%padded, %filter : tensor<2x19x18x3x64xbf16>, tensor<3x64x3x3x64xbf16>) outs(%start : tensor<2x17x16x3x64xbf16>) -> tensor<2x17x16x3x64xbf16>
  return %result : tensor<2x17x16x3x64xbf16>
}

func.func @quarter_lines(%image: tensor<4x37x35x8xf32>, %filter: tensor<72x3x3x8xf32>) -> tensor<4x37x35x72xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<4x37x35x8xf32> to tensor<4x39x37x8xf32>
  %start = arith.constant dense<0.0> : tensor<4x37x35x72xf32>
  %result = linalg.conv_2d_nhwc_fhwc
      ins(%padded, %filter : tensor<4x39x37x8xf32>, tensor<72x3x3x8xf32>) outs(%start : tensor<4x37x35x72xf32>) -> tensor<4x37x35x72xf32>
  return %result : tensor<4x37x35x72xf32>
}

func.func @half_lines(%image: tensor<4x37x35x96xbf16>, %filter: tensor<72x3x3x96xbf16>) -> tensor<4x37x35x72xbf16> {
  %zero = arith.constant 0.0 : bf16
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : bf16
  } : tensor<4x37x35x96xbf16> to tensor<4x39x37x96xbf16>
  %start = arith.constant dense<0.0> : tensor<4x37x35x72xbf16>
  %result = linalg.conv_2d_nhwc_fhwc
      ins(%padded, %filter : tensor<4x39x37x96xbf16>, tensor<72x3x3x96xbf16>) outs(%start : tensor<4x37x35x72xbf16>) -> tensor<4x37x35x72xbf16>
  return %result : tensor<4x37x35x72xbf16>
}

// Without padding, three pixels are one run.
func.func @folded_taps(%image: tensor<4x37x36x16xbf16>, %filter: tensor<40x3x3x16xbf16>) -> tensor<4x35x17x40xbf16> {
  %start = arith.constant dense<0.0> : tensor<4x35x17x40xbf16>
  %result = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %filter : tensor<4x37x36x16xbf16>, tensor<40x3x3x16xbf16>) outs(%start : tensor<4x35x17x40xbf16>) -> tensor<4x35x17x40xbf16>
  return %result : tensor<4x35x17x40xbf16>
}

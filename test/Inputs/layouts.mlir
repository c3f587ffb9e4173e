// Convolutions of every kind, with their channels first and their weights as arguments.

// 4 x 4 taps with a stride of 2.
// CALL: 2x16x5x6
// CALL: 0x16x5x6
func.func @transposed(%x: tensor<?x16x5x6xbf16>, %w: tensor<16x24x4x4xbf16>) -> tensor<?x24x10x12xbf16> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : bf16
  %wide = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?x16x5x6xbf16>
  %flipped = tensor.generate {
  ^bb0(%f: index, %c: index, %r: index, %s: index):
    %y = arith.subi %c3, %r : index
    %z = arith.subi %c3, %s : index
    %tap = tensor.extract %w[%c, %f, %y, %z] : tensor<16x24x4x4xbf16>
    tensor.yield %tap : bf16
  } : tensor<24x16x4x4xbf16>
  %zeros = tensor.splat %zero[%n] : tensor<?x16x13x15xbf16>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 2, 2] [%n, 16, 5, 6] [1, 1, 2, 2] : tensor<?x16x5x6xbf16> into tensor<?x16x13x15xbf16>
  %start = tensor.splat %wide[%n] : tensor<?x24x10x12xf32>
  %sums = linalg.conv_2d_nchw_fchw ins(%apart, %flipped : tensor<?x16x13x15xbf16>, tensor<24x16x4x4xbf16>)
      outs(%start : tensor<?x24x10x12xf32>) -> tensor<?x24x10x12xf32>
  %y = arith.truncf %sums : tensor<?x24x10x12xf32> to tensor<?x24x10x12xbf16>
  return %y : tensor<?x24x10x12xbf16>
}

// The stride divides neither the filter nor the result, and the sums start from a bias.
// CALL:
func.func @transposed_odd(%x: tensor<2x8x11xi8>, %w: tensor<8x8x5xi8>, %start: tensor<2x8x31xi32>) -> tensor<2x8x31xi32> {
  %zeros = arith.constant dense<0> : tensor<2x8x35xi8>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 4] [2, 8, 11] [1, 1, 3] : tensor<2x8x11xi8> into tensor<2x8x35xi8>
  %sums = linalg.conv_1d_ncw_fcw ins(%apart, %w : tensor<2x8x35xi8>, tensor<8x8x5xi8>)
      outs(%start : tensor<2x8x31xi32>) -> tensor<2x8x31xi32>
  return %sums : tensor<2x8x31xi32>
}

// CALL:
func.func @volume(%x: tensor<2x8x5x6x7xf16>, %w: tensor<16x8x3x2x3xf16>) -> tensor<2x16x3x5x5xf16> {
  %zeros = arith.constant dense<0.0> : tensor<2x16x3x5x5xf16>
  %sums = linalg.conv_3d_ncdhw_fcdhw ins(%x, %w : tensor<2x8x5x6x7xf16>, tensor<16x8x3x2x3xf16>)
      outs(%zeros : tensor<2x16x3x5x5xf16>) -> tensor<2x16x3x5x5xf16>
  %y = math.tanh %sums : tensor<2x16x3x5x5xf16>
  return %y : tensor<2x16x3x5x5xf16>
}

// A filter's gradient sums over the batch. The images have their channels last, and are read as they are.
// CALL:
func.func @filter_gradient(%x: tensor<8x7x7x16xbf16>, %g: tensor<8x5x5x24xbf16>) -> tensor<16x24x3x3xf32> {
  %e0 = tensor.empty() : tensor<16x8x7x7xbf16>
  %image = linalg.transpose ins(%x : tensor<8x7x7x16xbf16>) outs(%e0 : tensor<16x8x7x7xbf16>) permutation = [3, 0, 1, 2]
  %e1 = tensor.empty() : tensor<24x8x5x5xbf16>
  %filter = linalg.transpose ins(%g : tensor<8x5x5x24xbf16>) outs(%e1 : tensor<24x8x5x5xbf16>) permutation = [3, 0, 1, 2]
  %zeros = arith.constant dense<0.0> : tensor<16x24x3x3xf32>
  %sums = linalg.conv_2d_nchw_fchw ins(%image, %filter : tensor<16x8x7x7xbf16>, tensor<24x8x5x5xbf16>)
      outs(%zeros : tensor<16x24x3x3xf32>) -> tensor<16x24x3x3xf32>
  return %sums : tensor<16x24x3x3xf32>
}

// The copies of the image and of both filters are one launch.
// CALL:
func.func @two_layers(%x: tensor<1x8x9x9xf32>, %w1: tensor<16x8x3x3xf32>, %w2: tensor<8x16x3x3xf32>) -> tensor<1x8x5x5xf32> {
  %z1 = arith.constant dense<0.0> : tensor<1x16x7x7xf32>
  %h = linalg.conv_2d_nchw_fchw ins(%x, %w1 : tensor<1x8x9x9xf32>, tensor<16x8x3x3xf32>) outs(%z1 : tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32>
  %z2 = arith.constant dense<0.0> : tensor<1x8x5x5xf32>
  %y = linalg.conv_2d_nchw_fchw ins(%h, %w2 : tensor<1x16x7x7xf32>, tensor<8x16x3x3xf32>) outs(%z2 : tensor<1x8x5x5xf32>) -> tensor<1x8x5x5xf32>
  return %y : tensor<1x8x5x5xf32>
}

func.func @transposed_groups(%x: tensor<2x6x4x5xf32>, %w: tensor<2x4x3x4x3xf32>, %start: tensor<2x2x4x8x13xf32>) -> tensor<2x2x4x8x13xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2x6x11x15xf32>
  %apart = tensor.insert_slice %x into %zeros[0, 0, 2, 1] [2, 6, 4, 5] [1, 1, 2, 3] : tensor<2x6x4x5xf32> into tensor<2x6x11x15xf32>
  %groups = tensor.expand_shape %apart [[0], [1, 2], [3], [4]] output_shape [2, 2, 3, 11, 15] : tensor<2x6x11x15xf32> into tensor<2x2x3x11x15xf32>
  %y = linalg.conv_2d_ngchw_gfchw ins(%groups, %w : tensor<2x2x3x11x15xf32>, tensor<2x4x3x4x3xf32>) outs(%start : tensor<2x2x4x8x13xf32>) -> tensor<2x2x4x8x13xf32>
  return %y : tensor<2x2x4x8x13xf32>
}

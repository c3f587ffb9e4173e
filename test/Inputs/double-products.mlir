// Products in f64 whose sides are no multiples of a tile.

func.func @plain(%a: tensor<270x200xf64>, %b: tensor<200x150xf64>, %c: tensor<270x150xf64>) -> tensor<270x150xf64> {
  %y = linalg.matmul ins(%a, %b : tensor<270x200xf64>, tensor<200x150xf64>) outs(%c : tensor<270x150xf64>) -> tensor<270x150xf64>
  return %y : tensor<270x150xf64>
}

func.func @batches(%a: tensor<3x37x1031xf64>, %b: tensor<3x1031x45xf64>, %c: tensor<3x37x45xf64>) -> tensor<3x37x45xf64> {
  %y = linalg.batch_matmul ins(%a, %b : tensor<3x37x1031xf64>, tensor<3x1031x45xf64>) outs(%c : tensor<3x37x45xf64>) -> tensor<3x37x45xf64>
  %z = math.tanh %y : tensor<3x37x45xf64>
  return %z : tensor<3x37x45xf64>
}

func.func @convolution(%x: tensor<2x12x11x6xf64>, %w: tensor<3x3x6x20xf64>, %c: tensor<2x10x9x20xf64>) -> tensor<2x10x9x20xf64> {
  %y = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x12x11x6xf64>, tensor<3x3x6x20xf64>) outs(%c : tensor<2x10x9x20xf64>) -> tensor<2x10x9x20xf64>
  return %y : tensor<2x10x9x20xf64>
}

func.func @any_size(%a: tensor<?x64xf64>, %b: tensor<64x?xf64>, %c: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %y = linalg.matmul ins(%a, %b : tensor<?x64xf64>, tensor<64x?xf64>) outs(%c : tensor<?x?xf64>) -> tensor<?x?xf64>
  return %y : tensor<?x?xf64>
}

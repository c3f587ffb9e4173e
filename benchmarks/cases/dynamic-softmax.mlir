// A softmax in f32 over 4096 rows of any length.

func.func @forward(%x: tensor<4096x?xbf16>) -> tensor<4096x?xbf16> {
  %wide = arith.extf %x : tensor<4096x?xbf16> to tensor<4096x?xf32>
  %p = linalg.softmax dimension(1) ins(%wide : tensor<4096x?xf32>) outs(%wide : tensor<4096x?xf32>) -> tensor<4096x?xf32>
  %y = arith.truncf %p : tensor<4096x?xf32> to tensor<4096x?xbf16>
  return %y : tensor<4096x?xbf16>
}

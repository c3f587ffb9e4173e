module {
  func.func @forward(%arg0: tensor<50257x1024xf32>, %arg1: tensor<65536x1024xf32>, %arg2: tensor<65536xi64>) -> tensor<50257x1024xf32> {
    %expanded = tensor.expand_shape %arg2 [[0, 1]] output_shape [65536, 1] : tensor<65536xi64> into tensor<65536x1xi64>
    %expanded_0 = tensor.expand_shape %arg1 [[0], [1, 2]] output_shape [65536, 1, 1024] : tensor<65536x1024xf32> into tensor<65536x1x1024xf32>
    %0 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%expanded_0, %expanded : tensor<65536x1x1024xf32>, tensor<65536x1xi64>) outs(%arg0 : tensor<50257x1024xf32>) {
    ^bb0(%arg3: f32, %arg4: f32):
      %1 = arith.addf %arg4, %arg3 : f32
      tm_tensor.yield %1 : f32
    } -> tensor<50257x1024xf32>
    return %0 : tensor<50257x1024xf32>
  }
}

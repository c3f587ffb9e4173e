module {
  func.func @forward(%arg0: tensor<67108864xf32>) -> tensor<67108864xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<67108864xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<67108864xf32>) -> tensor<67108864xf32>
    %2 = tensor.empty() : tensor<f32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<f32>) -> tensor<f32>
    %4:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%arg0 : tensor<67108864xf32>) outs(%1, %3 : tensor<67108864xf32>, tensor<f32>) {
    ^bb0(%arg1: f32, %arg2: f32):
      %5 = arith.addf %arg1, %arg2 : f32
      tm_tensor.yield %5 : f32
    } -> tensor<67108864xf32>, tensor<f32>
    return %4#0 : tensor<67108864xf32>
  }
}

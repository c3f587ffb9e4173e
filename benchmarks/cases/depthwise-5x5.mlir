#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @forward(%arg0: tensor<32x28x28x240xbf16>, %arg1: tensor<240x1x5x5xbf16>) -> tensor<32x28x28x240xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %0 = tensor.empty() : tensor<32x240x28x28xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<32x28x28x240xbf16>) outs(%0 : tensor<32x240x28x28xbf16>) permutation = [0, 3, 1, 2] 
    %padded = tensor.pad %transposed low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : bf16
    } : tensor<32x240x28x28xbf16> to tensor<32x240x32x32xbf16>
    %1 = tensor.empty() : tensor<32x240x28x28xf32>
    %2 = linalg.fill ins(%cst_0 : f32) outs(%1 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %collapsed = tensor.collapse_shape %arg1 [[0, 1], [2], [3]] : tensor<240x1x5x5xbf16> into tensor<240x5x5xbf16>
    %3 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %collapsed : tensor<32x240x32x32xbf16>, tensor<240x5x5xbf16>) outs(%2 : tensor<32x240x28x28xf32>) -> tensor<32x240x28x28xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%3 : tensor<32x240x28x28xf32>) outs(%0 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %10 = arith.truncf %in : f32 to bf16
      linalg.yield %10 : bf16
    } -> tensor<32x240x28x28xbf16>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4 : tensor<32x240x28x28xbf16>) outs(%1 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %10 = arith.extf %in : bf16 to f32
      linalg.yield %10 : f32
    } -> tensor<32x240x28x28xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<32x240x28x28xf32>) outs(%1 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %10 = arith.negf %in : f32
      %11 = math.exp %10 : f32
      %12 = arith.addf %11, %cst_1 : f32
      %13 = arith.divf %cst_1, %12 : f32
      linalg.yield %13 : f32
    } -> tensor<32x240x28x28xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5, %6 : tensor<32x240x28x28xf32>, tensor<32x240x28x28xf32>) outs(%1 : tensor<32x240x28x28xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.mulf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<32x240x28x28xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7 : tensor<32x240x28x28xf32>) outs(%0 : tensor<32x240x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %10 = arith.truncf %in : f32 to bf16
      linalg.yield %10 : bf16
    } -> tensor<32x240x28x28xbf16>
    %9 = tensor.empty() : tensor<32x28x28x240xbf16>
    %transposed_2 = linalg.transpose ins(%8 : tensor<32x240x28x28xbf16>) outs(%9 : tensor<32x28x28x240xbf16>) permutation = [0, 2, 3, 1] 
    return %transposed_2 : tensor<32x28x28x240xbf16>
  }
}

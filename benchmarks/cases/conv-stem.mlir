#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
module {
  func.func @forward(%arg0: tensor<64x224x224x3xbf16>, %arg1: tensor<64x7x7x3xbf16>, %arg2: tensor<64xbf16>, %arg3: tensor<64xbf16>, %arg4: tensor<64xbf16>, %arg5: tensor<64xbf16>) -> tensor<64x56x56x64xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant 0xFF80 : bf16
    %cst_3 = arith.constant 1.000000e-05 : f64
    %0 = tensor.empty() : tensor<64x3x224x224xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<64x224x224x3xbf16>) outs(%0 : tensor<64x3x224x224xbf16>) permutation = [0, 3, 1, 2] 
    %1 = tensor.empty() : tensor<64x3x7x7xbf16>
    %transposed_4 = linalg.transpose ins(%arg1 : tensor<64x7x7x3xbf16>) outs(%1 : tensor<64x3x7x7xbf16>) permutation = [0, 3, 1, 2] 
    %padded = tensor.pad %transposed low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg6: index, %arg7: index, %arg8: index, %arg9: index):
      tensor.yield %cst : bf16
    } : tensor<64x3x224x224xbf16> to tensor<64x3x230x230xbf16>
    %2 = tensor.empty() : tensor<64x64x112x112xf32>
    %3 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<64x64x112x112xf32>) -> tensor<64x64x112x112xf32>
    %4 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %transposed_4 : tensor<64x3x230x230xbf16>, tensor<64x3x7x7xbf16>) outs(%3 : tensor<64x64x112x112xf32>) -> tensor<64x64x112x112xf32>
    %5 = tensor.empty() : tensor<64x64x112x112xbf16>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4 : tensor<64x64x112x112xf32>) outs(%5 : tensor<64x64x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %24 = arith.truncf %in : f32 to bf16
      linalg.yield %24 : bf16
    } -> tensor<64x64x112x112xbf16>
    %7 = tensor.empty() : tensor<64xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg2 : tensor<64xbf16>) outs(%7 : tensor<64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %24 = arith.extf %in : bf16 to f32
      linalg.yield %24 : f32
    } -> tensor<64xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg3 : tensor<64xbf16>) outs(%7 : tensor<64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %24 = arith.extf %in : bf16 to f32
      linalg.yield %24 : f32
    } -> tensor<64xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%9 : tensor<64xf32>) outs(%7 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %24 = arith.truncf %cst_3 : f64 to f32
      %25 = arith.addf %in, %24 : f32
      linalg.yield %25 : f32
    } -> tensor<64xf32>
    %11 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%10 : tensor<64xf32>) outs(%7 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %24 = math.sqrt %in : f32
      linalg.yield %24 : f32
    } -> tensor<64xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%11 : tensor<64xf32>) outs(%7 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %24 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %24, "unimplemented: tensor with zero element"
      %25 = arith.divf %cst_1, %in : f32
      linalg.yield %25 : f32
    } -> tensor<64xf32>
    %expanded = tensor.expand_shape %8 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_5 = tensor.expand_shape %12 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded : tensor<64x64x112x112xbf16>, tensor<64x1x1xf32>) outs(%2 : tensor<64x64x112x112xf32>) {
    ^bb0(%in: bf16, %in_10: f32, %out: f32):
      %24 = arith.extf %in : bf16 to f32
      %25 = arith.subf %24, %in_10 : f32
      linalg.yield %25 : f32
    } -> tensor<64x64x112x112xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13, %expanded_5 : tensor<64x64x112x112xf32>, tensor<64x1x1xf32>) outs(%2 : tensor<64x64x112x112xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %24 = arith.mulf %in, %in_10 : f32
      linalg.yield %24 : f32
    } -> tensor<64x64x112x112xf32>
    %expanded_6 = tensor.expand_shape %arg4 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xbf16> into tensor<64x1x1xbf16>
    %15 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%14, %expanded_6 : tensor<64x64x112x112xf32>, tensor<64x1x1xbf16>) outs(%2 : tensor<64x64x112x112xf32>) {
    ^bb0(%in: f32, %in_10: bf16, %out: f32):
      %24 = arith.extf %in_10 : bf16 to f32
      %25 = arith.mulf %in, %24 : f32
      linalg.yield %25 : f32
    } -> tensor<64x64x112x112xf32>
    %expanded_7 = tensor.expand_shape %arg5 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xbf16> into tensor<64x1x1xbf16>
    %16 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15, %expanded_7 : tensor<64x64x112x112xf32>, tensor<64x1x1xbf16>) outs(%2 : tensor<64x64x112x112xf32>) {
    ^bb0(%in: f32, %in_10: bf16, %out: f32):
      %24 = arith.extf %in_10 : bf16 to f32
      %25 = arith.addf %in, %24 : f32
      linalg.yield %25 : f32
    } -> tensor<64x64x112x112xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16 : tensor<64x64x112x112xf32>) outs(%5 : tensor<64x64x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %24 = arith.truncf %in : f32 to bf16
      linalg.yield %24 : bf16
    } -> tensor<64x64x112x112xbf16>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17 : tensor<64x64x112x112xbf16>) outs(%5 : tensor<64x64x112x112xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %24 = arith.cmpf ugt, %in, %cst : bf16
      %25 = arith.select %24, %in, %cst : bf16
      linalg.yield %25 : bf16
    } -> tensor<64x64x112x112xbf16>
    %padded_8 = tensor.pad %18 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg6: index, %arg7: index, %arg8: index, %arg9: index):
      tensor.yield %cst_2 : bf16
    } : tensor<64x64x112x112xbf16> to tensor<64x64x114x114xbf16>
    %19 = tensor.empty() : tensor<64x64x56x56xbf16>
    %20 = linalg.fill ins(%cst_2 : bf16) outs(%19 : tensor<64x64x56x56xbf16>) -> tensor<64x64x56x56xbf16>
    %21 = tensor.empty() : tensor<3x3xbf16>
    %22 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_8, %21 : tensor<64x64x114x114xbf16>, tensor<3x3xbf16>) outs(%20 : tensor<64x64x56x56xbf16>) -> tensor<64x64x56x56xbf16>
    %23 = tensor.empty() : tensor<64x56x56x64xbf16>
    %transposed_9 = linalg.transpose ins(%22 : tensor<64x64x56x56xbf16>) outs(%23 : tensor<64x56x56x64xbf16>) permutation = [0, 2, 3, 1] 
    return %transposed_9 : tensor<64x56x56x64xbf16>
  }
}

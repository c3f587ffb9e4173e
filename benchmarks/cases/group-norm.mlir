#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
module {
  func.func @forward(%arg0: tensor<16x320x64x64xbf16>, %arg1: tensor<320xbf16>, %arg2: tensor<320xbf16>) -> tensor<16x320x64x64xbf16> {
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant 1.000000e-05 : f64
    %cst_3 = arith.constant 4.096000e+04 : f64
    %cst_4 = arith.constant 4.096000e+04 : f32
    %0 = tensor.empty() : tensor<16x320x64x64xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<16x320x64x64xbf16>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %30 = arith.extf %in : bf16 to f32
      linalg.yield %30 : f32
    } -> tensor<16x320x64x64xf32>
    %collapsed = tensor.collapse_shape %1 [[0], [1, 2, 3]] : tensor<16x320x64x64xf32> into tensor<16x1310720xf32>
    %expanded = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [16, 32, 40960] : tensor<16x1310720xf32> into tensor<16x32x40960xf32>
    %2 = tensor.empty() : tensor<16x32x40960xf64>
    %3 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<16x32x40960xf32>) outs(%2 : tensor<16x32x40960xf64>) {
    ^bb0(%in: f32, %out: f64):
      %30 = arith.extf %in : f32 to f64
      linalg.yield %30 : f64
    } -> tensor<16x32x40960xf64>
    %4 = tensor.empty() : tensor<16x32x1xf64>
    %5 = linalg.fill ins(%cst : f64) outs(%4 : tensor<16x32x1xf64>) -> tensor<16x32x1xf64>
    %6 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%3 : tensor<16x32x40960xf64>) outs(%5 : tensor<16x32x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %30 = arith.addf %in, %out : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x1xf64>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<16x32x1xf64>) outs(%4 : tensor<16x32x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %30 = arith.divf %in, %cst_3 : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x1xf64>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%3, %7 : tensor<16x32x40960xf64>, tensor<16x32x1xf64>) outs(%2 : tensor<16x32x40960xf64>) {
    ^bb0(%in: f64, %in_9: f64, %out: f64):
      %30 = arith.subf %in, %in_9 : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x40960xf64>
    %9 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %8 : tensor<16x32x40960xf64>, tensor<16x32x40960xf64>) outs(%2 : tensor<16x32x40960xf64>) {
    ^bb0(%in: f64, %in_9: f64, %out: f64):
      %30 = arith.mulf %in, %in_9 : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x40960xf64>
    %10 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%9 : tensor<16x32x40960xf64>) outs(%5 : tensor<16x32x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %30 = arith.addf %in, %out : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x1xf64>
    %11 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<16x32x1xf64>) outs(%4 : tensor<16x32x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %30 = arith.divf %in, %cst_3 : f64
      linalg.yield %30 : f64
    } -> tensor<16x32x1xf64>
    %12 = tensor.empty() : tensor<16x32x1xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%11 : tensor<16x32x1xf64>) outs(%12 : tensor<16x32x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %30 = arith.truncf %in : f64 to f32
      linalg.yield %30 : f32
    } -> tensor<16x32x1xf32>
    %14 = linalg.fill ins(%cst_0 : f32) outs(%12 : tensor<16x32x1xf32>) -> tensor<16x32x1xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%expanded : tensor<16x32x40960xf32>) outs(%14 : tensor<16x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = arith.addf %in, %out : f32
      linalg.yield %30 : f32
    } -> tensor<16x32x1xf32>
    %16 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15 : tensor<16x32x1xf32>) outs(%12 : tensor<16x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = arith.divf %in, %cst_4 : f32
      linalg.yield %30 : f32
    } -> tensor<16x32x1xf32>
    %17 = tensor.empty() : tensor<16x32x40960xf32>
    %18 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded, %16 : tensor<16x32x40960xf32>, tensor<16x32x1xf32>) outs(%17 : tensor<16x32x40960xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %30 = arith.subf %in, %in_9 : f32
      linalg.yield %30 : f32
    } -> tensor<16x32x40960xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13 : tensor<16x32x1xf32>) outs(%12 : tensor<16x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = arith.truncf %cst_2 : f64 to f32
      %31 = arith.addf %in, %30 : f32
      linalg.yield %31 : f32
    } -> tensor<16x32x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<16x32x1xf32>) outs(%12 : tensor<16x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = math.rsqrt %in : f32
      linalg.yield %30 : f32
    } -> tensor<16x32x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%18, %20 : tensor<16x32x40960xf32>, tensor<16x32x1xf32>) outs(%17 : tensor<16x32x40960xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %30 = arith.mulf %in, %in_9 : f32
      linalg.yield %30 : f32
    } -> tensor<16x32x40960xf32>
    %collapsed_5 = tensor.collapse_shape %21 [[0], [1, 2]] : tensor<16x32x40960xf32> into tensor<16x1310720xf32>
    %expanded_6 = tensor.expand_shape %collapsed_5 [[0], [1, 2, 3]] output_shape [16, 320, 64, 64] : tensor<16x1310720xf32> into tensor<16x320x64x64xf32>
    %expanded_7 = tensor.expand_shape %arg1 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xbf16> into tensor<320x1x1xbf16>
    %22 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_6, %expanded_7 : tensor<16x320x64x64xf32>, tensor<320x1x1xbf16>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: f32, %in_9: bf16, %out: f32):
      %30 = arith.extf %in_9 : bf16 to f32
      %31 = arith.mulf %in, %30 : f32
      linalg.yield %31 : f32
    } -> tensor<16x320x64x64xf32>
    %expanded_8 = tensor.expand_shape %arg2 [[0, 1, 2]] output_shape [320, 1, 1] : tensor<320xbf16> into tensor<320x1x1xbf16>
    %23 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22, %expanded_8 : tensor<16x320x64x64xf32>, tensor<320x1x1xbf16>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: f32, %in_9: bf16, %out: f32):
      %30 = arith.extf %in_9 : bf16 to f32
      %31 = arith.addf %in, %30 : f32
      linalg.yield %31 : f32
    } -> tensor<16x320x64x64xf32>
    %24 = tensor.empty() : tensor<16x320x64x64xbf16>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23 : tensor<16x320x64x64xf32>) outs(%24 : tensor<16x320x64x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %30 = arith.truncf %in : f32 to bf16
      linalg.yield %30 : bf16
    } -> tensor<16x320x64x64xbf16>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25 : tensor<16x320x64x64xbf16>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %30 = arith.extf %in : bf16 to f32
      linalg.yield %30 : f32
    } -> tensor<16x320x64x64xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26 : tensor<16x320x64x64xf32>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = arith.negf %in : f32
      %31 = math.exp %30 : f32
      %32 = arith.addf %31, %cst_1 : f32
      %33 = arith.divf %cst_1, %32 : f32
      linalg.yield %33 : f32
    } -> tensor<16x320x64x64xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %27 : tensor<16x320x64x64xf32>, tensor<16x320x64x64xf32>) outs(%0 : tensor<16x320x64x64xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %30 = arith.mulf %in, %in_9 : f32
      linalg.yield %30 : f32
    } -> tensor<16x320x64x64xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28 : tensor<16x320x64x64xf32>) outs(%24 : tensor<16x320x64x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %30 = arith.truncf %in : f32 to bf16
      linalg.yield %30 : bf16
    } -> tensor<16x320x64x64xbf16>
    return %29 : tensor<16x320x64x64xbf16>
  }
}

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d3)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, 0, d3)>
module {
  func.func @forward(%arg0: tensor<8x1024x32x128xbf16>, %arg1: tensor<128xbf16>, %arg2: tensor<1024x1x128xbf16>, %arg3: tensor<1024x1x128xbf16>) -> tensor<8x1024x32x128xbf16> {
    %c2_i64 = arith.constant 2 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 9.9999999999999995E-7 : f64
    %cst_1 = arith.constant 1.280000e+02 : f32
    %0 = tensor.empty() : tensor<8x1024x32x128xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<8x1024x32x128xbf16>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %18 = arith.extf %in : bf16 to f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x128xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<8x1024x32x128xf32>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x128xf32>
    %3 = tensor.empty() : tensor<8x1024x32x1xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<8x1024x32x1xf32>) -> tensor<8x1024x32x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%2 : tensor<8x1024x32x128xf32>) outs(%4 : tensor<8x1024x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.addf %in, %out : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<8x1024x32x1xf32>) outs(%3 : tensor<8x1024x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.divf %in, %cst_1 : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6 : tensor<8x1024x32x1xf32>) outs(%3 : tensor<8x1024x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.truncf %cst_0 : f64 to f32
      %19 = arith.addf %in, %18 : f32
      linalg.yield %19 : f32
    } -> tensor<8x1024x32x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7 : tensor<8x1024x32x1xf32>) outs(%3 : tensor<8x1024x32x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = math.rsqrt %in : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %8 : tensor<8x1024x32x128xf32>, tensor<8x1024x32x1xf32>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %18 = arith.mulf %in, %in_3 : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x128xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9, %arg1 : tensor<8x1024x32x128xf32>, tensor<128xbf16>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %in_3: bf16, %out: f32):
      %18 = arith.extf %in_3 : bf16 to f32
      %19 = arith.mulf %in, %18 : f32
      linalg.yield %19 : f32
    } -> tensor<8x1024x32x128xf32>
    %extracted_slice = tensor.extract_slice %10[0, 0, 0, 0] [8, 1024, 32, 64] [1, 1, 1, 1] : tensor<8x1024x32x128xf32> to tensor<8x1024x32x64xf32>
    %extracted_slice_2 = tensor.extract_slice %10[0, 0, 0, 64] [8, 1024, 32, 64] [1, 1, 1, 1] : tensor<8x1024x32x128xf32> to tensor<8x1024x32x64xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10, %arg2 : tensor<8x1024x32x128xf32>, tensor<1024x1x128xbf16>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %in_3: bf16, %out: f32):
      %18 = arith.extf %in_3 : bf16 to f32
      %19 = arith.mulf %in, %18 : f32
      linalg.yield %19 : f32
    } -> tensor<8x1024x32x128xf32>
    %12 = tensor.empty() : tensor<8x1024x32x64xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice_2 : tensor<8x1024x32x64xf32>) outs(%12 : tensor<8x1024x32x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.negf %in : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x64xf32>
    %concat = tensor.concat dim(3) %13, %extracted_slice : (tensor<8x1024x32x64xf32>, tensor<8x1024x32x64xf32>) -> tensor<8x1024x32x128xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat, %arg3 : tensor<8x1024x32x128xf32>, tensor<1024x1x128xbf16>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %in_3: bf16, %out: f32):
      %18 = arith.extf %in_3 : bf16 to f32
      %19 = arith.mulf %in, %18 : f32
      linalg.yield %19 : f32
    } -> tensor<8x1024x32x128xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11, %14 : tensor<8x1024x32x128xf32>, tensor<8x1024x32x128xf32>) outs(%0 : tensor<8x1024x32x128xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %18 = arith.addf %in, %in_3 : f32
      linalg.yield %18 : f32
    } -> tensor<8x1024x32x128xf32>
    %16 = tensor.empty() : tensor<8x1024x32x128xbf16>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<8x1024x32x128xf32>) outs(%16 : tensor<8x1024x32x128xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %18 = arith.truncf %in : f32 to bf16
      linalg.yield %18 : bf16
    } -> tensor<8x1024x32x128xbf16>
    return %17 : tensor<8x1024x32x128xbf16>
  }
}

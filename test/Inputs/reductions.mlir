// Reductions and chains of them, as torch-mlir exports them.

#map0 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map3 = affine_map<(d0, d1) -> (d0, d1)>
#map4 = affine_map<(d0, d1) -> (d0)>
#map5 = affine_map<(d0, d1) -> (d0, 0)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map7 = affine_map<(d0, d1, d2) -> (d0, 0, d2)>
#map8 = affine_map<(d0, d1) -> (d1)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map12 = affine_map<(d0, d1, d2, d3) -> (0, d1, d2, d3)>
#map13 = affine_map<(d0) -> (d0)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, d3)>
#map15 = affine_map<(d0) -> ()>

func.func @softmax(%arg0: tensor<3x7x200xbf16>) -> tensor<3x7x200xbf16> {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant 0xFF800000 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<3x7x200xf32>
  %1 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<3x7x200xbf16>) outs(%0 : tensor<3x7x200xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %15 = arith.extf %in : bf16 to f32
    linalg.yield %15 : f32
  } -> tensor<3x7x200xf32>
  %2 = tensor.empty() : tensor<3x7xi64>
  %3 = linalg.fill ins(%c0_i64 : i64) outs(%2 : tensor<3x7xi64>) -> tensor<3x7xi64>
  %4 = tensor.empty() : tensor<3x7xf32>
  %5 = linalg.fill ins(%cst : f32) outs(%4 : tensor<3x7xf32>) -> tensor<3x7xf32>
  %6:2 = linalg.generic {indexing_maps = [#map0, #map1, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%1 : tensor<3x7x200xf32>) outs(%5, %3 : tensor<3x7xf32>, tensor<3x7xi64>) {
  ^bb0(%in: f32, %out: f32, %out_1: i64):
    %15 = linalg.index 2 : index
    %16 = arith.index_cast %15 : index to i64
    %17 = arith.maximumf %in, %out : f32
    %18 = arith.cmpf ogt, %in, %out : f32
    %19 = arith.select %18, %16, %out_1 : i64
    linalg.yield %17, %19 : f32, i64
  } -> (tensor<3x7xf32>, tensor<3x7xi64>)
  %expanded = tensor.expand_shape %6#0 [[0], [1, 2]] output_shape [3, 7, 1] : tensor<3x7xf32> into tensor<3x7x1xf32>
  %7 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %expanded : tensor<3x7x200xf32>, tensor<3x7x1xf32>) outs(%0 : tensor<3x7x200xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %15 = arith.subf %in, %in_1 : f32
    linalg.yield %15 : f32
  } -> tensor<3x7x200xf32>
  %8 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%7 : tensor<3x7x200xf32>) outs(%0 : tensor<3x7x200xf32>) {
  ^bb0(%in: f32, %out: f32):
    %15 = math.exp %in : f32
    linalg.yield %15 : f32
  } -> tensor<3x7x200xf32>
  %9 = tensor.empty() : tensor<3x7x1xf32>
  %10 = linalg.fill ins(%cst_0 : f32) outs(%9 : tensor<3x7x1xf32>) -> tensor<3x7x1xf32>
  %11 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%8 : tensor<3x7x200xf32>) outs(%10 : tensor<3x7x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %15 = arith.addf %in, %out : f32
    linalg.yield %15 : f32
  } -> tensor<3x7x1xf32>
  %12 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %11 : tensor<3x7x200xf32>, tensor<3x7x1xf32>) outs(%0 : tensor<3x7x200xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %15 = arith.divf %in, %in_1 : f32
    linalg.yield %15 : f32
  } -> tensor<3x7x200xf32>
  %13 = tensor.empty() : tensor<3x7x200xbf16>
  %14 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<3x7x200xf32>) outs(%13 : tensor<3x7x200xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %15 = arith.truncf %in : f32 to bf16
    linalg.yield %15 : bf16
  } -> tensor<3x7x200xbf16>
  return %14 : tensor<3x7x200xbf16>
}

// Too long for the registers of a few threads.
func.func @long_softmax(%arg0: tensor<3x4099xf32>) -> tensor<3x4099xf32> {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant 0xFF800000 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<3xi64>
  %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<3xi64>) -> tensor<3xi64>
  %2 = tensor.empty() : tensor<3xf32>
  %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<3xf32>) -> tensor<3xf32>
  %4:2 = linalg.generic {indexing_maps = [#map3, #map4, #map4], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<3x4099xf32>) outs(%3, %1 : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%in: f32, %out: f32, %out_1: i64):
    %12 = linalg.index 1 : index
    %13 = arith.index_cast %12 : index to i64
    %14 = arith.maximumf %in, %out : f32
    %15 = arith.cmpf ogt, %in, %out : f32
    %16 = arith.select %15, %13, %out_1 : i64
    linalg.yield %14, %16 : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  %expanded = tensor.expand_shape %4#0 [[0, 1]] output_shape [3, 1] : tensor<3xf32> into tensor<3x1xf32>
  %5 = tensor.empty() : tensor<3x4099xf32>
  %6 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0, %expanded : tensor<3x4099xf32>, tensor<3x1xf32>) outs(%5 : tensor<3x4099xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %12 = arith.subf %in, %in_1 : f32
    linalg.yield %12 : f32
  } -> tensor<3x4099xf32>
  %7 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<3x4099xf32>) outs(%5 : tensor<3x4099xf32>) {
  ^bb0(%in: f32, %out: f32):
    %12 = math.exp %in : f32
    linalg.yield %12 : f32
  } -> tensor<3x4099xf32>
  %8 = tensor.empty() : tensor<3x1xf32>
  %9 = linalg.fill ins(%cst_0 : f32) outs(%8 : tensor<3x1xf32>) -> tensor<3x1xf32>
  %10 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%7 : tensor<3x4099xf32>) outs(%9 : tensor<3x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %12 = arith.addf %in, %out : f32
    linalg.yield %12 : f32
  } -> tensor<3x1xf32>
  %11 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%7, %10 : tensor<3x4099xf32>, tensor<3x1xf32>) outs(%5 : tensor<3x4099xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %12 = arith.divf %in, %in_1 : f32
    linalg.yield %12 : f32
  } -> tensor<3x4099xf32>
  return %11 : tensor<3x4099xf32>
}

func.func @log_softmax_of_columns(%arg0: tensor<2x70x12xf32>) -> tensor<2x70x12xf32> {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant 0xFF800000 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<2x12xi64>
  %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<2x12xi64>) -> tensor<2x12xi64>
  %2 = tensor.empty() : tensor<2x12xf32>
  %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<2x12xf32>) -> tensor<2x12xf32>
  %4:2 = linalg.generic {indexing_maps = [#map0, #map6, #map6], iterator_types = ["parallel", "reduction", "parallel"]} ins(%arg0 : tensor<2x70x12xf32>) outs(%3, %1 : tensor<2x12xf32>, tensor<2x12xi64>) {
  ^bb0(%in: f32, %out: f32, %out_1: i64):
    %13 = linalg.index 1 : index
    %14 = arith.index_cast %13 : index to i64
    %15 = arith.maximumf %in, %out : f32
    %16 = arith.cmpf ogt, %in, %out : f32
    %17 = arith.select %16, %14, %out_1 : i64
    linalg.yield %15, %17 : f32, i64
  } -> (tensor<2x12xf32>, tensor<2x12xi64>)
  %expanded = tensor.expand_shape %4#0 [[0, 1], [2]] output_shape [2, 1, 12] : tensor<2x12xf32> into tensor<2x1x12xf32>
  %5 = tensor.empty() : tensor<2x70x12xf32>
  %6 = linalg.generic {indexing_maps = [#map0, #map7, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %expanded : tensor<2x70x12xf32>, tensor<2x1x12xf32>) outs(%5 : tensor<2x70x12xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %13 = arith.subf %in, %in_1 : f32
    linalg.yield %13 : f32
  } -> tensor<2x70x12xf32>
  %7 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<2x70x12xf32>) outs(%5 : tensor<2x70x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %13 = math.exp %in : f32
    linalg.yield %13 : f32
  } -> tensor<2x70x12xf32>
  %8 = tensor.empty() : tensor<2x1x12xf32>
  %9 = linalg.fill ins(%cst_0 : f32) outs(%8 : tensor<2x1x12xf32>) -> tensor<2x1x12xf32>
  %10 = linalg.generic {indexing_maps = [#map0, #map7], iterator_types = ["parallel", "reduction", "parallel"]} ins(%7 : tensor<2x70x12xf32>) outs(%9 : tensor<2x1x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %13 = arith.addf %in, %out : f32
    linalg.yield %13 : f32
  } -> tensor<2x1x12xf32>
  %11 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<2x1x12xf32>) outs(%8 : tensor<2x1x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %13 = math.log %in : f32
    linalg.yield %13 : f32
  } -> tensor<2x1x12xf32>
  %12 = linalg.generic {indexing_maps = [#map0, #map7, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %11 : tensor<2x70x12xf32>, tensor<2x1x12xf32>) outs(%5 : tensor<2x70x12xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %13 = arith.subf %in, %in_1 : f32
    linalg.yield %13 : f32
  } -> tensor<2x70x12xf32>
  return %12 : tensor<2x70x12xf32>
}

func.func @layer_norm(%arg0: tensor<37x96xf16>, %arg1: tensor<37x96xf16>, %arg2: tensor<96xf16>, %arg3: tensor<96xf16>) -> tensor<37x96xf16> {
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 0.000000e+00 : f32
  %cst_1 = arith.constant 1.000000e-05 : f64
  %cst_2 = arith.constant 9.600000e+01 : f64
  %cst_3 = arith.constant 9.600000e+01 : f32
  %0 = tensor.empty() : tensor<37x96xf16>
  %1 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<37x96xf16>, tensor<37x96xf16>) outs(%0 : tensor<37x96xf16>) {
  ^bb0(%in: f16, %in_4: f16, %out: f16):
    %26 = arith.addf %in, %in_4 : f16
    linalg.yield %26 : f16
  } -> tensor<37x96xf16>
  %2 = tensor.empty() : tensor<37x96xf32>
  %3 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<37x96xf16>) outs(%2 : tensor<37x96xf32>) {
  ^bb0(%in: f16, %out: f32):
    %26 = arith.extf %in : f16 to f32
    linalg.yield %26 : f32
  } -> tensor<37x96xf32>
  %4 = tensor.empty() : tensor<37x96xf64>
  %5 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<37x96xf32>) outs(%4 : tensor<37x96xf64>) {
  ^bb0(%in: f32, %out: f64):
    %26 = arith.extf %in : f32 to f64
    linalg.yield %26 : f64
  } -> tensor<37x96xf64>
  %6 = tensor.empty() : tensor<37x1xf64>
  %7 = linalg.fill ins(%cst : f64) outs(%6 : tensor<37x1xf64>) -> tensor<37x1xf64>
  %8 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%5 : tensor<37x96xf64>) outs(%7 : tensor<37x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %26 = arith.addf %in, %out : f64
    linalg.yield %26 : f64
  } -> tensor<37x1xf64>
  %9 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<37x1xf64>) outs(%6 : tensor<37x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %26 = arith.divf %in, %cst_2 : f64
    linalg.yield %26 : f64
  } -> tensor<37x1xf64>
  %10 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%5, %9 : tensor<37x96xf64>, tensor<37x1xf64>) outs(%4 : tensor<37x96xf64>) {
  ^bb0(%in: f64, %in_4: f64, %out: f64):
    %26 = arith.subf %in, %in_4 : f64
    linalg.yield %26 : f64
  } -> tensor<37x96xf64>
  %11 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%10, %10 : tensor<37x96xf64>, tensor<37x96xf64>) outs(%4 : tensor<37x96xf64>) {
  ^bb0(%in: f64, %in_4: f64, %out: f64):
    %26 = arith.mulf %in, %in_4 : f64
    linalg.yield %26 : f64
  } -> tensor<37x96xf64>
  %12 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%11 : tensor<37x96xf64>) outs(%7 : tensor<37x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %26 = arith.addf %in, %out : f64
    linalg.yield %26 : f64
  } -> tensor<37x1xf64>
  %13 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%12 : tensor<37x1xf64>) outs(%6 : tensor<37x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %26 = arith.divf %in, %cst_2 : f64
    linalg.yield %26 : f64
  } -> tensor<37x1xf64>
  %14 = tensor.empty() : tensor<37x1xf32>
  %15 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%13 : tensor<37x1xf64>) outs(%14 : tensor<37x1xf32>) {
  ^bb0(%in: f64, %out: f32):
    %26 = arith.truncf %in : f64 to f32
    linalg.yield %26 : f32
  } -> tensor<37x1xf32>
  %16 = linalg.fill ins(%cst_0 : f32) outs(%14 : tensor<37x1xf32>) -> tensor<37x1xf32>
  %17 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%3 : tensor<37x96xf32>) outs(%16 : tensor<37x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %26 = arith.addf %in, %out : f32
    linalg.yield %26 : f32
  } -> tensor<37x1xf32>
  %18 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%17 : tensor<37x1xf32>) outs(%14 : tensor<37x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %26 = arith.divf %in, %cst_3 : f32
    linalg.yield %26 : f32
  } -> tensor<37x1xf32>
  %19 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%15 : tensor<37x1xf32>) outs(%14 : tensor<37x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %26 = arith.truncf %cst_1 : f64 to f32
    %27 = arith.addf %in, %26 : f32
    linalg.yield %27 : f32
  } -> tensor<37x1xf32>
  %20 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%19 : tensor<37x1xf32>) outs(%14 : tensor<37x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %26 = math.rsqrt %in : f32
    linalg.yield %26 : f32
  } -> tensor<37x1xf32>
  %21 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%3, %18 : tensor<37x96xf32>, tensor<37x1xf32>) outs(%2 : tensor<37x96xf32>) {
  ^bb0(%in: f32, %in_4: f32, %out: f32):
    %26 = arith.subf %in, %in_4 : f32
    linalg.yield %26 : f32
  } -> tensor<37x96xf32>
  %22 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%21, %20 : tensor<37x96xf32>, tensor<37x1xf32>) outs(%2 : tensor<37x96xf32>) {
  ^bb0(%in: f32, %in_4: f32, %out: f32):
    %26 = arith.mulf %in, %in_4 : f32
    linalg.yield %26 : f32
  } -> tensor<37x96xf32>
  %23 = linalg.generic {indexing_maps = [#map3, #map8, #map3], iterator_types = ["parallel", "parallel"]} ins(%22, %arg2 : tensor<37x96xf32>, tensor<96xf16>) outs(%2 : tensor<37x96xf32>) {
  ^bb0(%in: f32, %in_4: f16, %out: f32):
    %26 = arith.extf %in_4 : f16 to f32
    %27 = arith.mulf %in, %26 : f32
    linalg.yield %27 : f32
  } -> tensor<37x96xf32>
  %24 = linalg.generic {indexing_maps = [#map3, #map8, #map3], iterator_types = ["parallel", "parallel"]} ins(%23, %arg3 : tensor<37x96xf32>, tensor<96xf16>) outs(%2 : tensor<37x96xf32>) {
  ^bb0(%in: f32, %in_4: f16, %out: f32):
    %26 = arith.extf %in_4 : f16 to f32
    %27 = arith.addf %in, %26 : f32
    linalg.yield %27 : f32
  } -> tensor<37x96xf32>
  %25 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%24 : tensor<37x96xf32>) outs(%0 : tensor<37x96xf16>) {
  ^bb0(%in: f32, %out: f16):
    %26 = arith.truncf %in : f32 to f16
    linalg.yield %26 : f16
  } -> tensor<37x96xf16>
  return %25 : tensor<37x96xf16>
}

func.func @rms_norm(%arg0: tensor<5x130xf32>, %arg1: tensor<130xf32>) -> tensor<5x130xf32> {
  %c2_i64 = arith.constant 2 : i64
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant 9.9999999999999995E-7 : f64
  %cst_1 = arith.constant 1.300000e+02 : f32
  %0 = tensor.empty() : tensor<5x130xf32>
  %1 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x130xf32>) outs(%0 : tensor<5x130xf32>) {
  ^bb0(%in: f32, %out: f32):
    %10 = math.fpowi %in, %c2_i64 : f32, i64
    linalg.yield %10 : f32
  } -> tensor<5x130xf32>
  %2 = tensor.empty() : tensor<5x1xf32>
  %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<5x1xf32>) -> tensor<5x1xf32>
  %4 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%1 : tensor<5x130xf32>) outs(%3 : tensor<5x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %10 = arith.addf %in, %out : f32
    linalg.yield %10 : f32
  } -> tensor<5x1xf32>
  %5 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<5x1xf32>) outs(%2 : tensor<5x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %10 = arith.divf %in, %cst_1 : f32
    linalg.yield %10 : f32
  } -> tensor<5x1xf32>
  %6 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<5x1xf32>) outs(%2 : tensor<5x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %10 = arith.truncf %cst_0 : f64 to f32
    %11 = arith.addf %in, %10 : f32
    linalg.yield %11 : f32
  } -> tensor<5x1xf32>
  %7 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<5x1xf32>) outs(%2 : tensor<5x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %10 = math.rsqrt %in : f32
    linalg.yield %10 : f32
  } -> tensor<5x1xf32>
  %8 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0, %7 : tensor<5x130xf32>, tensor<5x1xf32>) outs(%0 : tensor<5x130xf32>) {
  ^bb0(%in: f32, %in_2: f32, %out: f32):
    %10 = arith.mulf %in, %in_2 : f32
    linalg.yield %10 : f32
  } -> tensor<5x130xf32>
  %9 = linalg.generic {indexing_maps = [#map3, #map8, #map3], iterator_types = ["parallel", "parallel"]} ins(%8, %arg1 : tensor<5x130xf32>, tensor<130xf32>) outs(%0 : tensor<5x130xf32>) {
  ^bb0(%in: f32, %in_2: f32, %out: f32):
    %10 = arith.mulf %in, %in_2 : f32
    linalg.yield %10 : f32
  } -> tensor<5x130xf32>
  return %9 : tensor<5x130xf32>
}

// Rows that are not whole dimensions of the result.
func.func @group_norm(%arg0: tensor<3x6x5x4xf32>, %arg1: tensor<6xf32>, %arg2: tensor<6xf32>) -> tensor<3x6x5x4xf32> {
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c2_i64 = arith.constant 2 : i64
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 0.000000e+00 : f32
  %c0_i64 = arith.constant 0 : i64
  %cst_1 = arith.constant 1.000000e-05 : f64
  %cst_2 = arith.constant 6.000000e+01 : f64
  %cst_3 = arith.constant 6.000000e+01 : f32
  %cst_4 = arith.constant dense_resource<torch_tensor_3_6_torch.int64> : tensor<3x6xi64>
  %cst_5 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_1> : tensor<3x6xi64>
  %cst_6 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_2> : tensor<3x6xi64>
  %cst_7 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_3> : tensor<3x6xi64>
  %cst_8 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_4> : tensor<3x6xi64>
  %cst_9 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_5> : tensor<3x6xi64>
  %cst_10 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_6> : tensor<3x6xi64>
  %cst_11 = arith.constant dense_resource<torch_tensor_3_6_torch.int64_7> : tensor<3x6xi64>
  %collapsed = tensor.collapse_shape %arg0 [[0], [1], [2, 3]] : tensor<3x6x5x4xf32> into tensor<3x6x20xf32>
  %expanded = tensor.expand_shape %collapsed [[0], [1, 2], [3]] output_shape [3, 2, 3, 20] : tensor<3x6x20xf32> into tensor<3x2x3x20xf32>
  %0 = tensor.empty() : tensor<3x2x3x20xf64>
  %1 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<3x2x3x20xf32>) outs(%0 : tensor<3x2x3x20xf64>) {
  ^bb0(%in: f32, %out: f64):
    %28 = arith.extf %in : f32 to f64
    linalg.yield %28 : f64
  } -> tensor<3x2x3x20xf64>
  %2 = tensor.empty() : tensor<3x2x1x1xf64>
  %3 = linalg.fill ins(%cst : f64) outs(%2 : tensor<3x2x1x1xf64>) -> tensor<3x2x1x1xf64>
  %4 = linalg.generic {indexing_maps = [#map9, #map10], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%1 : tensor<3x2x3x20xf64>) outs(%3 : tensor<3x2x1x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %28 = arith.addf %in, %out : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x1x1xf64>
  %5 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4 : tensor<3x2x1x1xf64>) outs(%2 : tensor<3x2x1x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %28 = arith.divf %in, %cst_2 : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x1x1xf64>
  %6 = linalg.generic {indexing_maps = [#map9, #map10, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %5 : tensor<3x2x3x20xf64>, tensor<3x2x1x1xf64>) outs(%0 : tensor<3x2x3x20xf64>) {
  ^bb0(%in: f64, %in_16: f64, %out: f64):
    %28 = arith.subf %in, %in_16 : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x3x20xf64>
  %7 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %6 : tensor<3x2x3x20xf64>, tensor<3x2x3x20xf64>) outs(%0 : tensor<3x2x3x20xf64>) {
  ^bb0(%in: f64, %in_16: f64, %out: f64):
    %28 = arith.mulf %in, %in_16 : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x3x20xf64>
  %8 = linalg.generic {indexing_maps = [#map9, #map10], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%7 : tensor<3x2x3x20xf64>) outs(%3 : tensor<3x2x1x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %28 = arith.addf %in, %out : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x1x1xf64>
  %9 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8 : tensor<3x2x1x1xf64>) outs(%2 : tensor<3x2x1x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %28 = arith.divf %in, %cst_2 : f64
    linalg.yield %28 : f64
  } -> tensor<3x2x1x1xf64>
  %10 = tensor.empty() : tensor<3x2x1x1xf32>
  %11 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<3x2x1x1xf64>) outs(%10 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f64, %out: f32):
    %28 = arith.truncf %in : f64 to f32
    linalg.yield %28 : f32
  } -> tensor<3x2x1x1xf32>
  %12 = linalg.fill ins(%cst_0 : f32) outs(%10 : tensor<3x2x1x1xf32>) -> tensor<3x2x1x1xf32>
  %13 = linalg.generic {indexing_maps = [#map9, #map10], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%expanded : tensor<3x2x3x20xf32>) outs(%12 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %28 = arith.addf %in, %out : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x1x1xf32>
  %14 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13 : tensor<3x2x1x1xf32>) outs(%10 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %28 = arith.divf %in, %cst_3 : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x1x1xf32>
  %15 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<3x2x1x1xf32>) outs(%10 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %28 = arith.truncf %cst_1 : f64 to f32
    %29 = arith.addf %in, %28 : f32
    linalg.yield %29 : f32
  } -> tensor<3x2x1x1xf32>
  %16 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<3x2x1x1xf32>) outs(%10 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %28 = math.rsqrt %in : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x1x1xf32>
  %expanded_12 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 2, 3, 1] : tensor<6xf32> into tensor<1x2x3x1xf32>
  %17 = tensor.empty() : tensor<3x2x3x1xf32>
  %18 = linalg.generic {indexing_maps = [#map11, #map12, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %expanded_12 : tensor<3x2x1x1xf32>, tensor<1x2x3x1xf32>) outs(%17 : tensor<3x2x3x1xf32>) {
  ^bb0(%in: f32, %in_16: f32, %out: f32):
    %28 = arith.mulf %in, %in_16 : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x3x1xf32>
  %19 = linalg.generic {indexing_maps = [#map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%14 : tensor<3x2x1x1xf32>) outs(%10 : tensor<3x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %28 = arith.negf %in : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x1x1xf32>
  %20 = linalg.generic {indexing_maps = [#map11, #map9, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19, %18 : tensor<3x2x1x1xf32>, tensor<3x2x3x1xf32>) outs(%17 : tensor<3x2x3x1xf32>) {
  ^bb0(%in: f32, %in_16: f32, %out: f32):
    %28 = arith.mulf %in, %in_16 : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x3x1xf32>
  %expanded_13 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 2, 3, 1] : tensor<6xf32> into tensor<1x2x3x1xf32>
  %21 = linalg.generic {indexing_maps = [#map9, #map12, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20, %expanded_13 : tensor<3x2x3x1xf32>, tensor<1x2x3x1xf32>) outs(%17 : tensor<3x2x3x1xf32>) {
  ^bb0(%in: f32, %in_16: f32, %out: f32):
    %28 = arith.addf %in, %in_16 : f32
    linalg.yield %28 : f32
  } -> tensor<3x2x3x1xf32>
  %22 = tensor.empty() : tensor<3x6xf32>
  %23 = linalg.generic {indexing_maps = [#map3, #map3, #map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%cst_4, %cst_5, %cst_6, %cst_7 : tensor<3x6xi64>, tensor<3x6xi64>, tensor<3x6xi64>, tensor<3x6xi64>) outs(%22 : tensor<3x6xf32>) {
  ^bb0(%in: i64, %in_16: i64, %in_17: i64, %in_18: i64, %out: f32):
    %28 = arith.cmpi slt, %in, %c0_i64 : i64
    %29 = arith.addi %in, %c3_i64 : i64
    %30 = arith.select %28, %29, %in : i64
    %31 = arith.index_cast %30 : i64 to index
    %32 = arith.cmpi slt, %in_16, %c0_i64 : i64
    %33 = arith.addi %in_16, %c2_i64 : i64
    %34 = arith.select %32, %33, %in_16 : i64
    %35 = arith.index_cast %34 : i64 to index
    %36 = arith.cmpi slt, %in_17, %c0_i64 : i64
    %37 = arith.addi %in_17, %c3_i64 : i64
    %38 = arith.select %36, %37, %in_17 : i64
    %39 = arith.index_cast %38 : i64 to index
    %40 = arith.cmpi slt, %in_18, %c0_i64 : i64
    %41 = arith.addi %in_18, %c1_i64 : i64
    %42 = arith.select %40, %41, %in_18 : i64
    %43 = arith.index_cast %42 : i64 to index
    %extracted = tensor.extract %18[%31, %35, %39, %43] : tensor<3x2x3x1xf32>
    linalg.yield %extracted : f32
  } -> tensor<3x6xf32>
  %24 = linalg.generic {indexing_maps = [#map3, #map3, #map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%cst_8, %cst_9, %cst_10, %cst_11 : tensor<3x6xi64>, tensor<3x6xi64>, tensor<3x6xi64>, tensor<3x6xi64>) outs(%22 : tensor<3x6xf32>) {
  ^bb0(%in: i64, %in_16: i64, %in_17: i64, %in_18: i64, %out: f32):
    %28 = arith.cmpi slt, %in, %c0_i64 : i64
    %29 = arith.addi %in, %c3_i64 : i64
    %30 = arith.select %28, %29, %in : i64
    %31 = arith.index_cast %30 : i64 to index
    %32 = arith.cmpi slt, %in_16, %c0_i64 : i64
    %33 = arith.addi %in_16, %c2_i64 : i64
    %34 = arith.select %32, %33, %in_16 : i64
    %35 = arith.index_cast %34 : i64 to index
    %36 = arith.cmpi slt, %in_17, %c0_i64 : i64
    %37 = arith.addi %in_17, %c3_i64 : i64
    %38 = arith.select %36, %37, %in_17 : i64
    %39 = arith.index_cast %38 : i64 to index
    %40 = arith.cmpi slt, %in_18, %c0_i64 : i64
    %41 = arith.addi %in_18, %c1_i64 : i64
    %42 = arith.select %40, %41, %in_18 : i64
    %43 = arith.index_cast %42 : i64 to index
    %extracted = tensor.extract %21[%31, %35, %39, %43] : tensor<3x2x3x1xf32>
    linalg.yield %extracted : f32
  } -> tensor<3x6xf32>
  %expanded_14 = tensor.expand_shape %23 [[0], [1, 2, 3]] output_shape [3, 6, 1, 1] : tensor<3x6xf32> into tensor<3x6x1x1xf32>
  %expanded_15 = tensor.expand_shape %24 [[0], [1, 2, 3]] output_shape [3, 6, 1, 1] : tensor<3x6xf32> into tensor<3x6x1x1xf32>
  %25 = tensor.empty() : tensor<3x6x5x4xf32>
  %26 = linalg.generic {indexing_maps = [#map9, #map10, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %expanded_14 : tensor<3x6x5x4xf32>, tensor<3x6x1x1xf32>) outs(%25 : tensor<3x6x5x4xf32>) {
  ^bb0(%in: f32, %in_16: f32, %out: f32):
    %28 = arith.mulf %in, %in_16 : f32
    linalg.yield %28 : f32
  } -> tensor<3x6x5x4xf32>
  %27 = linalg.generic {indexing_maps = [#map9, #map10, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %expanded_15 : tensor<3x6x5x4xf32>, tensor<3x6x1x1xf32>) outs(%25 : tensor<3x6x5x4xf32>) {
  ^bb0(%in: f32, %in_16: f32, %out: f32):
    %28 = arith.addf %in, %in_16 : f32
    linalg.yield %28 : f32
  } -> tensor<3x6x5x4xf32>
  return %27 : tensor<3x6x5x4xf32>
}

func.func @variance(%arg0: tensor<9x75xf32>) -> tensor<9xf32> {
  %cst = arith.constant 0.000000e+00 : f64
  %cst_0 = arith.constant 7.400000e+01 : f64
  %cst_1 = arith.constant 7.500000e+01 : f64
  %0 = tensor.empty() : tensor<9x75xf64>
  %1 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<9x75xf32>) outs(%0 : tensor<9x75xf64>) {
  ^bb0(%in: f32, %out: f64):
    %14 = arith.extf %in : f32 to f64
    linalg.yield %14 : f64
  } -> tensor<9x75xf64>
  %2 = tensor.empty() : tensor<9x1xf64>
  %3 = linalg.fill ins(%cst : f64) outs(%2 : tensor<9x1xf64>) -> tensor<9x1xf64>
  %4 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%1 : tensor<9x75xf64>) outs(%3 : tensor<9x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %14 = arith.addf %in, %out : f64
    linalg.yield %14 : f64
  } -> tensor<9x1xf64>
  %5 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<9x1xf64>) outs(%2 : tensor<9x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %14 = arith.divf %in, %cst_1 : f64
    linalg.yield %14 : f64
  } -> tensor<9x1xf64>
  %6 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel"]} ins(%1, %5 : tensor<9x75xf64>, tensor<9x1xf64>) outs(%0 : tensor<9x75xf64>) {
  ^bb0(%in: f64, %in_2: f64, %out: f64):
    %14 = arith.subf %in, %in_2 : f64
    linalg.yield %14 : f64
  } -> tensor<9x75xf64>
  %7 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%6, %6 : tensor<9x75xf64>, tensor<9x75xf64>) outs(%0 : tensor<9x75xf64>) {
  ^bb0(%in: f64, %in_2: f64, %out: f64):
    %14 = arith.mulf %in, %in_2 : f64
    linalg.yield %14 : f64
  } -> tensor<9x75xf64>
  %8 = tensor.empty() : tensor<9xf64>
  %9 = linalg.fill ins(%cst : f64) outs(%8 : tensor<9xf64>) -> tensor<9xf64>
  %10 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "reduction"]} ins(%7 : tensor<9x75xf64>) outs(%9 : tensor<9xf64>) {
  ^bb0(%in: f64, %out: f64):
    %14 = arith.addf %in, %out : f64
    linalg.yield %14 : f64
  } -> tensor<9xf64>
  %11 = linalg.generic {indexing_maps = [#map13, #map13], iterator_types = ["parallel"]} ins(%10 : tensor<9xf64>) outs(%8 : tensor<9xf64>) {
  ^bb0(%in: f64, %out: f64):
    %14 = arith.divf %in, %cst_0 : f64
    linalg.yield %14 : f64
  } -> tensor<9xf64>
  %12 = tensor.empty() : tensor<9xf32>
  %13 = linalg.generic {indexing_maps = [#map13, #map13], iterator_types = ["parallel"]} ins(%11 : tensor<9xf64>) outs(%12 : tensor<9xf32>) {
  ^bb0(%in: f64, %out: f32):
    %14 = arith.truncf %in : f64 to f32
    linalg.yield %14 : f32
  } -> tensor<9xf32>
  return %13 : tensor<9xf32>
}

func.func @column_sum(%arg0: tensor<700x24xf32>) -> tensor<24xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<24xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<24xf32>) -> tensor<24xf32>
  %2 = linalg.generic {indexing_maps = [#map3, #map8], iterator_types = ["reduction", "parallel"]} ins(%arg0 : tensor<700x24xf32>) outs(%1 : tensor<24xf32>) {
  ^bb0(%in: f32, %out: f32):
    %3 = arith.addf %in, %out : f32
    linalg.yield %3 : f32
  } -> tensor<24xf32>
  return %2 : tensor<24xf32>
}

func.func @mean_of_pixels(%arg0: tensor<2x9x11x16xbf16>) -> tensor<2x16xbf16> {
  %cst = arith.constant 0.000000e+00 : bf16
  %cst_0 = arith.constant 9.900000e+01 : bf16
  %0 = tensor.empty() : tensor<2x16xbf16>
  %1 = linalg.fill ins(%cst : bf16) outs(%0 : tensor<2x16xbf16>) -> tensor<2x16xbf16>
  %2 = linalg.generic {indexing_maps = [#map9, #map14], iterator_types = ["parallel", "reduction", "reduction", "parallel"]} ins(%arg0 : tensor<2x9x11x16xbf16>) outs(%1 : tensor<2x16xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %4 = arith.addf %in, %out : bf16
    linalg.yield %4 : bf16
  } -> tensor<2x16xbf16>
  %3 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%2 : tensor<2x16xbf16>) outs(%0 : tensor<2x16xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %4 = arith.divf %in, %cst_0 : bf16
    linalg.yield %4 : bf16
  } -> tensor<2x16xbf16>
  return %3 : tensor<2x16xbf16>
}

func.func @total(%arg0: tensor<5003xi64>) -> tensor<i64> {
  %c0_i64 = arith.constant 0 : i64
  %0 = tensor.empty() : tensor<i64>
  %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<i64>) -> tensor<i64>
  %2 = linalg.generic {indexing_maps = [#map13, #map15], iterator_types = ["reduction"]} ins(%arg0 : tensor<5003xi64>) outs(%1 : tensor<i64>) {
  ^bb0(%in: i64, %out: i64):
    %3 = arith.addi %in, %out : i64
    linalg.yield %3 : i64
  } -> tensor<i64>
  return %2 : tensor<i64>
}

func.func @any_positive(%arg0: tensor<11x90xf32>) -> tensor<11xi1> {
  %false = arith.constant false
  %cst = arith.constant 2.500000e+00 : f64
  %0 = tensor.empty() : tensor<11x90xi1>
  %1 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<11x90xf32>) outs(%0 : tensor<11x90xi1>) {
  ^bb0(%in: f32, %out: i1):
    %5 = arith.extf %in : f32 to f64
    %6 = arith.cmpf ogt, %5, %cst : f64
    linalg.yield %6 : i1
  } -> tensor<11x90xi1>
  %2 = tensor.empty() : tensor<11xi1>
  %3 = linalg.fill ins(%false : i1) outs(%2 : tensor<11xi1>) -> tensor<11xi1>
  %4 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "reduction"]} ins(%1 : tensor<11x90xi1>) outs(%3 : tensor<11xi1>) {
  ^bb0(%in: i1, %out: i1):
    %5 = arith.ori %in, %out : i1
    linalg.yield %5 : i1
  } -> tensor<11xi1>
  return %4 : tensor<11xi1>
}

func.func @largest(%arg0: tensor<130x7xf16>) -> tensor<7xf16> {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant 0xFC00 : f16
  %0 = tensor.empty() : tensor<7xi64>
  %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<7xi64>) -> tensor<7xi64>
  %2 = tensor.empty() : tensor<7xf16>
  %3 = linalg.fill ins(%cst : f16) outs(%2 : tensor<7xf16>) -> tensor<7xf16>
  %4:2 = linalg.generic {indexing_maps = [#map3, #map8, #map8], iterator_types = ["reduction", "parallel"]} ins(%arg0 : tensor<130x7xf16>) outs(%3, %1 : tensor<7xf16>, tensor<7xi64>) {
  ^bb0(%in: f16, %out: f16, %out_0: i64):
    %5 = linalg.index 0 : index
    %6 = arith.index_cast %5 : index to i64
    %7 = arith.maximumf %in, %out : f16
    %8 = arith.cmpf ogt, %in, %out : f16
    %9 = arith.select %8, %6, %out_0 : i64
    linalg.yield %7, %9 : f16, i64
  } -> (tensor<7xf16>, tensor<7xi64>)
  return %4#0 : tensor<7xf16>
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_3_6_torch.int64: "0x08000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000010000000000000001000000000000000100000000000000020000000000000002000000000000000200000000000000020000000000000002000000000000000200000000000000",
      torch_tensor_3_6_torch.int64_1: "0x08000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000",
      torch_tensor_3_6_torch.int64_2: "0x08000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000",
      torch_tensor_3_6_torch.int64_3: "0x08000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_3_6_torch.int64_4: "0x08000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000010000000000000001000000000000000100000000000000020000000000000002000000000000000200000000000000020000000000000002000000000000000200000000000000",
      torch_tensor_3_6_torch.int64_5: "0x08000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000000000000000000000000000000000000000000000000000010000000000000001000000000000000100000000000000",
      torch_tensor_3_6_torch.int64_6: "0x08000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000000000000000000001000000000000000200000000000000",
      torch_tensor_3_6_torch.int64_7: "0x08000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
    }
  }
#-}

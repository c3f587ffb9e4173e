// Attention, as torch-mlir exports it.

#map0 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (0, d1)>
#map5 = affine_map<(d0, d1) -> (d0, 0)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
#map7 = affine_map<(d0, d1) -> ()>
#map8 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> ()>
#map11 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>

func.func @plain(%arg0: tensor<1x2x150x64xbf16>, %arg1: tensor<1x2x200x64xbf16>, %arg2: tensor<1x2x200x64xbf16>) -> tensor<1x2x150x64xbf16> {
  %cst = arith.constant 0.000000e+00 : f32
  %c0_i64 = arith.constant 0 : i64
  %cst_0 = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %cst_1 = arith.constant dense<0.000000e+00> : tensor<1x2x150x200xf32>
  %cst_2 = arith.constant 0xFFF0000000000000 : f64
  %cst_3 = arith.constant 0.35355339059327379 : f64
  %0 = tensor.empty() : tensor<1x2x150x64xf32>
  %1 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x2x150x64xbf16>) outs(%0 : tensor<1x2x150x64xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %34 = arith.extf %in : bf16 to f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x64xf32>
  %2 = tensor.empty() : tensor<1x2x200x64xf32>
  %3 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<1x2x200x64xbf16>) outs(%2 : tensor<1x2x200x64xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %34 = arith.extf %in : bf16 to f32
    linalg.yield %34 : f32
  } -> tensor<1x2x200x64xf32>
  %4 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg2 : tensor<1x2x200x64xbf16>) outs(%2 : tensor<1x2x200x64xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %34 = arith.extf %in : bf16 to f32
    linalg.yield %34 : f32
  } -> tensor<1x2x200x64xf32>
  %5 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<1x2x150x64xf32>) outs(%0 : tensor<1x2x150x64xf32>) {
  ^bb0(%in: f32, %out: f32):
    %34 = arith.truncf %cst_3 : f64 to f32
    %35 = arith.mulf %in, %34 : f32
    linalg.yield %35 : f32
  } -> tensor<1x2x150x64xf32>
  %6 = tensor.empty() : tensor<1x2x64x200xf32>
  %transposed = linalg.transpose ins(%3 : tensor<1x2x200x64xf32>) outs(%6 : tensor<1x2x64x200xf32>) permutation = [0, 1, 3, 2] 
  %7 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed : tensor<1x2x64x200xf32>) outs(%6 : tensor<1x2x64x200xf32>) {
  ^bb0(%in: f32, %out: f32):
    %34 = arith.truncf %cst_3 : f64 to f32
    %35 = arith.mulf %in, %34 : f32
    linalg.yield %35 : f32
  } -> tensor<1x2x64x200xf32>
  %collapsed = tensor.collapse_shape %5 [[0, 1], [2], [3]] : tensor<1x2x150x64xf32> into tensor<2x150x64xf32>
  %collapsed_4 = tensor.collapse_shape %7 [[0, 1], [2], [3]] : tensor<1x2x64x200xf32> into tensor<2x64x200xf32>
  %8 = tensor.empty() : tensor<2x150x200xf32>
  %9 = linalg.fill ins(%cst : f32) outs(%8 : tensor<2x150x200xf32>) -> tensor<2x150x200xf32>
  %10 = linalg.batch_matmul ins(%collapsed, %collapsed_4 : tensor<2x150x64xf32>, tensor<2x64x200xf32>) outs(%9 : tensor<2x150x200xf32>) -> tensor<2x150x200xf32>
  %expanded = tensor.expand_shape %10 [[0, 1], [2], [3]] output_shape [1, 2, 150, 200] : tensor<2x150x200xf32> into tensor<1x2x150x200xf32>
  %11 = tensor.empty() : tensor<1x2x150xi64>
  %12 = linalg.fill ins(%c0_i64 : i64) outs(%11 : tensor<1x2x150xi64>) -> tensor<1x2x150xi64>
  %13 = tensor.empty() : tensor<1x2x150xf32>
  %14 = linalg.fill ins(%cst_0 : f32) outs(%13 : tensor<1x2x150xf32>) -> tensor<1x2x150xf32>
  %15:2 = linalg.generic {indexing_maps = [#map0, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%expanded : tensor<1x2x150x200xf32>) outs(%14, %12 : tensor<1x2x150xf32>, tensor<1x2x150xi64>) {
  ^bb0(%in: f32, %out: f32, %out_9: i64):
    %34 = linalg.index 3 : index
    %35 = arith.index_cast %34 : index to i64
    %36 = arith.maximumf %in, %out : f32
    %37 = arith.cmpf ogt, %in, %out : f32
    %38 = arith.select %37, %35, %out_9 : i64
    linalg.yield %36, %38 : f32, i64
  } -> (tensor<1x2x150xf32>, tensor<1x2x150xi64>)
  %expanded_5 = tensor.expand_shape %15#0 [[0], [1], [2, 3]] output_shape [1, 2, 150, 1] : tensor<1x2x150xf32> into tensor<1x2x150x1xf32>
  %16 = tensor.empty() : tensor<1x2x150x200xf32>
  %17 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_5 : tensor<1x2x150x200xf32>, tensor<1x2x150x1xf32>) outs(%16 : tensor<1x2x150x200xf32>) {
  ^bb0(%in: f32, %in_9: f32, %out: f32):
    %34 = arith.subf %in, %in_9 : f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x200xf32>
  %18 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17 : tensor<1x2x150x200xf32>) outs(%16 : tensor<1x2x150x200xf32>) {
  ^bb0(%in: f32, %out: f32):
    %34 = math.exp %in : f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x200xf32>
  %19 = tensor.empty() : tensor<1x2x150x1xf32>
  %20 = linalg.fill ins(%cst : f32) outs(%19 : tensor<1x2x150x1xf32>) -> tensor<1x2x150x1xf32>
  %21 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%18 : tensor<1x2x150x200xf32>) outs(%20 : tensor<1x2x150x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %34 = arith.addf %in, %out : f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x1xf32>
  %22 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18, %21 : tensor<1x2x150x200xf32>, tensor<1x2x150x1xf32>) outs(%16 : tensor<1x2x150x200xf32>) {
  ^bb0(%in: f32, %in_9: f32, %out: f32):
    %34 = arith.divf %in, %in_9 : f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x200xf32>
  %23 = tensor.empty() : tensor<1x2x150x200xi1>
  %24 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x2x150x200xf32>) outs(%23 : tensor<1x2x150x200xi1>) {
  ^bb0(%in: f32, %out: i1):
    %34 = arith.extf %in : f32 to f64
    %35 = arith.cmpf oeq, %34, %cst_2 : f64
    linalg.yield %35 : i1
  } -> tensor<1x2x150x200xi1>
  %25 = tensor.empty() : tensor<1x2x150x1xi1>
  %26 = linalg.fill ins(%true : i1) outs(%25 : tensor<1x2x150x1xi1>) -> tensor<1x2x150x1xi1>
  %27 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%24 : tensor<1x2x150x200xi1>) outs(%26 : tensor<1x2x150x1xi1>) {
  ^bb0(%in: i1, %out: i1):
    %34 = arith.andi %in, %out : i1
    linalg.yield %34 : i1
  } -> tensor<1x2x150x1xi1>
  %28 = linalg.generic {indexing_maps = [#map2, #map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27, %cst_1, %22 : tensor<1x2x150x1xi1>, tensor<1x2x150x200xf32>, tensor<1x2x150x200xf32>) outs(%16 : tensor<1x2x150x200xf32>) {
  ^bb0(%in: i1, %in_9: f32, %in_10: f32, %out: f32):
    %34 = arith.select %in, %in_9, %in_10 : f32
    linalg.yield %34 : f32
  } -> tensor<1x2x150x200xf32>
  %collapsed_6 = tensor.collapse_shape %28 [[0, 1], [2], [3]] : tensor<1x2x150x200xf32> into tensor<2x150x200xf32>
  %collapsed_7 = tensor.collapse_shape %4 [[0, 1], [2], [3]] : tensor<1x2x200x64xf32> into tensor<2x200x64xf32>
  %29 = tensor.empty() : tensor<2x150x64xf32>
  %30 = linalg.fill ins(%cst : f32) outs(%29 : tensor<2x150x64xf32>) -> tensor<2x150x64xf32>
  %31 = linalg.batch_matmul ins(%collapsed_6, %collapsed_7 : tensor<2x150x200xf32>, tensor<2x200x64xf32>) outs(%30 : tensor<2x150x64xf32>) -> tensor<2x150x64xf32>
  %expanded_8 = tensor.expand_shape %31 [[0, 1], [2], [3]] output_shape [1, 2, 150, 64] : tensor<2x150x64xf32> into tensor<1x2x150x64xf32>
  %32 = tensor.empty() : tensor<1x2x150x64xbf16>
  %33 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_8 : tensor<1x2x150x64xf32>) outs(%32 : tensor<1x2x150x64xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %34 = arith.truncf %in : f32 to bf16
    linalg.yield %34 : bf16
  } -> tensor<1x2x150x64xbf16>
  return %33 : tensor<1x2x150x64xbf16>
}

// With heads of a size that tiles do not have.
func.func @causal(%arg0: tensor<1x2x70x24xf16>, %arg1: tensor<1x2x70x24xf16>, %arg2: tensor<1x2x70x40xf16>) -> tensor<1x2x70x40xf16> {
  %c0_i64 = arith.constant 0 : i64
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %cst_1 = arith.constant dense<0.000000e+00> : tensor<1x2x70x70xf32>
  %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
  %cst_3 = arith.constant dense<0xFF800000> : tensor<f32>
  %cst_4 = arith.constant dense<true> : tensor<70x70xi1>
  %cst_5 = arith.constant 0xFFF0000000000000 : f64
  %cst_6 = arith.constant 0.45180100180492244 : f64
  %0 = tensor.empty() : tensor<1x2x70x24xf32>
  %1 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x2x70x24xf16>) outs(%0 : tensor<1x2x70x24xf32>) {
  ^bb0(%in: f16, %out: f32):
    %44 = arith.extf %in : f16 to f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x24xf32>
  %2 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<1x2x70x24xf16>) outs(%0 : tensor<1x2x70x24xf32>) {
  ^bb0(%in: f16, %out: f32):
    %44 = arith.extf %in : f16 to f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x24xf32>
  %3 = tensor.empty() : tensor<1x2x70x40xf32>
  %4 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg2 : tensor<1x2x70x40xf16>) outs(%3 : tensor<1x2x70x40xf32>) {
  ^bb0(%in: f16, %out: f32):
    %44 = arith.extf %in : f16 to f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x40xf32>
  %5 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<1x2x70x24xf32>) outs(%0 : tensor<1x2x70x24xf32>) {
  ^bb0(%in: f32, %out: f32):
    %44 = arith.truncf %cst_6 : f64 to f32
    %45 = arith.mulf %in, %44 : f32
    linalg.yield %45 : f32
  } -> tensor<1x2x70x24xf32>
  %6 = tensor.empty() : tensor<70xi64>
  %7 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%6 : tensor<70xi64>) {
  ^bb0(%out: i64):
    %44 = linalg.index 0 : index
    %45 = arith.index_cast %44 : index to i64
    linalg.yield %45 : i64
  } -> tensor<70xi64>
  %expanded = tensor.expand_shape %7 [[0, 1]] output_shape [1, 70] : tensor<70xi64> into tensor<1x70xi64>
  %expanded_7 = tensor.expand_shape %7 [[0, 1]] output_shape [70, 1] : tensor<70xi64> into tensor<70x1xi64>
  %8 = tensor.empty() : tensor<70x70xi64>
  %9 = linalg.generic {indexing_maps = [#map4, #map5, #map6], iterator_types = ["parallel", "parallel"]} ins(%expanded, %expanded_7 : tensor<1x70xi64>, tensor<70x1xi64>) outs(%8 : tensor<70x70xi64>) {
  ^bb0(%in: i64, %in_14: i64, %out: i64):
    %44 = arith.subi %in, %in_14 : i64
    linalg.yield %44 : i64
  } -> tensor<70x70xi64>
  %10 = tensor.empty() : tensor<70x70xi1>
  %11 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<70x70xi64>) outs(%10 : tensor<70x70xi1>) {
  ^bb0(%in: i64, %out: i1):
    %44 = arith.cmpi sle, %in, %c0_i64 : i64
    linalg.yield %44 : i1
  } -> tensor<70x70xi1>
  %12 = linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%11, %cst_4 : tensor<70x70xi1>, tensor<70x70xi1>) outs(%10 : tensor<70x70xi1>) {
  ^bb0(%in: i1, %in_14: i1, %out: i1):
    %44 = arith.andi %in, %in_14 : i1
    linalg.yield %44 : i1
  } -> tensor<70x70xi1>
  %13 = tensor.empty() : tensor<70x70xf32>
  %14 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map6], iterator_types = ["parallel", "parallel"]} ins(%12, %cst_2, %cst_3 : tensor<70x70xi1>, tensor<f32>, tensor<f32>) outs(%13 : tensor<70x70xf32>) {
  ^bb0(%in: i1, %in_14: f32, %in_15: f32, %out: f32):
    %44 = arith.select %in, %in_14, %in_15 : f32
    linalg.yield %44 : f32
  } -> tensor<70x70xf32>
  %15 = tensor.empty() : tensor<1x2x24x70xf32>
  %transposed = linalg.transpose ins(%2 : tensor<1x2x70x24xf32>) outs(%15 : tensor<1x2x24x70xf32>) permutation = [0, 1, 3, 2] 
  %16 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed : tensor<1x2x24x70xf32>) outs(%15 : tensor<1x2x24x70xf32>) {
  ^bb0(%in: f32, %out: f32):
    %44 = arith.truncf %cst_6 : f64 to f32
    %45 = arith.mulf %in, %44 : f32
    linalg.yield %45 : f32
  } -> tensor<1x2x24x70xf32>
  %collapsed = tensor.collapse_shape %5 [[0, 1], [2], [3]] : tensor<1x2x70x24xf32> into tensor<2x70x24xf32>
  %collapsed_8 = tensor.collapse_shape %16 [[0, 1], [2], [3]] : tensor<1x2x24x70xf32> into tensor<2x24x70xf32>
  %17 = tensor.empty() : tensor<2x70x70xf32>
  %18 = linalg.fill ins(%cst : f32) outs(%17 : tensor<2x70x70xf32>) -> tensor<2x70x70xf32>
  %19 = linalg.batch_matmul ins(%collapsed, %collapsed_8 : tensor<2x70x24xf32>, tensor<2x24x70xf32>) outs(%18 : tensor<2x70x70xf32>) -> tensor<2x70x70xf32>
  %expanded_9 = tensor.expand_shape %19 [[0, 1], [2], [3]] output_shape [1, 2, 70, 70] : tensor<2x70x70xf32> into tensor<1x2x70x70xf32>
  %20 = tensor.empty() : tensor<1x2x70x70xf32>
  %21 = linalg.generic {indexing_maps = [#map0, #map8, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_9, %14 : tensor<1x2x70x70xf32>, tensor<70x70xf32>) outs(%20 : tensor<1x2x70x70xf32>) {
  ^bb0(%in: f32, %in_14: f32, %out: f32):
    %44 = arith.addf %in, %in_14 : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x70xf32>
  %22 = tensor.empty() : tensor<1x2x70xi64>
  %23 = linalg.fill ins(%c0_i64 : i64) outs(%22 : tensor<1x2x70xi64>) -> tensor<1x2x70xi64>
  %24 = tensor.empty() : tensor<1x2x70xf32>
  %25 = linalg.fill ins(%cst_0 : f32) outs(%24 : tensor<1x2x70xf32>) -> tensor<1x2x70xf32>
  %26:2 = linalg.generic {indexing_maps = [#map0, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%21 : tensor<1x2x70x70xf32>) outs(%25, %23 : tensor<1x2x70xf32>, tensor<1x2x70xi64>) {
  ^bb0(%in: f32, %out: f32, %out_14: i64):
    %44 = linalg.index 3 : index
    %45 = arith.index_cast %44 : index to i64
    %46 = arith.maximumf %in, %out : f32
    %47 = arith.cmpf ogt, %in, %out : f32
    %48 = arith.select %47, %45, %out_14 : i64
    linalg.yield %46, %48 : f32, i64
  } -> (tensor<1x2x70xf32>, tensor<1x2x70xi64>)
  %expanded_10 = tensor.expand_shape %26#0 [[0], [1], [2, 3]] output_shape [1, 2, 70, 1] : tensor<1x2x70xf32> into tensor<1x2x70x1xf32>
  %27 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21, %expanded_10 : tensor<1x2x70x70xf32>, tensor<1x2x70x1xf32>) outs(%20 : tensor<1x2x70x70xf32>) {
  ^bb0(%in: f32, %in_14: f32, %out: f32):
    %44 = arith.subf %in, %in_14 : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x70xf32>
  %28 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27 : tensor<1x2x70x70xf32>) outs(%20 : tensor<1x2x70x70xf32>) {
  ^bb0(%in: f32, %out: f32):
    %44 = math.exp %in : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x70xf32>
  %29 = tensor.empty() : tensor<1x2x70x1xf32>
  %30 = linalg.fill ins(%cst : f32) outs(%29 : tensor<1x2x70x1xf32>) -> tensor<1x2x70x1xf32>
  %31 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%28 : tensor<1x2x70x70xf32>) outs(%30 : tensor<1x2x70x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %44 = arith.addf %in, %out : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x1xf32>
  %32 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28, %31 : tensor<1x2x70x70xf32>, tensor<1x2x70x1xf32>) outs(%20 : tensor<1x2x70x70xf32>) {
  ^bb0(%in: f32, %in_14: f32, %out: f32):
    %44 = arith.divf %in, %in_14 : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x70xf32>
  %33 = tensor.empty() : tensor<1x2x70x70xi1>
  %34 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21 : tensor<1x2x70x70xf32>) outs(%33 : tensor<1x2x70x70xi1>) {
  ^bb0(%in: f32, %out: i1):
    %44 = arith.extf %in : f32 to f64
    %45 = arith.cmpf oeq, %44, %cst_5 : f64
    linalg.yield %45 : i1
  } -> tensor<1x2x70x70xi1>
  %35 = tensor.empty() : tensor<1x2x70x1xi1>
  %36 = linalg.fill ins(%true : i1) outs(%35 : tensor<1x2x70x1xi1>) -> tensor<1x2x70x1xi1>
  %37 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%34 : tensor<1x2x70x70xi1>) outs(%36 : tensor<1x2x70x1xi1>) {
  ^bb0(%in: i1, %out: i1):
    %44 = arith.andi %in, %out : i1
    linalg.yield %44 : i1
  } -> tensor<1x2x70x1xi1>
  %38 = linalg.generic {indexing_maps = [#map2, #map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%37, %cst_1, %32 : tensor<1x2x70x1xi1>, tensor<1x2x70x70xf32>, tensor<1x2x70x70xf32>) outs(%20 : tensor<1x2x70x70xf32>) {
  ^bb0(%in: i1, %in_14: f32, %in_15: f32, %out: f32):
    %44 = arith.select %in, %in_14, %in_15 : f32
    linalg.yield %44 : f32
  } -> tensor<1x2x70x70xf32>
  %collapsed_11 = tensor.collapse_shape %38 [[0, 1], [2], [3]] : tensor<1x2x70x70xf32> into tensor<2x70x70xf32>
  %collapsed_12 = tensor.collapse_shape %4 [[0, 1], [2], [3]] : tensor<1x2x70x40xf32> into tensor<2x70x40xf32>
  %39 = tensor.empty() : tensor<2x70x40xf32>
  %40 = linalg.fill ins(%cst : f32) outs(%39 : tensor<2x70x40xf32>) -> tensor<2x70x40xf32>
  %41 = linalg.batch_matmul ins(%collapsed_11, %collapsed_12 : tensor<2x70x70xf32>, tensor<2x70x40xf32>) outs(%40 : tensor<2x70x40xf32>) -> tensor<2x70x40xf32>
  %expanded_13 = tensor.expand_shape %41 [[0, 1], [2], [3]] output_shape [1, 2, 70, 40] : tensor<2x70x40xf32> into tensor<1x2x70x40xf32>
  %42 = tensor.empty() : tensor<1x2x70x40xf16>
  %43 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_13 : tensor<1x2x70x40xf32>) outs(%42 : tensor<1x2x70x40xf16>) {
  ^bb0(%in: f32, %out: f16):
    %44 = arith.truncf %in : f32 to f16
    linalg.yield %44 : f16
  } -> tensor<1x2x70x40xf16>
  return %43 : tensor<1x2x70x40xf16>
}

// Keys and queries are masked, so some rows are as a whole.
func.func @masked(%arg0: tensor<2x1x65x128xbf16>, %arg1: tensor<2x1x131x128xbf16>, %arg2: tensor<2x1x131x128xbf16>, %arg3: tensor<2x1x1x131xi1>, %arg4: tensor<2x1x65x1xi1>) -> tensor<2x1x65x128xbf16> {
  %cst = arith.constant 0.000000e+00 : f32
  %c0_i64 = arith.constant 0 : i64
  %cst_0 = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %cst_1 = arith.constant dense<0.000000e+00> : tensor<2x1x65x131xf32>
  %cst_2 = arith.constant dense<0.000000e+00> : tensor<bf16>
  %cst_3 = arith.constant dense<0xFF80> : tensor<bf16>
  %cst_4 = arith.constant 0.29730177875068026 : f64
  %cst_5 = arith.constant 0xFFF0000000000000 : f64
  %0 = tensor.empty() : tensor<2x1x65x131xi1>
  %1 = linalg.generic {indexing_maps = [#map9, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg3, %arg4 : tensor<2x1x1x131xi1>, tensor<2x1x65x1xi1>) outs(%0 : tensor<2x1x65x131xi1>) {
  ^bb0(%in: i1, %in_11: i1, %out: i1):
    %38 = arith.andi %in, %in_11 : i1
    linalg.yield %38 : i1
  } -> tensor<2x1x65x131xi1>
  %2 = tensor.empty() : tensor<2x1x65x131xbf16>
  %3 = linalg.generic {indexing_maps = [#map0, #map10, #map10, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %cst_2, %cst_3 : tensor<2x1x65x131xi1>, tensor<bf16>, tensor<bf16>) outs(%2 : tensor<2x1x65x131xbf16>) {
  ^bb0(%in: i1, %in_11: bf16, %in_12: bf16, %out: bf16):
    %38 = arith.select %in, %in_11, %in_12 : bf16
    linalg.yield %38 : bf16
  } -> tensor<2x1x65x131xbf16>
  %4 = tensor.empty() : tensor<2x1x65x128xf32>
  %5 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x1x65x128xbf16>) outs(%4 : tensor<2x1x65x128xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %38 = arith.extf %in : bf16 to f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x128xf32>
  %6 = tensor.empty() : tensor<2x1x131x128xf32>
  %7 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<2x1x131x128xbf16>) outs(%6 : tensor<2x1x131x128xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %38 = arith.extf %in : bf16 to f32
    linalg.yield %38 : f32
  } -> tensor<2x1x131x128xf32>
  %8 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg2 : tensor<2x1x131x128xbf16>) outs(%6 : tensor<2x1x131x128xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %38 = arith.extf %in : bf16 to f32
    linalg.yield %38 : f32
  } -> tensor<2x1x131x128xf32>
  %9 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<2x1x65x128xf32>) outs(%4 : tensor<2x1x65x128xf32>) {
  ^bb0(%in: f32, %out: f32):
    %38 = arith.truncf %cst_4 : f64 to f32
    %39 = arith.mulf %in, %38 : f32
    linalg.yield %39 : f32
  } -> tensor<2x1x65x128xf32>
  %10 = tensor.empty() : tensor<2x1x128x131xf32>
  %transposed = linalg.transpose ins(%7 : tensor<2x1x131x128xf32>) outs(%10 : tensor<2x1x128x131xf32>) permutation = [0, 1, 3, 2] 
  %11 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed : tensor<2x1x128x131xf32>) outs(%10 : tensor<2x1x128x131xf32>) {
  ^bb0(%in: f32, %out: f32):
    %38 = arith.truncf %cst_4 : f64 to f32
    %39 = arith.mulf %in, %38 : f32
    linalg.yield %39 : f32
  } -> tensor<2x1x128x131xf32>
  %collapsed = tensor.collapse_shape %9 [[0], [1, 2], [3]] : tensor<2x1x65x128xf32> into tensor<2x65x128xf32>
  %collapsed_6 = tensor.collapse_shape %11 [[0], [1, 2], [3]] : tensor<2x1x128x131xf32> into tensor<2x128x131xf32>
  %12 = tensor.empty() : tensor<2x65x131xf32>
  %13 = linalg.fill ins(%cst : f32) outs(%12 : tensor<2x65x131xf32>) -> tensor<2x65x131xf32>
  %14 = linalg.batch_matmul ins(%collapsed, %collapsed_6 : tensor<2x65x128xf32>, tensor<2x128x131xf32>) outs(%13 : tensor<2x65x131xf32>) -> tensor<2x65x131xf32>
  %expanded = tensor.expand_shape %14 [[0], [1, 2], [3]] output_shape [2, 1, 65, 131] : tensor<2x65x131xf32> into tensor<2x1x65x131xf32>
  %15 = tensor.empty() : tensor<2x1x65x131xf32>
  %16 = linalg.generic {indexing_maps = [#map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %3 : tensor<2x1x65x131xf32>, tensor<2x1x65x131xbf16>) outs(%15 : tensor<2x1x65x131xf32>) {
  ^bb0(%in: f32, %in_11: bf16, %out: f32):
    %38 = arith.extf %in_11 : bf16 to f32
    %39 = arith.addf %in, %38 : f32
    linalg.yield %39 : f32
  } -> tensor<2x1x65x131xf32>
  %17 = tensor.empty() : tensor<2x1x65xi64>
  %18 = linalg.fill ins(%c0_i64 : i64) outs(%17 : tensor<2x1x65xi64>) -> tensor<2x1x65xi64>
  %19 = tensor.empty() : tensor<2x1x65xf32>
  %20 = linalg.fill ins(%cst_0 : f32) outs(%19 : tensor<2x1x65xf32>) -> tensor<2x1x65xf32>
  %21:2 = linalg.generic {indexing_maps = [#map0, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%16 : tensor<2x1x65x131xf32>) outs(%20, %18 : tensor<2x1x65xf32>, tensor<2x1x65xi64>) {
  ^bb0(%in: f32, %out: f32, %out_11: i64):
    %38 = linalg.index 3 : index
    %39 = arith.index_cast %38 : index to i64
    %40 = arith.maximumf %in, %out : f32
    %41 = arith.cmpf ogt, %in, %out : f32
    %42 = arith.select %41, %39, %out_11 : i64
    linalg.yield %40, %42 : f32, i64
  } -> (tensor<2x1x65xf32>, tensor<2x1x65xi64>)
  %expanded_7 = tensor.expand_shape %21#0 [[0], [1], [2, 3]] output_shape [2, 1, 65, 1] : tensor<2x1x65xf32> into tensor<2x1x65x1xf32>
  %22 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %expanded_7 : tensor<2x1x65x131xf32>, tensor<2x1x65x1xf32>) outs(%15 : tensor<2x1x65x131xf32>) {
  ^bb0(%in: f32, %in_11: f32, %out: f32):
    %38 = arith.subf %in, %in_11 : f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x131xf32>
  %23 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22 : tensor<2x1x65x131xf32>) outs(%15 : tensor<2x1x65x131xf32>) {
  ^bb0(%in: f32, %out: f32):
    %38 = math.exp %in : f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x131xf32>
  %24 = tensor.empty() : tensor<2x1x65x1xf32>
  %25 = linalg.fill ins(%cst : f32) outs(%24 : tensor<2x1x65x1xf32>) -> tensor<2x1x65x1xf32>
  %26 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%23 : tensor<2x1x65x131xf32>) outs(%25 : tensor<2x1x65x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %38 = arith.addf %in, %out : f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x1xf32>
  %27 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23, %26 : tensor<2x1x65x131xf32>, tensor<2x1x65x1xf32>) outs(%15 : tensor<2x1x65x131xf32>) {
  ^bb0(%in: f32, %in_11: f32, %out: f32):
    %38 = arith.divf %in, %in_11 : f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x131xf32>
  %28 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16 : tensor<2x1x65x131xf32>) outs(%0 : tensor<2x1x65x131xi1>) {
  ^bb0(%in: f32, %out: i1):
    %38 = arith.extf %in : f32 to f64
    %39 = arith.cmpf oeq, %38, %cst_5 : f64
    linalg.yield %39 : i1
  } -> tensor<2x1x65x131xi1>
  %29 = tensor.empty() : tensor<2x1x65x1xi1>
  %30 = linalg.fill ins(%true : i1) outs(%29 : tensor<2x1x65x1xi1>) -> tensor<2x1x65x1xi1>
  %31 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%28 : tensor<2x1x65x131xi1>) outs(%30 : tensor<2x1x65x1xi1>) {
  ^bb0(%in: i1, %out: i1):
    %38 = arith.andi %in, %out : i1
    linalg.yield %38 : i1
  } -> tensor<2x1x65x1xi1>
  %32 = linalg.generic {indexing_maps = [#map2, #map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31, %cst_1, %27 : tensor<2x1x65x1xi1>, tensor<2x1x65x131xf32>, tensor<2x1x65x131xf32>) outs(%15 : tensor<2x1x65x131xf32>) {
  ^bb0(%in: i1, %in_11: f32, %in_12: f32, %out: f32):
    %38 = arith.select %in, %in_11, %in_12 : f32
    linalg.yield %38 : f32
  } -> tensor<2x1x65x131xf32>
  %collapsed_8 = tensor.collapse_shape %32 [[0], [1, 2], [3]] : tensor<2x1x65x131xf32> into tensor<2x65x131xf32>
  %collapsed_9 = tensor.collapse_shape %8 [[0], [1, 2], [3]] : tensor<2x1x131x128xf32> into tensor<2x131x128xf32>
  %33 = tensor.empty() : tensor<2x65x128xf32>
  %34 = linalg.fill ins(%cst : f32) outs(%33 : tensor<2x65x128xf32>) -> tensor<2x65x128xf32>
  %35 = linalg.batch_matmul ins(%collapsed_8, %collapsed_9 : tensor<2x65x131xf32>, tensor<2x131x128xf32>) outs(%34 : tensor<2x65x128xf32>) -> tensor<2x65x128xf32>
  %expanded_10 = tensor.expand_shape %35 [[0], [1, 2], [3]] output_shape [2, 1, 65, 128] : tensor<2x65x128xf32> into tensor<2x1x65x128xf32>
  %36 = tensor.empty() : tensor<2x1x65x128xbf16>
  %37 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_10 : tensor<2x1x65x128xf32>) outs(%36 : tensor<2x1x65x128xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %38 = arith.truncf %in : f32 to bf16
    linalg.yield %38 : bf16
  } -> tensor<2x1x65x128xbf16>
  return %37 : tensor<2x1x65x128xbf16>
}

// Heads that are split and merged around it, and 16 bits throughout.
func.func @by_hand(%arg0: tensor<2x9x96xbf16>, %arg1: tensor<2x80x96xbf16>, %arg2: tensor<2x80x96xbf16>) -> tensor<2x9x96xbf16> {
  %cst = arith.constant 0.000000e+00 : f32
  %c0_i64 = arith.constant 0 : i64
  %cst_0 = arith.constant 0xFF800000 : f32
  %cst_1 = arith.constant 2.000000e-01 : f64
  %expanded = tensor.expand_shape %arg0 [[0], [1], [2, 3]] output_shape [2, 9, 3, 32] : tensor<2x9x96xbf16> into tensor<2x9x3x32xbf16>
  %0 = tensor.empty() : tensor<2x3x9x32xbf16>
  %transposed = linalg.transpose ins(%expanded : tensor<2x9x3x32xbf16>) outs(%0 : tensor<2x3x9x32xbf16>) permutation = [0, 2, 1, 3] 
  %expanded_2 = tensor.expand_shape %arg1 [[0], [1], [2, 3]] output_shape [2, 80, 3, 32] : tensor<2x80x96xbf16> into tensor<2x80x3x32xbf16>
  %expanded_3 = tensor.expand_shape %arg2 [[0], [1], [2, 3]] output_shape [2, 80, 3, 32] : tensor<2x80x96xbf16> into tensor<2x80x3x32xbf16>
  %1 = tensor.empty() : tensor<2x3x80x32xbf16>
  %transposed_4 = linalg.transpose ins(%expanded_3 : tensor<2x80x3x32xbf16>) outs(%1 : tensor<2x3x80x32xbf16>) permutation = [0, 2, 1, 3] 
  %2 = tensor.empty() : tensor<2x3x32x80xbf16>
  %transposed_5 = linalg.transpose ins(%expanded_2 : tensor<2x80x3x32xbf16>) outs(%2 : tensor<2x3x32x80xbf16>) permutation = [0, 2, 3, 1] 
  %collapsed = tensor.collapse_shape %transposed [[0, 1], [2], [3]] : tensor<2x3x9x32xbf16> into tensor<6x9x32xbf16>
  %collapsed_6 = tensor.collapse_shape %transposed_5 [[0, 1], [2], [3]] : tensor<2x3x32x80xbf16> into tensor<6x32x80xbf16>
  %3 = tensor.empty() : tensor<6x9x80xf32>
  %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<6x9x80xf32>) -> tensor<6x9x80xf32>
  %5 = linalg.batch_matmul ins(%collapsed, %collapsed_6 : tensor<6x9x32xbf16>, tensor<6x32x80xbf16>) outs(%4 : tensor<6x9x80xf32>) -> tensor<6x9x80xf32>
  %6 = tensor.empty() : tensor<6x9x80xbf16>
  %7 = linalg.generic {indexing_maps = [#map11, #map11], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<6x9x80xf32>) outs(%6 : tensor<6x9x80xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %30 = arith.truncf %in : f32 to bf16
    linalg.yield %30 : bf16
  } -> tensor<6x9x80xbf16>
  %expanded_7 = tensor.expand_shape %7 [[0, 1], [2], [3]] output_shape [2, 3, 9, 80] : tensor<6x9x80xbf16> into tensor<2x3x9x80xbf16>
  %8 = tensor.empty() : tensor<2x3x9x80xbf16>
  %9 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_7 : tensor<2x3x9x80xbf16>) outs(%8 : tensor<2x3x9x80xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %30 = arith.truncf %cst_1 : f64 to bf16
    %31 = arith.mulf %in, %30 : bf16
    linalg.yield %31 : bf16
  } -> tensor<2x3x9x80xbf16>
  %10 = tensor.empty() : tensor<2x3x9x80xf32>
  %11 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<2x3x9x80xbf16>) outs(%10 : tensor<2x3x9x80xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %30 = arith.extf %in : bf16 to f32
    linalg.yield %30 : f32
  } -> tensor<2x3x9x80xf32>
  %12 = tensor.empty() : tensor<2x3x9xi64>
  %13 = linalg.fill ins(%c0_i64 : i64) outs(%12 : tensor<2x3x9xi64>) -> tensor<2x3x9xi64>
  %14 = tensor.empty() : tensor<2x3x9xf32>
  %15 = linalg.fill ins(%cst_0 : f32) outs(%14 : tensor<2x3x9xf32>) -> tensor<2x3x9xf32>
  %16:2 = linalg.generic {indexing_maps = [#map0, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%11 : tensor<2x3x9x80xf32>) outs(%15, %13 : tensor<2x3x9xf32>, tensor<2x3x9xi64>) {
  ^bb0(%in: f32, %out: f32, %out_14: i64):
    %30 = linalg.index 3 : index
    %31 = arith.index_cast %30 : index to i64
    %32 = arith.maximumf %in, %out : f32
    %33 = arith.cmpf ogt, %in, %out : f32
    %34 = arith.select %33, %31, %out_14 : i64
    linalg.yield %32, %34 : f32, i64
  } -> (tensor<2x3x9xf32>, tensor<2x3x9xi64>)
  %expanded_8 = tensor.expand_shape %16#0 [[0], [1], [2, 3]] output_shape [2, 3, 9, 1] : tensor<2x3x9xf32> into tensor<2x3x9x1xf32>
  %17 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11, %expanded_8 : tensor<2x3x9x80xf32>, tensor<2x3x9x1xf32>) outs(%10 : tensor<2x3x9x80xf32>) {
  ^bb0(%in: f32, %in_14: f32, %out: f32):
    %30 = arith.subf %in, %in_14 : f32
    linalg.yield %30 : f32
  } -> tensor<2x3x9x80xf32>
  %18 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17 : tensor<2x3x9x80xf32>) outs(%10 : tensor<2x3x9x80xf32>) {
  ^bb0(%in: f32, %out: f32):
    %30 = math.exp %in : f32
    linalg.yield %30 : f32
  } -> tensor<2x3x9x80xf32>
  %19 = tensor.empty() : tensor<2x3x9x1xf32>
  %20 = linalg.fill ins(%cst : f32) outs(%19 : tensor<2x3x9x1xf32>) -> tensor<2x3x9x1xf32>
  %21 = linalg.generic {indexing_maps = [#map0, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%18 : tensor<2x3x9x80xf32>) outs(%20 : tensor<2x3x9x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %30 = arith.addf %in, %out : f32
    linalg.yield %30 : f32
  } -> tensor<2x3x9x1xf32>
  %22 = linalg.generic {indexing_maps = [#map0, #map2, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18, %21 : tensor<2x3x9x80xf32>, tensor<2x3x9x1xf32>) outs(%10 : tensor<2x3x9x80xf32>) {
  ^bb0(%in: f32, %in_14: f32, %out: f32):
    %30 = arith.divf %in, %in_14 : f32
    linalg.yield %30 : f32
  } -> tensor<2x3x9x80xf32>
  %23 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22 : tensor<2x3x9x80xf32>) outs(%8 : tensor<2x3x9x80xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %30 = arith.truncf %in : f32 to bf16
    linalg.yield %30 : bf16
  } -> tensor<2x3x9x80xbf16>
  %collapsed_9 = tensor.collapse_shape %23 [[0, 1], [2], [3]] : tensor<2x3x9x80xbf16> into tensor<6x9x80xbf16>
  %collapsed_10 = tensor.collapse_shape %transposed_4 [[0, 1], [2], [3]] : tensor<2x3x80x32xbf16> into tensor<6x80x32xbf16>
  %24 = tensor.empty() : tensor<6x9x32xf32>
  %25 = linalg.fill ins(%cst : f32) outs(%24 : tensor<6x9x32xf32>) -> tensor<6x9x32xf32>
  %26 = linalg.batch_matmul ins(%collapsed_9, %collapsed_10 : tensor<6x9x80xbf16>, tensor<6x80x32xbf16>) outs(%25 : tensor<6x9x32xf32>) -> tensor<6x9x32xf32>
  %27 = tensor.empty() : tensor<6x9x32xbf16>
  %28 = linalg.generic {indexing_maps = [#map11, #map11], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<6x9x32xf32>) outs(%27 : tensor<6x9x32xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %30 = arith.truncf %in : f32 to bf16
    linalg.yield %30 : bf16
  } -> tensor<6x9x32xbf16>
  %expanded_11 = tensor.expand_shape %28 [[0, 1], [2], [3]] output_shape [2, 3, 9, 32] : tensor<6x9x32xbf16> into tensor<2x3x9x32xbf16>
  %29 = tensor.empty() : tensor<2x9x3x32xbf16>
  %transposed_12 = linalg.transpose ins(%expanded_11 : tensor<2x3x9x32xbf16>) outs(%29 : tensor<2x9x3x32xbf16>) permutation = [0, 2, 1, 3] 
  %collapsed_13 = tensor.collapse_shape %transposed_12 [[0], [1], [2, 3]] : tensor<2x9x3x32xbf16> into tensor<2x9x96xbf16>
  return %collapsed_13 : tensor<2x9x96xbf16>
}

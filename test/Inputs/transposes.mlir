// Pointwise ops that read across lines, as torch-mlir exports them.

#map0 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>

func.func @plain(%arg0: tensor<72x132xf32>) -> tensor<132x72xf32> {
  %0 = tensor.empty() : tensor<132x72xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<72x132xf32>) outs(%0 : tensor<132x72xf32>) permutation = [1, 0] 
  return %transposed : tensor<132x72xf32>
}

func.func @odd_sides(%arg0: tensor<67x35xbf16>) -> tensor<35x67xbf16> {
  %0 = tensor.empty() : tensor<35x67xbf16>
  %transposed = linalg.transpose ins(%arg0 : tensor<67x35xbf16>) outs(%0 : tensor<35x67xbf16>) permutation = [1, 0] 
  return %transposed : tensor<35x67xbf16>
}

func.func @mixed(%arg0: tensor<3x40x24xf32>, %arg1: tensor<3x24x40xf32>, %arg2: tensor<40x24x3xf16>) -> tensor<3x24x40xf32> {
  %0 = tensor.empty() : tensor<3x24x40xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<3x40x24xf32>) outs(%0 : tensor<3x24x40xf32>) permutation = [0, 2, 1] 
  %1 = linalg.generic {indexing_maps = [#map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed, %arg1 : tensor<3x24x40xf32>, tensor<3x24x40xf32>) outs(%0 : tensor<3x24x40xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %5 = arith.mulf %in, %in_1 : f32
    linalg.yield %5 : f32
  } -> tensor<3x24x40xf32>
  %2 = tensor.empty() : tensor<3x24x40xf16>
  %transposed_0 = linalg.transpose ins(%arg2 : tensor<40x24x3xf16>) outs(%2 : tensor<3x24x40xf16>) permutation = [2, 1, 0] 
  %3 = linalg.generic {indexing_maps = [#map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_0 : tensor<3x24x40xf16>) outs(%0 : tensor<3x24x40xf32>) {
  ^bb0(%in: f16, %out: f32):
    %5 = arith.extf %in : f16 to f32
    linalg.yield %5 : f32
  } -> tensor<3x24x40xf32>
  %4 = linalg.generic {indexing_maps = [#map0, #map0, #map0], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %3 : tensor<3x24x40xf32>, tensor<3x24x40xf32>) outs(%0 : tensor<3x24x40xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %5 = arith.addf %in, %in_1 : f32
    linalg.yield %5 : f32
  } -> tensor<3x24x40xf32>
  return %4 : tensor<3x24x40xf32>
}

func.func @channels_last(%arg0: tensor<2x17x3x20xi8>) -> tensor<2x3x20x17xi8> {
  %0 = tensor.empty() : tensor<2x3x20x17xi8>
  %transposed = linalg.transpose ins(%arg0 : tensor<2x17x3x20xi8>) outs(%0 : tensor<2x3x20x17xi8>) permutation = [0, 2, 3, 1] 
  return %transposed : tensor<2x3x20x17xi8>
}

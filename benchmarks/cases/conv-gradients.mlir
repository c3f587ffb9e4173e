#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @forward(%arg0: tensor<32x28x28x128xbf16>, %arg1: tensor<128x3x3x128xbf16>, %arg2: tensor<32x28x28x128xbf16>) -> (tensor<32x28x28x128xbf16>, tensor<128x3x3x128xbf16>) {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c2 = arith.constant 2 : index
    %0 = tensor.empty() : tensor<32x128x28x28xbf16>
    %transposed = linalg.transpose ins(%arg2 : tensor<32x28x28x128xbf16>) outs(%0 : tensor<32x128x28x28xbf16>) permutation = [0, 3, 1, 2] 
    %1 = tensor.empty() : tensor<128x128x3x3xbf16>
    %transposed_1 = linalg.transpose ins(%arg1 : tensor<128x3x3x128xbf16>) outs(%1 : tensor<128x128x3x3xbf16>) permutation = [0, 3, 1, 2] 
    %2 = linalg.fill ins(%cst : bf16) outs(%1 : tensor<128x128x3x3xbf16>) -> tensor<128x128x3x3xbf16>
    %3 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%2 : tensor<128x128x3x3xbf16>) {
    ^bb0(%out: bf16):
      %17 = linalg.index 0 : index
      %18 = linalg.index 1 : index
      %19 = linalg.index 2 : index
      %20 = linalg.index 3 : index
      %21 = arith.subi %c2, %19 : index
      %22 = arith.subi %c2, %20 : index
      %extracted = tensor.extract %transposed_1[%18, %17, %21, %22] : tensor<128x128x3x3xbf16>
      linalg.yield %extracted : bf16
    } -> tensor<128x128x3x3xbf16>
    %4 = tensor.empty() : tensor<32x128x30x30xbf16>
    %5 = linalg.fill ins(%cst : bf16) outs(%4 : tensor<32x128x30x30xbf16>) -> tensor<32x128x30x30xbf16>
    %inserted_slice = tensor.insert_slice %transposed into %5[0, 0, 1, 1] [32, 128, 28, 28] [1, 1, 1, 1] : tensor<32x128x28x28xbf16> into tensor<32x128x30x30xbf16>
    %6 = tensor.empty() : tensor<32x128x28x28xf32>
    %7 = linalg.fill ins(%cst_0 : f32) outs(%6 : tensor<32x128x28x28xf32>) -> tensor<32x128x28x28xf32>
    %8 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%inserted_slice, %3 : tensor<32x128x30x30xbf16>, tensor<128x128x3x3xbf16>) outs(%7 : tensor<32x128x28x28xf32>) -> tensor<32x128x28x28xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8 : tensor<32x128x28x28xf32>) outs(%0 : tensor<32x128x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %17 = arith.truncf %in : f32 to bf16
      linalg.yield %17 : bf16
    } -> tensor<32x128x28x28xbf16>
    %10 = tensor.empty() : tensor<128x32x28x28xbf16>
    %transposed_2 = linalg.transpose ins(%arg0 : tensor<32x28x28x128xbf16>) outs(%10 : tensor<128x32x28x28xbf16>) permutation = [3, 0, 1, 2] 
    %transposed_3 = linalg.transpose ins(%arg2 : tensor<32x28x28x128xbf16>) outs(%10 : tensor<128x32x28x28xbf16>) permutation = [3, 0, 1, 2] 
    %padded = tensor.pad %transposed_2 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg3: index, %arg4: index, %arg5: index, %arg6: index):
      tensor.yield %cst : bf16
    } : tensor<128x32x28x28xbf16> to tensor<128x32x30x30xbf16>
    %11 = tensor.empty() : tensor<128x128x3x3xf32>
    %12 = linalg.fill ins(%cst_0 : f32) outs(%11 : tensor<128x128x3x3xf32>) -> tensor<128x128x3x3xf32>
    %13 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %transposed_3 : tensor<128x32x30x30xbf16>, tensor<128x32x28x28xbf16>) outs(%12 : tensor<128x128x3x3xf32>) -> tensor<128x128x3x3xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13 : tensor<128x128x3x3xf32>) outs(%1 : tensor<128x128x3x3xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %17 = arith.truncf %in : f32 to bf16
      linalg.yield %17 : bf16
    } -> tensor<128x128x3x3xbf16>
    %15 = tensor.empty() : tensor<32x28x28x128xbf16>
    %transposed_4 = linalg.transpose ins(%9 : tensor<32x128x28x28xbf16>) outs(%15 : tensor<32x28x28x128xbf16>) permutation = [0, 2, 3, 1] 
    %16 = tensor.empty() : tensor<128x3x3x128xbf16>
    %transposed_5 = linalg.transpose ins(%14 : tensor<128x128x3x3xbf16>) outs(%16 : tensor<128x3x3x128xbf16>) permutation = [1, 2, 3, 0] 
    return %transposed_4, %transposed_5 : tensor<32x28x28x128xbf16>, tensor<128x3x3x128xbf16>
  }
}

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @forward(%arg0: tensor<16x32x32x512xbf16>, %arg1: tensor<512x4x4x256xbf16>) -> tensor<16x64x64x256xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c3 = arith.constant 3 : index
    %0 = tensor.empty() : tensor<16x512x32x32xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<16x32x32x512xbf16>) outs(%0 : tensor<16x512x32x32xbf16>) permutation = [0, 3, 1, 2] 
    %1 = tensor.empty() : tensor<512x256x4x4xbf16>
    %transposed_1 = linalg.transpose ins(%arg1 : tensor<512x4x4x256xbf16>) outs(%1 : tensor<512x256x4x4xbf16>) permutation = [0, 3, 1, 2] 
    %2 = tensor.empty() : tensor<256x512x4x4xbf16>
    %3 = linalg.fill ins(%cst : bf16) outs(%2 : tensor<256x512x4x4xbf16>) -> tensor<256x512x4x4xbf16>
    %4 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%3 : tensor<256x512x4x4xbf16>) {
    ^bb0(%out: bf16):
      %13 = linalg.index 0 : index
      %14 = linalg.index 1 : index
      %15 = linalg.index 2 : index
      %16 = linalg.index 3 : index
      %17 = arith.subi %c3, %15 : index
      %18 = arith.subi %c3, %16 : index
      %extracted = tensor.extract %transposed_1[%14, %13, %17, %18] : tensor<512x256x4x4xbf16>
      linalg.yield %extracted : bf16
    } -> tensor<256x512x4x4xbf16>
    %5 = tensor.empty() : tensor<16x512x67x67xbf16>
    %6 = linalg.fill ins(%cst : bf16) outs(%5 : tensor<16x512x67x67xbf16>) -> tensor<16x512x67x67xbf16>
    %inserted_slice = tensor.insert_slice %transposed into %6[0, 0, 2, 2] [16, 512, 32, 32] [1, 1, 2, 2] : tensor<16x512x32x32xbf16> into tensor<16x512x67x67xbf16>
    %7 = tensor.empty() : tensor<16x256x64x64xf32>
    %8 = linalg.fill ins(%cst_0 : f32) outs(%7 : tensor<16x256x64x64xf32>) -> tensor<16x256x64x64xf32>
    %9 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%inserted_slice, %4 : tensor<16x512x67x67xbf16>, tensor<256x512x4x4xbf16>) outs(%8 : tensor<16x256x64x64xf32>) -> tensor<16x256x64x64xf32>
    %10 = tensor.empty() : tensor<16x256x64x64xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<16x256x64x64xf32>) outs(%10 : tensor<16x256x64x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %13 = arith.truncf %in : f32 to bf16
      linalg.yield %13 : bf16
    } -> tensor<16x256x64x64xbf16>
    %12 = tensor.empty() : tensor<16x64x64x256xbf16>
    %transposed_2 = linalg.transpose ins(%11 : tensor<16x256x64x64xbf16>) outs(%12 : tensor<16x64x64x256xbf16>) permutation = [0, 2, 3, 1] 
    return %transposed_2 : tensor<16x64x64x256xbf16>
  }
}

#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>
module {
  func.func @forward(%arg0: tensor<8x16x56x56x64xbf16>, %arg1: tensor<64x3x3x3x64xbf16>) -> tensor<8x16x56x56x64xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<8x64x16x56x56xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<8x16x56x56x64xbf16>) outs(%0 : tensor<8x64x16x56x56xbf16>) permutation = [0, 4, 1, 2, 3] 
    %1 = tensor.empty() : tensor<64x64x3x3x3xbf16>
    %transposed_1 = linalg.transpose ins(%arg1 : tensor<64x3x3x3x64xbf16>) outs(%1 : tensor<64x64x3x3x3xbf16>) permutation = [0, 4, 1, 2, 3] 
    %padded = tensor.pad %transposed low[0, 0, 1, 1, 1] high[0, 0, 1, 1, 1] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index):
      tensor.yield %cst : bf16
    } : tensor<8x64x16x56x56xbf16> to tensor<8x64x18x58x58xbf16>
    %2 = tensor.empty() : tensor<8x64x16x56x56xf32>
    %3 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<8x64x16x56x56xf32>) -> tensor<8x64x16x56x56xf32>
    %4 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<1> : vector<3xi64>, strides = dense<1> : vector<3xi64>} ins(%padded, %transposed_1 : tensor<8x64x18x58x58xbf16>, tensor<64x64x3x3x3xbf16>) outs(%3 : tensor<8x64x16x56x56xf32>) -> tensor<8x64x16x56x56xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%4 : tensor<8x64x16x56x56xf32>) outs(%0 : tensor<8x64x16x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %7 = arith.truncf %in : f32 to bf16
      linalg.yield %7 : bf16
    } -> tensor<8x64x16x56x56xbf16>
    %6 = tensor.empty() : tensor<8x16x56x56x64xbf16>
    %transposed_2 = linalg.transpose ins(%5 : tensor<8x64x16x56x56xbf16>) outs(%6 : tensor<8x16x56x56x64xbf16>) permutation = [0, 2, 3, 4, 1] 
    return %transposed_2 : tensor<8x16x56x56x64xbf16>
  }
}

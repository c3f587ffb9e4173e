#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @forward(%arg0: tensor<64x128256xbf16>) -> (tensor<64x50xbf16>, tensor<64x50xi64>) {
    %0 = tensor.empty() : tensor<64x128256xi64>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<64x128256xi64>) {
    ^bb0(%out: i64):
      %3 = linalg.index 1 : index
      %4 = arith.index_cast %3 : index to i64
      linalg.yield %4 : i64
    } -> tensor<64x128256xi64>
    %2:2 = tm_tensor.sort dimension(1) outs(%arg0, %1 : tensor<64x128256xbf16>, tensor<64x128256xi64>) {
    ^bb0(%arg1: bf16, %arg2: bf16, %arg3: i64, %arg4: i64):
      %3 = arith.cmpf oge, %arg1, %arg2 : bf16
      tm_tensor.yield %3 : i1
    } -> tensor<64x128256xbf16>, tensor<64x128256xi64>
    %extracted_slice = tensor.extract_slice %2#0[0, 0] [64, 50] [1, 1] : tensor<64x128256xbf16> to tensor<64x50xbf16>
    %extracted_slice_0 = tensor.extract_slice %2#1[0, 0] [64, 50] [1, 1] : tensor<64x128256xi64> to tensor<64x50xi64>
    return %extracted_slice, %extracted_slice_0 : tensor<64x50xbf16>, tensor<64x50xi64>
  }
}

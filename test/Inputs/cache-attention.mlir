// Four queries attend to the part of a cache that is in use. Only the device knows its length.

func.func @attend(%q: tensor<2x4x32xbf16>, %keys: tensor<2x300x32xbf16>, %values: tensor<2x300x32xbf16>,
                  %used: tensor<i32>) -> tensor<2x4x32xbf16> {
  %count = tensor.extract %used[] : tensor<i32>
  %length = arith.index_cast %count : i32 to index
  %k = tensor.extract_slice %keys[0, 0, 0] [2, %length, 32] [1, 1, 1] : tensor<2x300x32xbf16> to tensor<2x?x32xbf16>
  %v = tensor.extract_slice %values[0, 0, 0] [2, %length, 32] [1, 1, 1] : tensor<2x300x32xbf16> to tensor<2x?x32xbf16>

  %zero = arith.constant 0.0 : f32
  %blank = tensor.empty(%length) : tensor<2x4x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%blank : tensor<2x4x?xf32>) -> tensor<2x4x?xf32>
  %scores = linalg.batch_matmul
      indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>,
                       affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : tensor<2x4x32xbf16>, tensor<2x?x32xbf16>) outs(%zeros : tensor<2x4x?xf32>) -> tensor<2x4x?xf32>
  %exact = linalg.softmax dimension(2) ins(%scores : tensor<2x4x?xf32>) outs(%blank : tensor<2x4x?xf32>) -> tensor<2x4x?xf32>
  %narrow = tensor.empty(%length) : tensor<2x4x?xbf16>
  %weights = linalg.copy ins(%exact : tensor<2x4x?xf32>) outs(%narrow : tensor<2x4x?xbf16>) -> tensor<2x4x?xbf16>

  %start = arith.constant dense<0.0> : tensor<2x4x32xf32>
  %sums = linalg.batch_matmul ins(%weights, %v : tensor<2x4x?xbf16>, tensor<2x?x32xbf16>)
      outs(%start : tensor<2x4x32xf32>) -> tensor<2x4x32xf32>
  %result = arith.truncf %sums : tensor<2x4x32xf32> to tensor<2x4x32xbf16>
  return %result : tensor<2x4x32xbf16>
}

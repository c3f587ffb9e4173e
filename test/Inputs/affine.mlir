func.func @affine(%x: tensor<4x8xf32>, %scale: f32) -> tensor<32xf32> {
  %offsets = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]> : tensor<8xf32>
  %empty = tensor.empty() : tensor<4x8xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %offsets : tensor<4x8xf32>, tensor<8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%v: f32, %offset: f32, %out: f32):
    %scaled = arith.mulf %v, %scale : f32
    %sum = arith.addf %scaled, %offset : f32
    linalg.yield %sum : f32
  } -> tensor<4x8xf32>
  %flat = tensor.collapse_shape %y [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  return %flat : tensor<32xf32>
}

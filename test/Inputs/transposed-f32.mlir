// Products of f32 with a factor whose neighbours in memory do not lie along K.

func.func @right(%a: tensor<3x301x204xf32>, %b: tensor<3x204x500xf32>, %c: tensor<3x301x500xf32>) -> tensor<3x301x500xf32> {
  %d = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<3x301x204xf32>, tensor<3x204x500xf32>) outs(%c : tensor<3x301x500xf32>) -> tensor<3x301x500xf32>
  return %d : tensor<3x301x500xf32>
}

func.func @left(%a: tensor<1604x1100xf32>, %b: tensor<1300x1604xf32>, %c: tensor<1100x1300xf32>) -> tensor<1100x1300xf32> {
  %d = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1604x1100xf32>, tensor<1300x1604xf32>) outs(%c : tensor<1100x1300xf32>) -> tensor<1100x1300xf32>
  return %d : tensor<1100x1300xf32>
}

func.func @both(%a: tensor<1000x332xf32>, %b: tensor<1000x260xf32>, %c: tensor<332x260xf32>) -> tensor<332x260xf32> {
  %d = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<1000x332xf32>, tensor<1000x260xf32>) outs(%c : tensor<332x260xf32>) -> tensor<332x260xf32>
  return %d : tensor<332x260xf32>
}

// A softmax whose rows start anywhere in a vector.
func.func @softmax(%x: tensor<?x?xf32> {autotune.ranges = [#autotune.range<min = 1, max = 7>, #autotune.range<min = 1, max = 61>]}) -> tensor<?x?xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

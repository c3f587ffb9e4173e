// A two-layer bf16 MLP with sizes that no tile divides, and its weights as
// arguments: relu(x w1^T + b1) w2 + b2.

#each = affine_map<(m, n) -> (m, n)>
#column = affine_map<(m, n) -> (n)>

func.func @mlp(%x: tensor<77x203xbf16>,
               %w1: tensor<331x203xbf16>, %b1: tensor<331xbf16>,
               %w2: tensor<331x45xbf16>, %b2: tensor<45xbf16>) -> tensor<77x45xbf16> {
  %zero = arith.constant 0.0 : bf16

  %w1_empty = tensor.empty() : tensor<203x331xbf16>
  %w1_t = linalg.transpose ins(%w1 : tensor<331x203xbf16>)
                           outs(%w1_empty : tensor<203x331xbf16>) permutation = [1, 0]
  %empty1 = tensor.empty() : tensor<77x331xbf16>
  %zeros1 = linalg.fill ins(%zero : bf16) outs(%empty1 : tensor<77x331xbf16>) -> tensor<77x331xbf16>
  %product1 = linalg.matmul ins(%x, %w1_t : tensor<77x203xbf16>, tensor<203x331xbf16>)
                            outs(%zeros1 : tensor<77x331xbf16>) -> tensor<77x331xbf16>
  %hidden = linalg.generic {indexing_maps = [#each, #column, #each],
                            iterator_types = ["parallel", "parallel"]}
      ins(%product1, %b1 : tensor<77x331xbf16>, tensor<331xbf16>)
      outs(%empty1 : tensor<77x331xbf16>) {
  ^bb0(%value: bf16, %bias: bf16, %out: bf16):
    %sum = arith.addf %value, %bias : bf16
    %relu = arith.maximumf %sum, %zero : bf16
    linalg.yield %relu : bf16
  } -> tensor<77x331xbf16>

  %empty2 = tensor.empty() : tensor<77x45xbf16>
  %biases = linalg.broadcast ins(%b2 : tensor<45xbf16>)
                             outs(%empty2 : tensor<77x45xbf16>) dimensions = [0]
  %y = linalg.matmul ins(%hidden, %w2 : tensor<77x331xbf16>, tensor<331x45xbf16>)
                     outs(%biases : tensor<77x45xbf16>) -> tensor<77x45xbf16>
  return %y : tensor<77x45xbf16>
}

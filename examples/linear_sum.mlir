// A linear layer with a bias and a ReLU, and then the sum of each row:
// sum(relu(x w + b), axis=1). docs/walkthrough.md follows it through every stage.

#each = affine_map<(m, n) -> (m, n)>
#column = affine_map<(m, n) -> (n)>

func.func @linear_sum(%x: tensor<128x64xf16>, %w: tensor<64x256xf16>,
                      %b: tensor<256xf32>) -> tensor<128xf32> {
  %zero = arith.constant 0.0 : f32

  %matrix = tensor.empty() : tensor<128x256xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%matrix : tensor<128x256xf32>) -> tensor<128x256xf32>
  %product = linalg.matmul ins(%x, %w : tensor<128x64xf16>, tensor<64x256xf16>)
                           outs(%zeros : tensor<128x256xf32>) -> tensor<128x256xf32>

  %layer = linalg.generic {indexing_maps = [#each, #column, #each],
                           iterator_types = ["parallel", "parallel"]}
      ins(%product, %b : tensor<128x256xf32>, tensor<256xf32>)
      outs(%matrix : tensor<128x256xf32>) {
  ^bb0(%value: f32, %bias: f32, %out: f32):
    %biased = arith.addf %value, %bias : f32
    %relu = arith.maximumf %biased, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<128x256xf32>

  %vector = tensor.empty() : tensor<128xf32>
  %start = linalg.fill ins(%zero : f32) outs(%vector : tensor<128xf32>) -> tensor<128xf32>
  %sums = linalg.reduce { arith.addf } ins(%layer : tensor<128x256xf32>)
                        outs(%start : tensor<128xf32>) dimensions = [1]
  return %sums : tensor<128xf32>
}

// The steps of sampling a token that linalg has no op for: the 50 likeliest tokens of each
// row, the running sum of their probabilities, and a count of how often each was the best.

func.func @sample(%p: tensor<8x4000xf32>, %counts: tensor<4000xi32>)
    -> (tensor<8x50xf32>, tensor<4000xi32>) {
  %best, %tokens = autotune.sort descending %p dimension(1)
      : tensor<8x4000xf32> -> tensor<8x50xf32>, tensor<8x50xi64>

  %running = autotune.scan %best dimension(1) : tensor<8x50xf32> {
  ^bb0(%earlier: f32, %later: f32):
    %sum = arith.addf %earlier, %later : f32
    autotune.yield %sum : f32
  }

  %first = tensor.extract_slice %tokens[0, 0] [8, 1] [1, 1] : tensor<8x50xi64> to tensor<8xi64>
  %ones = arith.constant dense<1> : tensor<8xi32>
  %counted = autotune.scatter %ones into %counts[%first] dimensions [0]
      : tensor<8xi32> into tensor<4000xi32>[tensor<8xi64>] {
  ^bb0(%old: i32, %update: i32):
    %sum = arith.addi %old, %update : i32
    autotune.yield %sum : i32
  }
  return %running, %counted : tensor<8x50xf32>, tensor<4000xi32>
}

// Where a row of the image is contiguous, a tile's columns must divide the result's, or its stores are scattered.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_90a})' \
// RUN:   | grep -o '"window", {block = [0-9]* : i64, columns = [0-9]*' | sed 's/.* //' | sort -u | xargs | grep -x '1 2'

func.func @pool(%x: tensor<8x16x64x64xf32>) -> tensor<8x16x62x62xf32> {
  %window = tensor.empty() : tensor<3x3xf32>
  %zeros = arith.constant dense<0.0> : tensor<8x16x62x62xf32>
  %sums = linalg.pooling_nchw_sum ins(%x, %window : tensor<8x16x64x64xf32>, tensor<3x3xf32>)
                                  outs(%zeros : tensor<8x16x62x62xf32>) -> tensor<8x16x62x62xf32>
  return %sums : tensor<8x16x62x62xf32>
}

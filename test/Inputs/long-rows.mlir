// Chains whose rows are long enough for a cluster.

func.func @softmax(%x: tensor<3x8195xf32>) -> tensor<3x8195xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<3x8195xf32>) outs(%x : tensor<3x8195xf32>) -> tensor<3x8195xf32>
  return %y : tensor<3x8195xf32>
}

// Down the columns, and the sums are a result too.
func.func @shares(%x: tensor<1030x40xi32>) -> (tensor<1030x40xi32>, tensor<40xi32>) {
  %zeros = arith.constant dense<0> : tensor<40xi32>
  %sums = linalg.reduce { arith.addi } ins(%x : tensor<1030x40xi32>) outs(%zeros : tensor<40xi32>) dimensions = [0]
  %wide = linalg.broadcast ins(%sums : tensor<40xi32>) outs(%x : tensor<1030x40xi32>) dimensions = [0]
  %y = arith.subi %x, %wide : tensor<1030x40xi32>
  return %y, %sums : tensor<1030x40xi32>, tensor<40xi32>
}

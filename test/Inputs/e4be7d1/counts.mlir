// The source of the output for the host device. It is so plain that any x86-64
// runs its code.

func.func @main(%x: tensor<100xi32>, %y: tensor<100xi32>) -> tensor<100xi32> {
  %sums = arith.addi %x, %y : tensor<100xi32>
  return %sums : tensor<100xi32>
}

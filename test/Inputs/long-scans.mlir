// A row of many chunks. Maps `h -> a * h + b` are composed, so the order matters. Integers show any slip.
func.func @recurrence(%a: tensor<2x33001xi32>, %b: tensor<2x33001xi32>) -> tensor<2x33001xi32> {
  %one = arith.constant dense<1> : tensor<2x33001xi32>
  %odd = arith.ori %a, %one : tensor<2x33001xi32>
  %products, %h = autotune.scan %odd, %b dimension(1) : tensor<2x33001xi32>, tensor<2x33001xi32> {
  ^bb0(%a1: i32, %b1: i32, %a2: i32, %b2: i32):
    %product = arith.muli %a1, %a2 : i32
    %scaled = arith.muli %a2, %b1 : i32
    %sum = arith.addi %scaled, %b2 : i32
    autotune.yield %product, %sum : i32, i32
  }
  return %h : tensor<2x33001xi32>
}

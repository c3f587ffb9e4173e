// Three kernels, so that a function of the device ABI replays as a graph. All
// ones give 2 * 64^3 everywhere.

!T = tensor<64x64xf32>

func.func @chain(%x: !T) -> !T {
  %zeros = arith.constant dense<0.0> : !T
  %a = linalg.matmul ins(%x, %x : !T, !T) outs(%zeros : !T) -> !T
  %b = linalg.matmul ins(%a, %x : !T, !T) outs(%zeros : !T) -> !T
  %c = linalg.matmul ins(%b, %x : !T, !T) outs(%zeros : !T) -> !T
  %y = arith.addf %c, %c : !T
  return %y : !T
}

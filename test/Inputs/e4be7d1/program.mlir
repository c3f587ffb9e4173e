// The source of the output for Hopper. With the device ABI, it uses TMA
// descriptors, work on constants that runs once, and a replayed graph.

!T = tensor<64x64xbf16>

func.func @layers(%x: !T) -> !T {
  %zeros = arith.constant dense<0.0> : !T
  %empty = tensor.empty() : !T
  %steps = arith.constant dense<[0.5, -1.0, 0.25, 2.0]> : tensor<4xbf16>
  %squares = linalg.square ins(%steps : tensor<4xbf16>) outs(%steps : tensor<4xbf16>) -> tensor<4xbf16>
  %a = linalg.matmul ins(%x, %x : !T, !T) outs(%zeros : !T) -> !T
  %b = linalg.matmul ins(%a, %x : !T, !T) outs(%zeros : !T) -> !T
  %c = linalg.matmul ins(%b, %x : !T, !T) outs(%zeros : !T) -> !T
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j mod 4)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%c, %squares : !T, tensor<4xbf16>) outs(%empty : !T) {
  ^bb0(%v: bf16, %scale: bf16, %out: bf16):
    %scaled = arith.mulf %v, %scale : bf16
    linalg.yield %scaled : bf16
  } -> !T
  return %y : !T
}

!m = memref<2048x2048xf32>

func.func @forward(%a: !m, %b: !m, %c: !m {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : !m)
  affine.for %i = 0 to 2048 {
    affine.for %k = 0 to 2048 {
      affine.for %j = 0 to 2048 {
        %x = affine.load %a[%i, %k] : !m
        %y = affine.load %b[%k, %j] : !m
        %sum = affine.load %c[%i, %j] : !m
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        affine.store %next, %c[%i, %j] : !m
      }
    }
  }
  return
}

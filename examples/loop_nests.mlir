// Two loops on memrefs. The first is parallel, and becomes a kernel. In the
// second, each iteration reads what the one before it wrote.

func.func @square_then_scan(%x: memref<4096xf32>) {
  affine.for %i = 0 to 4096 {
    %value = affine.load %x[%i] : memref<4096xf32>
    %square = arith.mulf %value, %value : f32
    affine.store %square, %x[%i] : memref<4096xf32>
  }
  affine.for %i = 1 to 4096 {
    %before = affine.load %x[%i - 1] : memref<4096xf32>
    %value = affine.load %x[%i] : memref<4096xf32>
    %sum = arith.addf %before, %value : f32
    affine.store %sum, %x[%i] : memref<4096xf32>
  }
  return
}

// Upstream's buffer deallocation leaves these ops.

// RUN: %tune %s --device=host --effort=none --verify -o /dev/null

func.func @main(%x: memref<64xf32>) -> memref<64xf32> {
  %true = arith.constant true
  %copy = bufferization.clone %x : memref<64xf32> to memref<64xf32>
  %y = bufferization.clone %x : memref<64xf32> to memref<64xf32>
  linalg.add ins(%copy, %y : memref<64xf32>, memref<64xf32>) outs(%y : memref<64xf32>)
  bufferization.dealloc (%copy : memref<64xf32>) if (%true)
  return %y : memref<64xf32>
}

!part = memref<4x4xf32, strided<[8, 1], offset: 18>>
func.func @strided(%x: memref<8x8xf32>, %y: memref<4x4xf32>) {
  %part = memref.subview %x[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !part
  %copy = bufferization.clone %part : !part to !part
  linalg.exp ins(%copy : !part) outs(%y : memref<4x4xf32>)
  return
}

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

// With the device ABI, a loop nest writes straight into a result that has another shape.

// RUN: %tune %s --device=host --effort=none --abi=device -o %t.mlir
// RUN: %run %t.mlir --entry=reshaped --check=%s

func.func @reshaped(%x: memref<2x3xf32>) -> memref<6xf32> {
  %squares = memref.alloc() : memref<2x3xf32>
  affine.parallel (%i, %j) = (0, 0) to (2, 3) {
    %each = affine.load %x[%i, %j] : memref<2x3xf32>
    %square = arith.mulf %each, %each : f32
    affine.store %square, %squares[%i, %j] : memref<2x3xf32>
  }
  %flat = memref.collapse_shape %squares [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  return %flat : memref<6xf32>
}

// Each line `// CALL: ...` has an argument's shape, or `=VALUE`, for each argument of one call.

!cache = tensor<?x8xf32>
!row = tensor<8xf32>

// CALL: 9x8 1x8 8 =0
// CALL: 9x8 1x8 8 =8
func.func @prefix(%cache: !cache {bufferization.writable = true}, %token: tensor<1x8xf32>, %start: !row,
                  %position: i64) -> (!cache, !row) {
  %c1 = arith.constant 1 : index
  %at = arith.index_cast %position : i64 to index
  %new = tensor.insert_slice %token into %cache[%at, 0] [1, 8] [1, 1] : tensor<1x8xf32> into !cache
  %length = arith.addi %at, %c1 : index
  %rows = tensor.extract_slice %new[0, 0] [%length, 8] [1, 1] : !cache to !cache
  %sum = linalg.reduce { arith.addf } ins(%rows : !cache) outs(%start : !row) dimensions = [0]
  return %new, %sum : !cache, !row
}

// CALL: 7x8
func.func @swap(%cache: !cache {bufferization.writable = true}) -> !cache {
  %a = tensor.extract_slice %cache[1, 0] [1, 8] [1, 1] : !cache to !row
  %b = tensor.extract_slice %cache[4, 0] [1, 8] [1, 1] : !cache to !row
  %half = tensor.insert_slice %b into %cache[1, 0] [1, 8] [1, 1] : !row into !cache
  %new = tensor.insert_slice %a into %half[4, 0] [1, 8] [1, 1] : !row into !cache
  return %new : !cache
}

// CALL: 3x5x8 8 =4
func.func @layer(%stack: tensor<3x?x8xf32> {bufferization.writable = true}, %token: !row, %at: index)
    -> tensor<3x?x8xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %stack, %c1 : tensor<3x?x8xf32>
  %old = tensor.extract_slice %stack[1, 0, 0] [1, %n, 8] [1, 1, 1] : tensor<3x?x8xf32> to !cache
  %one = tensor.insert_slice %token into %old[%at, 0] [1, 8] [1, 1] : !row into !cache
  %new = tensor.insert_slice %one into %stack[1, 0, 0] [1, %n, 8] [1, 1, 1] : !cache into tensor<3x?x8xf32>
  return %new : tensor<3x?x8xf32>
}

// A slice without elements, at a position on the device, beside work that must still be done.
// CALL: 6 6 =3 =0
// CALL: 6 6 =3 =2
func.func @empty_view(%x: memref<6xf32>, %y: memref<6xf32>, %position: memref<i64>, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %one = arith.constant 1.0 : f32
  %wide = memref.load %position[] : memref<i64>
  %at = arith.index_cast %wide : i64 to index
  %view = memref.subview %x[%at] [%count] [1] : memref<6xf32> to memref<?xf32, strided<[1], offset: ?>>
  scf.parallel (%i) = (%c0) to (%c6) step (%c1) {
    %sum = scf.for %j = %c0 to %count step %c1 iter_args(%before = %one) -> f32 {
      %element = memref.load %view[%j] : memref<?xf32, strided<[1], offset: ?>>
      %after = arith.addf %before, %element : f32
      scf.yield %after : f32
    }
    memref.store %sum, %y[%i] : memref<6xf32>
  }
  return
}

// CALL: 9 5 =1 =4
// CALL: 5 9 =1 =5
func.func @two_capacities(%x: tensor<?xf32>, %y: tensor<?xf32>, %start: tensor<f32>, %length: tensor<i64>) -> tensor<f32> {
  %wide = tensor.extract %length[] : tensor<i64>
  %n = arith.index_cast %wide : i64 to index
  %a = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %b = tensor.extract_slice %y[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %sum = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}

// CALL: 2x9x4 3x4x4 2x7x4
// CALL: 1x9x4 3x4x4 1x2x4
func.func @window(%x: memref<?x?x4xf32>, %w: memref<3x4x4xf32>, %y: memref<?x?x4xf32>) {
  linalg.conv_1d_nwc_wcf ins(%x, %w : memref<?x?x4xf32>, memref<3x4x4xf32>) outs(%y : memref<?x?x4xf32>)
  return
}

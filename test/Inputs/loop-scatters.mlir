// Scatters, written as loops. Each index is brought into range, since the tests' data is random.

func.func @histogram(%x: memref<70000xi8>, %counts: memref<256xi32> {llvm.noalias}) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 70000 {
    %byte = affine.load %x[%i] : memref<70000xi8>
    %bin = arith.index_castui %byte : i8 to index
    %old = memref.load %counts[%bin] : memref<256xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%bin] : memref<256xi32>
  }
  return
}

// The rows of each cluster are subtracted, and the last of them is noted.
func.func @clusters(%x: memref<2100x64xf32>, %ids: memref<2100xi8>,
                    %sums: memref<256x64xf32> {llvm.noalias}, %last: memref<256xindex> {llvm.noalias}) {
  affine.for %i = 1 to 2100 step 2 {
    %byte = affine.load %ids[%i - 1] : memref<2100xi8>
    %id = arith.index_castui %byte : i8 to index
    affine.for %j = 0 to 64 {
      %value = affine.load %x[%i, %j] : memref<2100x64xf32>
      %old = memref.load %sums[%id, %j] : memref<256x64xf32>
      %new = arith.subf %old, %value : f32
      memref.store %new, %sums[%id, %j] : memref<256x64xf32>
    }
    memref.store %i, %last[%id] : memref<256xindex>
  }
  return
}

// A sparse matrix in coordinates, times a few vectors that fill only part of the result.
func.func @sparse(%rows: memref<?xi8>, %columns: memref<300xi8>, %x: memref<256x3xi64>,
                  %y: memref<4x256xi64> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %count = memref.dim %rows, %c0 : memref<?xi8>
  affine.for %k = 0 to %count {
    affine.for %v = 0 to 3 {
      %r = affine.load %rows[%k] : memref<?xi8>
      %c = affine.load %columns[%k mod 300] : memref<300xi8>
      %row = arith.index_castui %r : i8 to index
      %column = arith.index_castui %c : i8 to index
      %value = memref.load %x[%column, %v] : memref<256x3xi64>
      %old = memref.load %y[%v, %row] : memref<4x256xi64>
      %new = arith.subi %value, %old : i64
      memref.store %new, %y[%v, %row] : memref<4x256xi64>
    }
  }
  return
}

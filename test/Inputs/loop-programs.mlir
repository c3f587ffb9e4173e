// Loop programs that are scans, or whose parallel loops are not all outermost.

// CALL:
func.func @running_sum(%x: memref<6x100xf32> {llvm.noalias}, %y: memref<6x100xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 100 iter_args(%sum = %zero) -> f32 {
      %v = affine.load %x[%i, %j] : memref<6x100xf32>
      %next = arith.addf %sum, %v : f32
      affine.store %next, %y[%i, %j] : memref<6x100xf32>
      affine.yield %next : f32
    }
  }
  return
}

// Each count is replaced by the sum of those before it.
// CALL:
func.func @offsets(%x: memref<6x100xi32> {llvm.noalias}, %totals: memref<6xi32> {llvm.noalias}) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 100 {
      %before = affine.load %totals[%i] : memref<6xi32>
      %v = affine.load %x[%i, %j] : memref<6x100xi32>
      affine.store %before, %x[%i, %j] : memref<6x100xi32>
      %next = arith.addi %before, %v : i32
      affine.store %next, %totals[%i] : memref<6xi32>
    }
  }
  return
}

// The scanned loop is the outer one, and works in place.
// CALL:
func.func @from_previous(%y: memref<50x12xi64>) {
  affine.for %j = 1 to 50 {
    affine.for %i = 0 to 12 {
      %before = affine.load %y[%j - 1, %i] : memref<50x12xi64>
      %v = affine.load %y[%j, %i] : memref<50x12xi64>
      %next = arith.addi %before, %v : i64
      affine.store %next, %y[%j, %i] : memref<50x12xi64>
    }
  }
  return
}

// The parallel loop is inside one that is not, and the step is no sum.
// CALL:
func.func @inner_parallel(%y: memref<20x300xi32>) {
  affine.for %t = 2 to 20 {
    affine.for %i = 0 to 300 {
      %a = affine.load %y[%t - 1, %i] : memref<20x300xi32>
      %b = affine.load %y[%t - 2, %i] : memref<20x300xi32>
      %next = arith.xori %a, %b : i32
      affine.store %next, %y[%t, %i] : memref<20x300xi32>
    }
  }
  return
}

// CALL:
func.func @imperfect(%scales: memref<7xf32> {llvm.noalias}, %y: memref<7x200xf32> {llvm.noalias}) {
  affine.for %i = 0 to 7 {
    %scale = affine.load %scales[%i] : memref<7xf32>
    affine.for %j = 0 to 200 {
      %v = affine.load %y[%i, %j] : memref<7x200xf32>
      %scaled = arith.mulf %v, %scale : f32
      affine.store %scaled, %y[%i, %j] : memref<7x200xf32>
    }
  }
  return
}

// Each iteration reverses its row through a buffer.
// CALL:
func.func @allocates(%y: memref<300x8xi16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.forall (%i) in (300) {
    %row = memref.alloc() : memref<8xi16>
    scf.for %j = %c0 to %c8 step %c1 {
      %v = memref.load %y[%i, %j] : memref<300x8xi16>
      %k = arith.subi %c7, %j : index
      memref.store %v, %row[%k] : memref<8xi16>
    }
    scf.for %j = %c0 to %c8 step %c1 {
      %v = memref.load %row[%j] : memref<8xi16>
      memref.store %v, %y[%i, %j] : memref<300x8xi16>
    }
    memref.dealloc %row : memref<8xi16>
  }
  return
}

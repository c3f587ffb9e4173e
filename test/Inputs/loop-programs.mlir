// Loop programs that are scans or stencils, or whose parallel loops are not all outermost.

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
func.func @from_previous(%y: memref<90x12xi64>) {
  affine.for %j = 1 to 90 {
    affine.for %i = 0 to 12 {
      %before = affine.load %y[%j - 1, %i] : memref<90x12xi64>
      %v = affine.load %y[%j, %i] : memref<90x12xi64>
      %next = arith.addi %before, %v : i64
      affine.store %next, %y[%j, %i] : memref<90x12xi64>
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

// Seven points, on sides that no tile divides. The two buffers take turns.
// CALL:
func.func @heat(%first: memref<13x11x40xf32> {llvm.noalias}, %second: memref<13x11x40xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %c39 = arith.constant 39 : index
  %rate = arith.constant 0.125 : f32
  scf.for %t = %c0 to %c3 step %c1 iter_args(%a = %first, %b = %second) -> (memref<13x11x40xf32>, memref<13x11x40xf32>) {
    scf.parallel (%z, %y, %x) = (%c1, %c1, %c1) to (%c12, %c10, %c39) step (%c1, %c1, %c1) {
      %z0 = arith.subi %z, %c1 : index
      %z1 = arith.addi %z, %c1 : index
      %y0 = arith.subi %y, %c1 : index
      %y1 = arith.addi %y, %c1 : index
      %x0 = arith.subi %x, %c1 : index
      %x1 = arith.addi %x, %c1 : index
      %v0 = memref.load %a[%z, %y, %x] : memref<13x11x40xf32>
      %v1 = memref.load %a[%z0, %y, %x] : memref<13x11x40xf32>
      %v2 = memref.load %a[%z1, %y, %x] : memref<13x11x40xf32>
      %v3 = memref.load %a[%z, %y0, %x] : memref<13x11x40xf32>
      %v4 = memref.load %a[%z, %y1, %x] : memref<13x11x40xf32>
      %v5 = memref.load %a[%z, %y, %x0] : memref<13x11x40xf32>
      %v6 = memref.load %a[%z, %y, %x1] : memref<13x11x40xf32>
      %s1 = arith.addf %v0, %v1 : f32
      %s2 = arith.addf %s1, %v2 : f32
      %s3 = arith.addf %s2, %v3 : f32
      %s4 = arith.addf %s3, %v4 : f32
      %s5 = arith.addf %s4, %v5 : f32
      %s6 = arith.addf %s5, %v6 : f32
      %next = arith.mulf %s6, %rate : f32
      memref.store %next, %b[%z, %y, %x] : memref<13x11x40xf32>
    }
    scf.yield %b, %a : memref<13x11x40xf32>, memref<13x11x40xf32>
  }
  return
}

// This adds to its output, so a point that two tiles both stored would show.
// CALL:
func.func @accumulates(%x: memref<21x50xi32> {llvm.noalias}, %y: memref<21x50xi32> {llvm.noalias}) {
  affine.for %i = 1 to 20 {
    affine.for %j = 0 to 50 {
      %up = affine.load %x[%i - 1, %j] : memref<21x50xi32>
      %down = affine.load %x[%i + 1, %j] : memref<21x50xi32>
      %old = affine.load %y[%i, %j] : memref<21x50xi32>
      %row = arith.index_cast %i : index to i32
      %slope = arith.subi %down, %up : i32
      %scaled = arith.muli %slope, %row : i32
      %new = arith.addi %old, %scaled : i32
      affine.store %new, %y[%i, %j] : memref<21x50xi32>
    }
  }
  return
}

// A sparse matrix by rows. Its loop is parallel, although it gathers and has `scf` ops.
func.func @gathers(%ends: memref<200xi8>, %x: memref<256xi32>, %y: memref<200xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  affine.for %row = 0 to 200 {
    %byte = affine.load %ends[%row] : memref<200xi8>
    %end = arith.index_castui %byte : i8 to index
    %total = scf.for %k = %c0 to %end step %c1 iter_args(%sum = %zero) -> i32 {
      %term = memref.load %x[%k] : memref<256xi32>
      %next = arith.addi %sum, %term : i32
      scf.yield %next : i32
    }
    %isPositive = arith.cmpi sgt, %total, %zero : i32
    scf.if %isPositive {
      affine.store %total, %y[%row] : memref<200xi32>
    }
  }
  return
}

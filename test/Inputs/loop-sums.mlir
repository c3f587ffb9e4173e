// Sums that are written as loops. The lines `// CALL:` give the arguments of a call.

!a = memref<24x40xf32>
!b = memref<40x32xf32>
!c = memref<24x32xf32>

// CALL: 24x40 40x32 24x32
func.func @outer_products(%a: !a, %b: !b, %c: !c {llvm.noalias}) {
  %half = arith.constant 0.5 : f32
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 32 {
      %old = affine.load %c[%i, %j] : !c
      %scaled = arith.mulf %old, %half : f32
      affine.store %scaled, %c[%i, %j] : !c
    }
    affine.for %k = 0 to 40 {
      %x = affine.load %a[%i, %k] : !a
      affine.for %j = 0 to 32 {
        %y = affine.load %b[%k, %j] : !b
        %old = affine.load %c[%i, %j] : !c
        %product = arith.mulf %x, %y : f32
        %sum = arith.addf %old, %product : f32
        affine.store %sum, %c[%i, %j] : !c
      }
    }
  }
  return
}

// The sum passes through two loops, and the window leaves the first row out.
// CALL: 21x8 3x8x16 9x16
func.func @window(%x: memref<21x8xf32>, %w: memref<3x8x16xf32>, %y: memref<9x16xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  affine.parallel (%i, %f) = (1, 0) to (9, 16) {
    %sum = affine.for %r = 0 to 3 iter_args(%outer = %zero) -> f32 {
      %part = affine.for %c = 0 to 8 iter_args(%inner = %outer) -> f32 {
        %pixel = affine.load %x[%i * 2 + %r, %c] : memref<21x8xf32>
        %weight = affine.load %w[%r, %c, %f] : memref<3x8x16xf32>
        %next = math.fma %pixel, %weight, %inner : f32
        affine.yield %next : f32
      }
      affine.yield %part : f32
    }
    %positive = arith.maximumf %sum, %zero : f32
    affine.store %positive, %y[%i, %f] : memref<9x16xf32>
  }
  return
}

// CALL: 5x37 5x37
// CALL: 3x0 3x0
func.func @centre(%x: memref<?x?xf32>, %y: memref<?x?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lowest = arith.constant -100.0 : f32
  %rows = memref.dim %x, %c0 : memref<?x?xf32>
  %columns = memref.dim %x, %c1 : memref<?x?xf32>
  scf.parallel (%i) = (%c0) to (%rows) step (%c1) {
    %max = scf.for %j = %c0 to %columns step %c1 iter_args(%before = %lowest) -> f32 {
      %element = memref.load %x[%i, %j] : memref<?x?xf32>
      %after = arith.maximumf %before, %element : f32
      scf.yield %after : f32
    }
    scf.for %j = %c0 to %columns step %c1 {
      %element = memref.load %x[%i, %j] : memref<?x?xf32>
      %less = arith.subf %element, %max : f32
      memref.store %less, %y[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// CALL: 1000 1
func.func @two_results(%x: memref<1000xi32>, %out: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 1000 : index
  %start = arith.constant 3 : i32
  %both:2 = scf.parallel (%i) = (%c7) to (%n) step (%c1) init(%start, %start) -> (i32, i32) {
    %element = memref.load %x[%i] : memref<1000xi32>
    %position = arith.index_cast %i : index to i32
    %weighted = arith.muli %element, %position : i32
    scf.reduce(%weighted, %element : i32, i32) {
    ^bb0(%left: i32, %right: i32):
      %sum = arith.addi %left, %right : i32
      scf.reduce.return %sum : i32
    }, {
    ^bb0(%left: i32, %right: i32):
      %max = arith.maxsi %left, %right : i32
      scf.reduce.return %max : i32
    }
  }
  %total = arith.subi %both#0, %both#1 : i32
  memref.store %total, %out[%c0] : memref<1xi32>
  return
}

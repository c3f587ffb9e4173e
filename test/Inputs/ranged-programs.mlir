// Nests and a launch whose bounds are known only at run time.

func.func @scale(%x: memref<?x?xf32>, %y: memref<?x?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %y, %c0 : memref<?x?xf32>
  %n = memref.dim %y, %c1 : memref<?x?xf32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c1, %c1) {
    %v = memref.load %x[%i, %j] : memref<?x?xf32>
    %w = math.exp %v : f32
    memref.store %w, %y[%i, %j] : memref<?x?xf32>
  }
  return
}

func.func @prefix(%x: memref<512xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %x[%i] : memref<512xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<512xf32>
  }
  return
}

// Its arguments must be equally long, which nothing tells the tuner.
func.func @mismatched(%x: memref<?xf32>, %y: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %y, %c0 : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %x[%i] : memref<?xf32>
    memref.store %v, %y[%i] : memref<?xf32>
  }
  return
}

func.func @blocks(%x: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %block = autotune.knob "block" [16, 64, 256] : index
  %rest = arith.remui %n, %block : index
  %fits = arith.cmpi eq, %rest, %c0 : index
  autotune.require %fits, "no partial block"
  %blocks = arith.divui %n, %block : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %block : index
    %i = arith.addi %first, %tx : index
    %v = memref.load %x[%i] : memref<?xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<?xf32>
    gpu.terminator
  }
  return
}

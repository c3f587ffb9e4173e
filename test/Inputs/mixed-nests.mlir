// A nest of unknown size between two that can be measured.

func.func @short(%x: memref<300xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<300xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %x[%i] : memref<300xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<300xf32>
  }
  return
}

func.func @any(%x: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %x[%i] : memref<?xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<?xf32>
  }
  return
}

func.func @long(%x: memref<900xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<900xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %x[%i] : memref<900xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<900xf32>
  }
  return
}

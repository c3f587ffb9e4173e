// A nest with an unknown step between two that can be measured.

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

func.func @any(%x: memref<600xf32>, %steps: memref<index>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<600xf32>
  %step = memref.load %steps[] : memref<index>
  scf.parallel (%i) = (%c0) to (%n) step (%step) {
    %v = memref.load %x[%i] : memref<600xf32>
    %w = arith.negf %v : f32
    memref.store %w, %x[%i] : memref<600xf32>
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

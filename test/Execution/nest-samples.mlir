// A nest is not measured at sizes that the ranges allow and its slice does not.

// RUN: %tune %s --device=host --effort=quick --abi=device -o %t.mlir --report=%t.json
// RUN: %{report} %t.json '"ok" in statuses and "wrong-result" not in statuses'
// RUN: %run %t.mlir --check=%s --shape=main:0=5x11 --shape=main:1=5x7

func.func @main(%cache: memref<?x11xf32>, %new: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %new, %c0 : memref<?x?xf32>
  %columns = memref.dim %new, %c1 : memref<?x?xf32>
  %part = memref.subview %cache[0, 0] [%rows, %columns] [1, 1] : memref<?x11xf32> to memref<?x?xf32, strided<[11, 1]>>
  scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) {
    %x = memref.load %new[%i, %j] : memref<?x?xf32>
    memref.store %x, %part[%i, %j] : memref<?x?xf32, strided<[11, 1]>>
  }
  return
}

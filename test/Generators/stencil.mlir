// REQUIRES: ptxas
// RUN: %{print-candidate} %s stencil block=128 rows=4 | FileCheck %s --implicit-check-not=llvm.load

// Four points of three loads each take six.
// CHECK-LABEL:   gpu.func @nest(
// CHECK-COUNT-6:   llvm.load
// CHECK-COUNT-4:   llvm.store
// CHECK:         "grid": [ 16, 1, 1 ]
func.func @blur(%x: memref<66x128xf32> {llvm.noalias}, %y: memref<64x128xf32> {llvm.noalias}) {
  affine.parallel (%i, %j) = (0, 0) to (64, 128) {
    %a = affine.load %x[%i, %j] : memref<66x128xf32>
    %b = affine.load %x[%i + 1, %j] : memref<66x128xf32>
    %c = affine.load %x[%i + 2, %j] : memref<66x128xf32>
    %ab = arith.addf %a, %b : f32
    %abc = arith.addf %ab, %c : f32
    affine.store %abc, %y[%i, %j] : memref<64x128xf32>
  }
  return
}

// A tensor that enters a loop with a static size may grow there. Each buffer is freed once the next is made.

// RUN: %tune %s --device=host --effort=none --strict --verify -o %t.mlir
// RUN: FileCheck %s < %t.mlir

// CHECK:      %[[ALL:.*]] = scf.for {{.*}} iter_args(%[[ROWS:.*]] = {{.*}} -> (memref<?x64xf32>)
// CHECK:        memref.dealloc %[[ROWS]]
// CHECK-NEXT:   scf.yield
// CHECK:      memref.dealloc %[[ALL]]
func.func @grow(%row: tensor<1x64xf32>) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %first = tensor.cast %row : tensor<1x64xf32> to tensor<?x64xf32>
  %all = scf.for %i = %c0 to %c9 step %c1 iter_args(%rows = %first) -> tensor<?x64xf32> {
    %bent = math.tanh %rows : tensor<?x64xf32>
    %more = tensor.concat dim(0) %bent, %row : (tensor<?x64xf32>, tensor<1x64xf32>) -> tensor<?x64xf32>
    scf.yield %more : tensor<?x64xf32>
  }
  %zeros = arith.constant dense<0.0> : tensor<64xf32>
  %sums = linalg.reduce { arith.addf } ins(%all : tensor<?x64xf32>) outs(%zeros : tensor<64xf32>) dimensions = [0]
  return %sums : tensor<64xf32>
}

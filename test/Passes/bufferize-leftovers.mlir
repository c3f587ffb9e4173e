// RUN: %{counting-opt} %s --split-input-file -p 'builtin.module(autotune-bufferize-leftovers)' 2> %t.counts | FileCheck %s
// RUN: FileCheck %s --check-prefix=COUNT --implicit-check-not=leftovers= < %t.counts

// COUNT: autotune-bufferize-leftovers {{.*}}leftovers=1{{$}}

// CHECK-LABEL: func.func @dynamic(%arg0: memref<?xf32>
// CHECK:         %[[RESULT:.*]] = memref.alloc
// CHECK:         linalg.exp ins(%arg0 : memref<?xf32>) outs(%[[RESULT]] :
func.func @dynamic(%x: tensor<?xf32>, %size: index) -> tensor<?xf32> {
  %empty = tensor.empty(%size) : tensor<?xf32>
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

!T = tensor<8xf32>

autotune.kernel @kernel(%x: !T) -> !T {
  autotune.return %x : !T
}

// CHECK-LABEL: func.func @all_fused(%arg0: tensor<8xf32>)
// CHECK-NEXT:    autotune.call @kernel ins(%arg0 : tensor<8xf32>)
func.func @all_fused(%x: !T) -> !T {
  %y = autotune.call @kernel ins(%x : !T) outs(%x : !T) -> !T
  return %y : !T
}

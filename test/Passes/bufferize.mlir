// RUN: %{counting-opt} %s -p 'builtin.module(autotune-bufferize)' 2>&1 | FileCheck %s

// CHECK: autotune-bufferize {{.*}}buffers=2{{$}}

!T = tensor<8xf32>

// CHECK: autotune.kernel @kernel(%arg0: tensor<8xf32>) -> tensor<8xf32>
autotune.kernel @kernel(%x: !T) -> !T {
  autotune.return %x : !T
}

// The intermediate is freed after its last use, and the result is not.
// CHECK-LABEL: func.func @main(%arg0: memref<8xf32>
// CHECK-NEXT:    %[[BETWEEN:.*]] = memref.alloc()
// CHECK-NEXT:    autotune.call @kernel ins(%arg0 : {{.*}}) outs(%[[BETWEEN]] :
// CHECK-NEXT:    %[[RESULT:.*]] = memref.alloc()
// CHECK-NEXT:    autotune.call @kernel ins(%[[BETWEEN]] : {{.*}}) outs(%[[RESULT]] :
// CHECK-NEXT:    memref.dealloc %[[BETWEEN]]
// CHECK-NEXT:    return %[[RESULT]]
func.func @main(%x: !T) -> !T {
  %first = tensor.empty() : !T
  %between = autotune.call @kernel ins(%x : !T) outs(%first : !T) -> !T
  %second = tensor.empty() : !T
  %y = autotune.call @kernel ins(%between : !T) outs(%second : !T) -> !T
  return %y : !T
}

// CHECK-LABEL: func.func @affine
// CHECK:         scf.for
func.func @affine() {
  affine.for %i = 0 to 8 {
    vector.print %i : index
  }
  return
}

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-densify-operands)' 2>&1 | FileCheck %s

// CHECK: autotune-densify-operands {{.*}}copies=2{{$}}

!S = memref<8xindex, strided<[2]>>

autotune.kernel @on_tensors(%x: tensor<8xindex>) -> tensor<8xindex> {
  autotune.return %x : tensor<8xindex>
}

autotune.kernel @in_place(%x: !S) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    memref.store %i, %x[%i] : !S
  }
  autotune.return
}

// CHECK-LABEL: func.func @main
// CHECK-NEXT:    %[[IN:.*]] = memref.alloc() : memref<8xindex>
// CHECK-NEXT:    memref.copy %arg0, %[[IN]]
// CHECK-NEXT:    %[[OUT:.*]] = memref.alloc() : memref<8xindex>
// CHECK-NEXT:    autotune.call @on_tensors ins(%[[IN]] : {{.*}}) outs(%[[OUT]] :
// CHECK-NEXT:    memref.dealloc %[[IN]]
// CHECK-NEXT:    memref.copy %[[OUT]], %arg1
// CHECK-NEXT:    memref.dealloc %[[OUT]]
// CHECK-NEXT:    autotune.call @in_place ins(%arg0 :
func.func @main(%x: !S, %y: !S) {
  autotune.call @on_tensors ins(%x : !S) outs(%y : !S)
  autotune.call @in_place ins(%x : !S) outs(%x : !S)
  return
}

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-precompute)' 2>&1 | FileCheck %s

// CHECK: autotune-precompute {{.*}}functions=1{{$}}

!M = memref<2xf32>

memref.global "private" constant @weights : !M = dense<[1.0, 2.0]>

autotune.kernel @kernel(%x: tensor<2xf32>) -> tensor<2xf32> {
  autotune.return %x : tensor<2xf32>
}

// CHECK-LABEL: func.func private @main_precompute()
// CHECK-DAG:     %[[WEIGHTS:.*]] = memref.get_global @weights
// CHECK-DAG:     %[[PREPARED:.*]] = memref.get_global @main_precomputed
// CHECK:         autotune.call @kernel ins(%[[WEIGHTS]] : {{.*}}) outs(%[[PREPARED]] :
// CHECK-LABEL: func.func @main(
// CHECK-SAME:      autotune.precomputation = @main_precompute
// CHECK:         %[[PREPARED:.*]] = memref.get_global @main_precomputed
// CHECK-NEXT:    autotune.call @kernel ins(%[[PREPARED]] : {{.*}}) outs(%arg0 :
// CHECK-NEXT:    return
func.func @main(%y: !M) {
  %weights = memref.get_global @weights : !M
  %prepared = memref.alloc() : !M
  autotune.call @kernel ins(%weights : !M) outs(%prepared : !M) {autotune.once}
  autotune.call @kernel ins(%prepared : !M) outs(%y : !M)
  memref.dealloc %prepared : !M
  return
}

// The caller gets this buffer, and may change it.
// CHECK-LABEL: func.func @returned() -> memref<2xf32> {
// CHECK:         memref.alloc
// CHECK-NEXT:    autotune.call
func.func @returned() -> !M {
  %weights = memref.get_global @weights : !M
  %prepared = memref.alloc() : !M
  autotune.call @kernel ins(%weights : !M) outs(%prepared : !M) {autotune.once}
  return %prepared : !M
}

// CHECK: memref.global "private" @main_precomputed : memref<2xf32> = uninitialized {autotune.once}

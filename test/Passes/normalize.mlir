// RUN: %{counting-opt} %s -p 'builtin.module(autotune-normalize)' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-normalize{enter-parallel-loops})' | FileCheck %s --check-prefix=ENTER

// CHECK: autotune-normalize {{.*}}opsNormalized=3{{$}}

!T = tensor<8xf32>

// The splat becomes a fill, and the output that is not read becomes empty.
// CHECK-LABEL: func.func @named
// CHECK:         %[[TWO:.*]] = arith.constant 2.0{{.*}} : f32
// CHECK:         %[[FILLED:.*]] = linalg.generic {{.*}} ins(%[[TWO]] : f32)
// CHECK:         %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT:    linalg.generic {{.*}} ins(%arg0, %[[FILLED]] : {{.*}}) outs(%[[EMPTY]] :
// CHECK:           arith.mulf
func.func @named(%x: !T) -> !T {
  %twos = arith.constant dense<2.0> : !T
  %y = linalg.mul ins(%x, %twos : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

// CHECK-LABEL: func.func @empty_loop
// CHECK-NEXT:    return %arg1
func.func @empty_loop(%x: tensor<0xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %y = linalg.dot ins(%x, %x : tensor<0xf32>, tensor<0xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// The sizes of these tensors have not been bound.
// CHECK-LABEL: func.func @dynamic
// CHECK-NEXT:    linalg.exp
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @in_parallel_loop
// CHECK:         linalg.exp
// ENTER-LABEL: func.func @in_parallel_loop
// ENTER:         linalg.generic
func.func @in_parallel_loop(%x: memref<8xf32>) {
  scf.forall (%i) in (4) {
    %own = memref.alloc() : memref<8xf32>
    linalg.exp ins(%x : memref<8xf32>) outs(%own : memref<8xf32>)
  }
  return
}

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-lower-front-ends)' 2>&1 | FileCheck %s

// CHECK: autotune-lower-front-ends {{.*}}structuredOps=2{{$}}

!T = tensor<8xi32>

// CHECK-LABEL: func.func @tosa
// CHECK-NOT:     tosa.abs
// CHECK:         linalg.generic
// CHECK:           arith.maxsi
func.func @tosa(%x: !T) -> !T {
  %y = tosa.abs %x : (!T) -> !T
  return %y : !T
}

// CHECK-LABEL: func.func @on_tensors
// CHECK:         linalg.generic
// CHECK-NEXT:    ^bb0(%[[A:.*]]: i32, %[[B:.*]]: i32, %{{.*}}: i32):
// CHECK:           %[[IS_ZERO:.*]] = arith.cmpi eq, %[[B]], %c0_i32
// CHECK:           %[[DIVISOR:.*]] = arith.select %[[IS_ZERO]], %c1_i32, %[[B]]
// CHECK-NEXT:      arith.divsi %[[A]], %[[DIVISOR]]
func.func @on_tensors(%a: !T, %b: !T) -> !T {
  %y = arith.divsi %a, %b : !T
  return %y : !T
}

// The host's own division gets no guard.
// CHECK-LABEL: func.func @on_scalars
// CHECK-NEXT:    arith.divsi %arg0, %arg1
func.func @on_scalars(%a: i32, %b: i32) -> i32 {
  %y = arith.divsi %a, %b : i32
  return %y : i32
}

// RUN: %opt %s -p 'builtin.module(autotune-outline)' | FileCheck %s

!M = memref<8x8xf32>

// CHECK-LABEL: func.func @distinct
// CHECK-NOT:     linalg.
// CHECK:         autotune.call @matmul{{.*}} ins(%arg0, %arg1, %arg2 : {{.*}}) outs(%arg3 :
// CHECK-NEXT:    return
func.func @distinct(%a: !M, %b: !M, %bias: !M, %y: !M {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%y : !M)
  linalg.matmul ins(%a, %b : !M, !M) outs(%y : !M)
  linalg.add ins(%y, %bias : !M, !M) outs(%y : !M)
  return
}

// The matmul itself rules out that its inputs are its output. The bias may be.
// CHECK-LABEL: func.func @may_alias
// CHECK:         autotune.call @matmul{{.*}} ins(%arg0, %arg1 : {{.*}}) outs(%arg3 :
// CHECK-NEXT:    autotune.call @elementwise{{.*}} ins(%arg3, %arg2 : {{.*}}) outs(%arg3 :
func.func @may_alias(%a: !M, %b: !M, %bias: !M, %y: !M) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%y : !M)
  linalg.matmul ins(%a, %b : !M, !M) outs(%y : !M)
  linalg.add ins(%y, %bias : !M, !M) outs(%y : !M)
  return
}

// Fused, the ops would race if %x were %y, so the result takes a detour.
// CHECK-LABEL: func.func @detour
// CHECK:         autotune.call @elementwise{{.*}} ins(%arg0 : {{.*}}) outs(%[[T:.*]] :
// CHECK-NEXT:    memref.copy %[[T]], %arg1
func.func @detour(%x: !M, %y: !M) {
  %t = memref.alloc() : !M
  linalg.negf ins(%x : !M) outs(%t : !M)
  linalg.transpose ins(%t : !M) outs(%y : !M) permutation = [1, 0]
  memref.dealloc %t : !M
  return
}

// CHECK-LABEL: func.func @intermediate_is_returned
// CHECK-COUNT-2: autotune.call
func.func @intermediate_is_returned(%x: !M, %y: !M) -> !M {
  %t = memref.alloc() : !M
  linalg.negf ins(%x : !M) outs(%t : !M)
  linalg.exp ins(%t : !M) outs(%y : !M)
  return %t : !M
}

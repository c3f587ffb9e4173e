// RUN: %{counting-opt} %s -p 'builtin.module(autotune-carry-buffers{abi=device})' 2>&1 | FileCheck %s

// CHECK: autotune-carry-buffers {{.*}}ops=1{{$}}

!M = memref<8xf32>

// Each step takes whichever of two buffers does not hold the state.
// CHECK-LABEL:   func.func @fresh_each_step(
// CHECK-COUNT-2:   memref.alloc
// CHECK:           scf.for {{.*}} -> (index)
// CHECK-NOT:         memref.alloc
// CHECK:             scf.yield %{{.*}} : index
// CHECK:           memref.copy
// CHECK-COUNT-2:   memref.dealloc
func.func @fresh_each_step(%first: !M, %last: !M, %steps: index) {
  %c1 = arith.constant 1 : index
  %r = scf.for %t = %c1 to %steps step %c1 iter_args(%x = %first) -> !M {
    %y = memref.alloc() : !M
    linalg.negf ins(%x : !M) outs(%y : !M)
    scf.yield %y : !M
  }
  memref.copy %r, %last : !M to !M
  return
}

// A buffer that the program frees cannot be used again.
// CHECK-LABEL: func.func @frees_its_own(
// CHECK:         scf.for {{.*}} -> (memref<8xf32>)
func.func @frees_its_own(%first: !M, %steps: index) -> !M {
  %c1 = arith.constant 1 : index
  %r = scf.for %t = %c1 to %steps step %c1 iter_args(%x = %first) -> !M {
    %y = memref.alloc() : !M
    linalg.negf ins(%x : !M) outs(%y : !M)
    memref.dealloc %x : !M
    scf.yield %y : !M
  }
  return %r : !M
}

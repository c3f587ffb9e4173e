// RUN: %{counting-opt} %s -p 'builtin.module(autotune-change-abi{abi=device})' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-change-abi)' | FileCheck %s --check-prefix=HOST

// CHECK: autotune-change-abi {{.*}}functions=1{{$}}

!M = memref<8xf32>

// The result is computed in the caller's buffer.
// CHECK:      func.func @public(%arg0: f32, %[[RESULT:.*]]: memref<8xf32> {bufferize.result}, %{{.*}}: !llvm.ptr) {
// CHECK-NEXT:   linalg.fill ins(%arg0 : f32) outs(%[[RESULT]] :
// CHECK-NEXT:   return{{$}}
// HOST:       func.func @public(%arg0: f32) -> memref<8xf32>
func.func @public(%v: f32) -> !M {
  %y = memref.alloc() : !M
  linalg.fill ins(%v : f32) outs(%y : !M)
  return %y : !M
}

// CHECK: func.func private @private(%arg0: memref<8xf32>) -> memref<8xf32>
func.func private @private(%x: !M) -> !M {
  return %x : !M
}

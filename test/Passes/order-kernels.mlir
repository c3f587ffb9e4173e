// RUN: %{counting-opt} %s -p 'builtin.module(autotune-order-kernels)' --mlir-print-debuginfo --mlir-print-local-scope 2>&1 | FileCheck %s

// CHECK: autotune-order-kernels {{.*}}kernels=2{{$}}

// CHECK: autotune.kernel @first
// CHECK: } loc("first call")
// CHECK: autotune.kernel @second
// CHECK: } loc("second call")
// CHECK: func.func @main
// CHECK: autotune.kernel @users_own
// CHECK: } loc("its own place")

!T = tensor<8xf32>
!M = memref<8xf32>

func.func @main(%x: !M) {
  autotune.call @users_own ins(%x : !M) outs(%x : !M)
  autotune.call @first ins(%x : !M) outs(%x : !M) loc("first call")
  autotune.call @second ins(%x : !M) outs(%x : !M) loc("second call")
  autotune.call @first ins(%x : !M) outs(%x : !M) loc("third call")
  return
}

autotune.kernel @second(%x: !T) -> !T {
  autotune.return %x : !T
} loc(unknown)

autotune.kernel @users_own(%x: !T) -> !T {
  autotune.return %x : !T
} loc("its own place")

autotune.kernel @first(%x: !T) -> !T {
  autotune.return %x : !T
} loc(unknown)

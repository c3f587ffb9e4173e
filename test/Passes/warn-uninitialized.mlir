// RUN: %opt %s -p 'builtin.module(autotune-warn-uninitialized)' --verify-diagnostics -o /dev/null
// RUN: %{counting-opt} %s -p 'builtin.module(autotune-warn-uninitialized)' -o /dev/null 2>&1 | FileCheck %s

// CHECK: autotune-warn-uninitialized {{.*}}warnings=1{{$}}

!T = tensor<8x8xf32>

func.func @accumulates(%x: !T) -> !T {
  // expected-note @+1 {{the tensor is made here; give it values with linalg.fill}}
  %empty = tensor.empty() : !T
  // expected-warning @+1 {{this op reads an uninitialized tensor as its operand 2, so its result is undefined}}
  %y = linalg.matmul ins(%x, %x : !T, !T) outs(%empty : !T) -> !T
  return %y : !T
}

func.func @overwrites(%x: !T) -> !T {
  %empty = tensor.empty() : !T
  %y = linalg.exp ins(%x : !T) outs(%empty : !T) -> !T
  return %y : !T
}

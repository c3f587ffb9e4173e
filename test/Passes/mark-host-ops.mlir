// RUN: %{counting-opt} %s -p 'builtin.module(autotune-mark-host-ops)' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-mark-host-ops{strict})' --verify-diagnostics

// CHECK: autotune-mark-host-ops {{.*}}opsOnHost=2{{$}}

// CHECK-LABEL: func.func @odd_type
// CHECK-NEXT:    linalg.exp {autotune.on_host = "kernels cannot hold values of type memref<8xf80>"}
func.func @odd_type(%x: memref<8xf80>) {
  // expected-error @+1 {{this op cannot run on the device: kernels cannot hold values of type memref<8xf80>}}
  linalg.exp ins(%x : memref<8xf80>) outs(%x : memref<8xf80>)
  return
}

// A loop that runs in order is marked, but is no error.
// CHECK-LABEL: func.func @sequential
// CHECK:         } {autotune.on_host = "'scf.for' runs in order;
func.func @sequential(%x: memref<8xindex>, %from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    memref.store %i, %x[%i] : memref<8xindex>
  }
  return
}

// CHECK-LABEL: func.func @no_arrays
// CHECK-NOT:     autotune.on_host
func.func @no_arrays(%from: index, %to: index, %step: index) -> index {
  %sum = scf.for %i = %from to %to step %step iter_args(%before = %from) -> index {
    %next = arith.addi %before, %i : index
    scf.yield %next : index
  }
  return %sum : index
}

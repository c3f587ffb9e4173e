// RUN: %{counting-opt} %s -p 'builtin.module(autotune-specialize-samples{shape=sampled:0=12})' 2>&1 | FileCheck %s

// CHECK: autotune-specialize-samples {{.*}}versions=2{{$}}

!M = memref<?xf32>

// CHECK:       func.func private @sampled_sample(%{{.*}}: memref<12xf32>)
// CHECK:         linalg.exp
// CHECK:       func.func private @sampled_any(%{{.*}}: memref<?xf32>)
// CHECK-NEXT:    linalg.exp
// CHECK-LABEL: func.func @sampled(
// CHECK:         %[[SIZE:.*]] = memref.dim %arg0
// CHECK:         arith.cmpi eq, %[[SIZE]], %c12
// CHECK:         scf.if
// CHECK:           call @sampled_sample
// CHECK-NEXT:    } else {
// CHECK-NEXT:      call @sampled_any
func.func @sampled(%x: !M) {
  linalg.exp ins(%x : !M) outs(%x : !M)
  return
}

// CHECK-LABEL: func.func @no_sample(
// CHECK-NEXT:    linalg.exp
func.func @no_sample(%x: !M) {
  linalg.exp ins(%x : !M) outs(%x : !M)
  return
}

// RUN: %opt %s -p 'builtin.module(autotune-emit-candidates{device=host no-db},autotune-select{effort=none no-db},autotune-embed-winners)' -o %t.mlir
// RUN: %{counting-opt} %t.mlir -p 'builtin.module(autotune-place-data)' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='call @mgpuMemcpy' --implicit-check-not=autotune.kernel

// CHECK: autotune-place-data {{.*}}launches=2{{$}}

!M = memref<8xf32>

autotune.kernel @kernel(%x: tensor<8xf32>) -> tensor<8xf32> {
  autotune.return %x : tensor<8xf32>
}

// The buffer between the two kernels is never copied.
// CHECK-LABEL:   func.func @main
// CHECK:           call @mgpuMemAlloc
// CHECK:           call @mgpuMemcpy
// CHECK-COUNT-2:   gpu.launch_func {{.*}} @kernel::
// CHECK:           call @mgpuMemcpy
// CHECK-NEXT:      call @mgpuStreamSynchronize
// CHECK-NEXT:      call @mgpuMemFree
func.func @main(%x: !M, %y: !M) {
  %between = memref.alloc() : !M
  autotune.call @kernel ins(%x : !M) outs(%between : !M)
  autotune.call @kernel ins(%between : !M) outs(%y : !M)
  memref.dealloc %between : !M
  return
}

// CHECK-LABEL: func.func @no_kernels
// CHECK-NEXT:    memref.copy
// CHECK-NEXT:    return
func.func @no_kernels(%x: !M, %y: !M) {
  memref.copy %x, %y : !M to !M
  return
}

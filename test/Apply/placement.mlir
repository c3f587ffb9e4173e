// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=@mgpuMemcpy --implicit-check-not=@mgpuStreamSynchronize \
// RUN:   --implicit-check-not=autotune < %t.mlir

!T = tensor<64x64xf32>
!M = memref<64x64xf32>

// One upload, one download and one wait. The splat is stored as one element, and
// the three intermediates take turns in two blocks.
// CHECK-NOT:   memref.global {{.*}}64x64
// CHECK-LABEL: func.func @chain
// CHECK:         %[[BYTES:.*]] = arith.constant 32768 : i64
// CHECK:         llvm.call @mgpuMemPersistent
// CHECK:         llvm.call @mgpuMemAlloc(%[[BYTES]]
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NOT:     memref.alloc
// CHECK-COUNT-2: gpu.launch_func
// CHECK:         memref.alloc
// CHECK:         gpu.launch_func
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NEXT:    llvm.call @mgpuStreamSynchronize
// CHECK-NEXT:    llvm.call @mgpuMemFree
func.func @chain(%x: !T) -> !T {
  %w = arith.constant dense<0.5> : !T
  %zeros = arith.constant dense<0.0> : !T
  %a = linalg.matmul ins(%x, %w : !T, !T) outs(%zeros : !T) -> !T
  %b = linalg.matmul ins(%a, %w : !T, !T) outs(%zeros : !T) -> !T
  %c = linalg.matmul ins(%b, %w : !T, !T) outs(%zeros : !T) -> !T
  return %c : !T
}

// CHECK-LABEL: func.func @loop
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NEXT:    scf.for
// CHECK:           gpu.launch_func
// CHECK:         {{^    }}}
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NEXT:    llvm.call @mgpuStreamSynchronize
func.func @loop(%x: !M, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %steps step %c1 {
    linalg.tanh ins(%x : !M) outs(%x : !M)
  }
  return
}

// After the host has read it, the device's copy is still good.
// CHECK-LABEL: func.func @peek
// CHECK:         llvm.call @mgpuMemcpy
// CHECK:         gpu.launch_func
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NEXT:    llvm.call @mgpuStreamSynchronize
// CHECK-NEXT:    memref.load
// CHECK:         gpu.launch_func
// CHECK:         llvm.call @mgpuMemcpy
// CHECK-NEXT:    llvm.call @mgpuStreamSynchronize
func.func @peek(%x: !M, %i: index) -> f32 {
  linalg.tanh ins(%x : !M) outs(%x : !M)
  %v = memref.load %x[%i, %i] : !M
  linalg.tanh ins(%x : !M) outs(%x : !M)
  return %v : f32
}

// CHECK-DAG: llvm.func @mgpuMemcpy
// CHECK-DAG: llvm.func @mgpuStreamSynchronize

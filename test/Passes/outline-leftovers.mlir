// RUN: %{counting-opt} %s -p 'builtin.module(autotune-outline-leftovers)' 2>&1 | FileCheck %s

// CHECK: autotune-outline-leftovers {{.*}}calls=2{{$}}

!dynamic = memref<?xf32>
!dense = memref<8xf32>
!strided = memref<8xf32, strided<[2]>>

// The runtime can make the dense copy, but not the strided one.
// CHECK-LABEL: func.func @dynamic
// CHECK:         autotune.call @[[EXP:[a-z0-9_]+]] {{.*}} outs(%arg0 :
// CHECK:         autotune.call {{.*}} outs(%arg2 :
// CHECK-NEXT:    memref.copy %arg1, %arg3
func.func @dynamic(%any: !dynamic, %x: !dense, %y: !strided, %z: !dense) {
  linalg.exp ins(%any : !dynamic) outs(%any : !dynamic)
  memref.copy %x, %y : !dense to !strided
  memref.copy %x, %z : !dense to !dense
  return
}

// CHECK-LABEL: func.func @no_kernel_beside
// CHECK-NEXT:    memref.copy
func.func @no_kernel_beside(%x: !dense, %y: !strided) {
  memref.copy %x, %y : !dense to !strided
  return
}

// CHECK: autotune.kernel @[[EXP]](
// CHECK:   scf.parallel
// CHECK:     math.exp

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-outline-loops)' 2>&1 | FileCheck %s

// CHECK: autotune-outline-loops {{.*}}calls=1{{$}}

!M = memref<4x8xf32>

// CHECK-LABEL: func.func @independent
// CHECK:         autotune.call @[[KERNEL:nest[a-z0-9_]*]] ins(%arg0 : {{.*}}) outs(%arg0 :
// CHECK-NEXT:    return
func.func @independent(%x: !M) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %v = affine.load %x[%i, %j] : !M
      %e = math.exp %v : f32
      affine.store %e, %x[%i, %j] : !M
    }
  }
  return
}

// CHECK-LABEL: func.func @dependent
// CHECK-NEXT:    affine.for
func.func @dependent(%x: !M) {
  affine.for %j = 1 to 8 {
    %v = affine.load %x[0, %j - 1] : !M
    affine.store %v, %x[0, %j] : !M
  }
  return
}

// CHECK: autotune.kernel @[[KERNEL]](
// CHECK:   scf.parallel (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) =
// CHECK:     math.exp

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-outline-launches)' 2>&1 | FileCheck %s

// CHECK: autotune-outline-launches {{.*}}calls=1{{$}}

// The host's use of the knob gets the first value, and the loop is for another pass.
// CHECK-LABEL: func.func @fill
// CHECK-NOT:     autotune.{{knob|require}}
// CHECK:         %[[FIRST:.*]] = arith.constant 32 : index
// CHECK-NOT:     autotune.{{knob|require}}
// CHECK:         autotune.call @[[KERNEL:[a-z_]+]] ins(%arg1, %arg0 : {{.*}}) outs(%arg0 :
// CHECK-NEXT:    scf.forall
// CHECK:         return %[[FIRST]]

// CHECK:       autotune.kernel @[[KERNEL]](
// CHECK:         %[[BLOCK:.*]] = autotune.knob "block" [32, 64, 128]
// CHECK:         autotune.require %{{.*}}, "the array has 64 elements"
// CHECK:         gpu.launch {{.*}} threads({{.*}}) in (%{{[a-z0-9]+}} = %[[BLOCK]],
func.func @fill(%x: memref<64xf32>, %v: f32) -> index {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %block = autotune.knob "block" [32, 64, 128] : index
  %fits = arith.cmpi ule, %block, %c64 : index
  autotune.require %fits, "the array has 64 elements"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    memref.store %v, %x[%tx] : memref<64xf32>
    gpu.terminator
  }
  scf.forall (%i) in (64) {
    memref.store %v, %x[%i] : memref<64xf32>
  }
  return %block : index
}

// RUN: %opt %s -p 'builtin.module(autotune-outline)' | FileCheck %s
// RUN: not %tune %s --shape=nobody:0=4 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: not %tune %s --shape=negate:1=4 2>&1 | FileCheck %s --check-prefix=POSITION
// RUN: not %tune %s --shape=negate:0=4x4 2>&1 | FileCheck %s --check-prefix=SHAPE

// FUNCTION: a sample is given for @nobody, but there is no such function
// POSITION: there is no argument 1
// SHAPE:    argument 0 is 'memref<?xf32>', but '4x4' does not fit that

// The shapes at the calls are the samples, also behind a function that allocates.
// CHECK-DAG:   autotune.kernel @elementwise_12_f32
// CHECK-DAG:   autotune.kernel @elementwise_40_f32
// CHECK-DAG:   autotune.kernel @elementwise_N_f32(
// CHECK-LABEL: func.func @negate(
// CHECK:         call @negate_sample
// CHECK:         call @negate_sample
// CHECK:         call @negate_any
func.func @negate(%x: memref<?xf32>) {
  linalg.negf ins(%x : memref<?xf32>) outs(%x : memref<?xf32>)
  return
}

func.func @make(%n: index) -> memref<?xf32> {
  %x = memref.alloc(%n) : memref<?xf32>
  return %x : memref<?xf32>
}

func.func @main(%fixed: memref<12xf32>) {
  %a = memref.cast %fixed : memref<12xf32> to memref<?xf32>
  call @negate(%a) : (memref<?xf32>) -> ()
  %c40 = arith.constant 40 : index
  %b = call @make(%c40) : (index) -> memref<?xf32>
  call @negate(%b) : (memref<?xf32>) -> ()
  return
}

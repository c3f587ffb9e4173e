// The nest ends up in two versions of the function, as the memrefs may overlap. No sample could fix
// a bound that is read from memory, so none is asked for.
// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{device=host no-db})' -o /dev/null 2>&1 | FileCheck %s

// CHECK: remark: kernels whose sizes are not known get a best guess{{$}}
func.func @clear(%x: memref<64xf32>, %count: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.load %count[] : memref<index>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %zero, %x[%i] : memref<64xf32>
  }
  return
}

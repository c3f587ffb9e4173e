// RUN: %{counting-opt} %s -p 'builtin.module(autotune-finish)' 2> %t.counts \
// RUN:   | FileCheck %s --implicit-check-not=autotune --implicit-check-not=@unused
// RUN: FileCheck %s --check-prefix=COUNT < %t.counts
// RUN: %opt %s -p 'builtin.module(autotune-finish{emit=shared})' | FileCheck %s --check-prefix=SHARED

// COUNT: autotune-finish {{.*}}globalsErased=1{{$}}

!M = memref<2xf32>

module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  // CHECK: memref.global "private" constant @used
  memref.global "private" constant @used : !M = dense<1.0>
  memref.global "private" constant @unused : !M = dense<2.0>

  // CHECK:      func.func @main(%arg0: memref<2xf32>, %arg1: memref<2xf32>)
  // CHECK-NEXT:   memref.get_global @used
  // CHECK-NEXT:   linalg.add
  // SHARED:     func.func @main(%arg0: memref<2xf32> {llvm.readonly}, %arg1: memref<2xf32>)
  func.func @main(%x: !M {autotune.was_tensor}, %y: !M {autotune.ranges = [#autotune.range<min = 2, max = 2>]}) {
    %dead = memref.get_global @unused : !M
    %ones = memref.get_global @used : !M
    linalg.add {autotune.on_host = "a reason"} ins(%x, %ones : !M, !M) outs(%y : !M)
    return
  }
}

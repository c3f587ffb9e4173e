// RUN: %{counting-opt} %s -p 'builtin.module(autotune-embed-winners)' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-embed-winners{emit=mlir})' | FileCheck %s --check-prefix=READABLE

// CHECK: autotune-embed-winners {{.*}}binaries=1{{$}}
// CHECK: module attributes {{.*}}gpu.container_module

!T = tensor<8xf32>
!M = memref<8xf32>
#winner = #autotune.winner<candidate = <"loops", {block_x = 64, block_y = 1, order = 0, rows = 1, vector = 2}>, plan = {}, binary = "code">

module attributes {autotune.target = #autotune.target<arch = "sm_80", processors = 108, shared_bytes = 49152>} {
  // CHECK-NEXT:    gpu.binary @new [#gpu.object<#nvvm.target<{{.*}}chip = "sm_80"{{.*}}bin = "code">]
  // CHECK-NEXT:    autotune.kernel @new.kernel({{.*}}autotune.binary = @new
  // READABLE:      gpu.module @new
  // READABLE-NEXT:   gpu.func
  autotune.kernel @new(%x: !T) -> !T attributes {winner = #winner} {
    autotune.return %x : !T
  }

  // CHECK-NOT: gpu.binary
  // CHECK:     autotune.kernel @embedded({{.*}}autotune.binary = @elsewhere
  autotune.kernel @embedded(%x: !T) -> !T attributes {autotune.binary = @elsewhere, winner = #winner} {
    autotune.return %x : !T
  }

  // CHECK:      autotune.call @new.kernel
  // CHECK-NEXT: autotune.call @embedded ins
  func.func @main(%x: !M, %y: !M) {
    autotune.call @new ins(%x : !M) outs(%y : !M)
    autotune.call @embedded ins(%y : !M) outs(%x : !M)
    return
  }
}

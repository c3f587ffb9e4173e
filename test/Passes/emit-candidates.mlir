// RUN: %{counting-opt} %s -p 'builtin.module(autotune-emit-candidates{target=sm_80 no-db})' 2>&1 | FileCheck %s

// The count is that of all three kernels' lists.
// CHECK: autotune-emit-candidates {{.*}}candidates={{[1-9][0-9]+$}}
// CHECK: module attributes {autotune.target = #autotune.target<arch = "sm_80"

!T = tensor<1024xf32>
!M = memref<1024xf32>

// CHECK: autotune.kernel @repeated({{.*}}candidates = [#autotune.candidate<"loops", {{[^>]*}}>, #autotune.candidate<"loops",
autotune.kernel @repeated(%x: !T) -> !T {
  autotune.return %x : !T
}

// What runs once is not worth a search.
// CHECK: autotune.kernel @once({{.*}}candidates = [#autotune.candidate<"loops", {{[^>]*}}>]
autotune.kernel @once(%x: !T) -> !T {
  autotune.return %x : !T
}

// CHECK: autotune.kernel @pinned({{.*}}candidates = [#autotune.candidate<"mine", {}>]
autotune.kernel @pinned(%x: !T) -> !T attributes {candidates = [#autotune.candidate<"mine", {}>]} {
  autotune.return %x : !T
}

func.func @main(%x: !M, %y: !M) {
  autotune.call @once ins(%x : !M) outs(%y : !M) {autotune.once}
  autotune.call @repeated ins(%y : !M) outs(%x : !M)
  return
}

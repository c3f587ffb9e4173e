// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-fuse-memrefs)' 2>&1 | FileCheck %s

// CHECK: autotune-fuse-memrefs {{.*}}calls=3{{$}}

!M = memref<8xf32>

// CHECK-LABEL: func.func @private_link
// CHECK:         autotune.call @[[FUSED:[a-z0-9_]+]] ins(%arg0 : {{.*}}) outs(%arg1 :
// CHECK-NOT:     {{autotune.call|linalg}}
func.func @private_link(%x: !M, %y: !M {llvm.noalias}) {
  %link = memref.alloc() : !M
  linalg.exp ins(%x : !M) outs(%link : !M)
  linalg.tanh ins(%link : !M) outs(%y : !M)
  memref.dealloc %link : !M
  return
}

// The caller can see this link, so it must be written.
// CHECK-LABEL: func.func @visible_link
// CHECK-NEXT:    autotune.call {{.*}} ins(%arg0 : {{.*}}) outs(%arg1 :
// CHECK-NEXT:    autotune.call {{.*}} ins(%arg1 : {{.*}}) outs(%arg2 :
func.func @visible_link(%x: !M, %link: !M, %y: !M) {
  linalg.exp ins(%x : !M) outs(%link : !M)
  linalg.tanh ins(%link : !M) outs(%y : !M)
  return
}

// CHECK:     autotune.kernel @[[FUSED]](%{{.*}}: tensor<8xf32>) -> tensor<8xf32>
// CHECK:       math.exp
// CHECK-NOT:   autotune.return
// CHECK:       math.tanh

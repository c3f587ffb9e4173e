// Where rows vary in number and in length, the variants go by the length.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_90a no-db})' \
// RUN:   | grep -o 'autotune.symbol<[^>]*\|candidates = [^>]*' | FileCheck %s

// A few long rows come first, and get many threads.
// CHECK:      min = 1, max = 64,
// CHECK-NEXT: min = 1, max = 64,
// CHECK-NEXT: min = 2048,
// CHECK-NEXT: "rows", {{.*}} threads = {{256|512|1024}} :

// Any number of short rows get few.
// CHECK-NEXT: min = 1, max = {{[0-9][0-9][0-9][0-9][0-9][0-9]+}},
// CHECK-NEXT: min = 1, max = {{[0-9][0-9][0-9][0-9][0-9][0-9]+}},
// CHECK-NEXT: min = 1, max = {{[0-9][0-9]}},
// CHECK-NEXT: "rows", {{.*}} threads = {{[1248]}} :

// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: %run %t.mlir --check=%s --shape=softmax:0=1x2x5003
// RUN: %run %t.mlir --check=%s --shape=softmax:0=65x1x2049
// RUN: %run %t.mlir --check=%s --shape=softmax:0=70x90x3
func.func @softmax(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %y = linalg.softmax dimension(2) ins(%x : tensor<?x?x?xf32>) outs(%x : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

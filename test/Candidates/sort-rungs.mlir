// A sort's variants go by the length of its rows too. So a short row is sorted in one tile, with no merges.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_90a no-db})' \
// RUN:   | grep -o 'autotune.symbol<[^>]*\|candidates = [^>]*' | FileCheck %s

// CHECK:      min = 1, max = {{[0-9][0-9]}}, sample = 11,
// CHECK-NEXT: "sort", {{.*}} tile = 32 :

// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: %run %t.mlir --check=%s --shape=sorted:0=70x9
// RUN: %run %t.mlir --check=%s --shape=sorted:0=2x2100
func.func @sorted(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %keys, %positions = autotune.sort %x dimension(1) : tensor<?x?xf32> -> tensor<?x?xf32>, tensor<?x?xi32>
  return %keys : tensor<?x?xf32>
}

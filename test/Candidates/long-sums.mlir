// A product whose sizes all vary is also tuned where the result is small and the sum is long.

// RUN: %opt %s -p 'builtin.module(autotune-outline{shape=product:0=64..4096/8x64..4096/8,product:1=64..4096/8x64..4096/8},autotune-emit-candidates{target=sm_90a no-db})' \
// RUN:   | FileCheck %s

// CHECK: autotune.kernel @{{.*}}_v6({{.*}}sample = 184>, {{[^>]*}}sample = 2712>, {{[^>]*}}sample = 184>]
// CHECK: autotune.kernel @{{.*}}_v7({{.*}}sample = 632>, {{[^>]*}}sample = 2712>, {{[^>]*}}sample = 632>]
func.func @product(%a: tensor<?x?xbf16>, %b: tensor<?x?xbf16>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xbf16>, tensor<?x?xbf16>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %d : tensor<?x?xf32>
}

// One product may be marked for tf32. It then gets tensor cores, and is checked to their precision.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{device=host no-db})' | FileCheck %s
// RUN: %{check-candidates} %s %t.json mma-sync --device=host --sample=2

#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#out = affine_map<(m, n, k) -> (m, n)>
!T = tensor<64x64xf32>

// CHECK:     autotune.kernel {{.*}}"mma-sync"
// CHECK:       arith.mulf {{.*}} {autotune.tf32}
// CHECK-NOT: "mma-sync"
func.func @two(%a: !T, %b: !T) -> (!T, !T) {
  %zeros = arith.constant dense<0.0> : !T
  %rough = linalg.generic {indexing_maps = [#lhs, #rhs, #out], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : !T, !T) outs(%zeros : !T) {
  ^bb0(%x: f32, %y: f32, %so_far: f32):
    %product = arith.mulf %x, %y {autotune.tf32} : f32
    %sum = arith.addf %so_far, %product : f32
    linalg.yield %sum : f32
  } -> !T
  %exact = linalg.matmul ins(%b, %a : !T, !T) outs(%zeros : !T) -> !T
  return %rough, %exact : !T, !T
}

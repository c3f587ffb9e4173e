// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_90a allow=tf32,fast-math})' \
// RUN:   | FileCheck %s --check-prefix=HOPPER
// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{target=sm_80})' \
// RUN:   | FileCheck %s --check-prefix=AMPERE --implicit-check-not=hopper
// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{device=host})' \
// RUN:   | FileCheck %s --implicit-check-not=hopper

// HOPPER:      #autotune.target<arch = "sm_90a", processors = 132, shared_bytes = 232448, allow = "fast-math,tf32">
// HOPPER:      autotune.kernel @matmul_512x512x512_bf16{{.*}}candidates = [#autotune.candidate<"hopper-matmul"
// HOPPER-SAME: #autotune.candidate<"loops"
// HOPPER:      autotune.kernel @matmul_512x512x512_f32{{.*}}candidates = [#autotune.candidate<"hopper-swapped", {cluster = {{[0-9]+}} : i64, copy_lhs = 0 : i64, copy_rhs = 0 {{.*}}"hopper-matmul"

// AMPERE: candidates = [#autotune.candidate<"mma-sync"
// AMPERE: candidates = [#autotune.candidate<"register-tiled"

// CHECK-COUNT-2: candidates = [#autotune.candidate<"loops"

func.func @narrow(%a: memref<512x512xbf16>, %b: memref<512x512xbf16>, %c: memref<512x512xbf16>) {
  linalg.matmul ins(%a, %b : memref<512x512xbf16>, memref<512x512xbf16>) outs(%c : memref<512x512xbf16>)
  return
}

func.func @wide(%a: memref<512x512xf32>, %b: memref<512x512xf32>, %c: memref<512x512xf32>) {
  linalg.matmul ins(%a, %b : memref<512x512xf32>, memref<512x512xf32>) outs(%c : memref<512x512xf32>)
  return
}

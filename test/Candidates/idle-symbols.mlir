// A window may be all of its source, and may start at zero. Tuned variants serve those calls too,
// and only the window's length grows from rung to rung.

// RUN: %opt %s -p 'builtin.module(autotune-outline,autotune-emit-candidates{device=host no-db})' | FileCheck %s

// CHECK:      autotune.kernel @{{.*}}_v0(
// CHECK-SAME: autotune.symbols = [#autotune.symbol<max = {{[0-9]+}}, sample = 1>, #autotune.symbol<min = 1, {{[^>]*}}>, #autotune.symbol<max = {{[0-9]+}}, sample = 1>]
// CHECK:      autotune.kernel @{{.*}}_v1(
// CHECK-SAME: autotune.symbols = [#autotune.symbol<max = {{[0-9]+}}, sample = 1>, #autotune.symbol<min = 1, {{[^>]*}}>, #autotune.symbol<max = {{[0-9]+}}, sample = 1>]
func.func @window(%x: tensor<?x8xf32>, %start: index, %length: index) -> tensor<?x8xf32> {
  %part = tensor.extract_slice %x[%start, 0] [%length, 8] [1, 1] : tensor<?x8xf32> to tensor<?x8xf32>
  %y = math.exp %part : tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

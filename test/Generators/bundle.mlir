// REQUIRES: ptxas
// RUN: %{print-candidate} %s bundle vector=8 | FileCheck %s

// The results take one block, two and one.
// CHECK-LABEL: gpu.func @bundle_3_f32(
// CHECK:         scf.index_switch
// CHECK:         case 0
// CHECK:           math.rsqrt
// CHECK:         case 1
// CHECK:           math.exp
// CHECK:         default
// CHECK:           math.log
// CHECK:       "grid": [ 4, 1, 1 ]
func.func @scales(%a: tensor<8xf32>, %b: tensor<300xf32>, %c: tensor<2x3xf32>) -> (tensor<8xf32>, tensor<300xf32>, tensor<2x3xf32>) {
  %p = math.rsqrt %a : tensor<8xf32>
  %q = math.exp %b : tensor<300xf32>
  %r = math.log %c : tensor<2x3xf32>
  return %p, %q, %r : tensor<8xf32>, tensor<300xf32>, tensor<2x3xf32>
}

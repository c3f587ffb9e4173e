// REQUIRES: ptxas
// RUN: %{print-candidate} %s window block=128 vector=4 rows=2 columns=4 | FileCheck %s --implicit-check-not=llvm.load --implicit-check-not=scf.for

// Eight windows of 3 x 3 cover 4 x 6 pixels.
// CHECK-LABEL:    gpu.func
// CHECK-COUNT-24:   llvm.load {{.*}} -> vector<4xf32>
// CHECK-COUNT-8:    llvm.store {{.*}} : vector<4xf32>
// CHECK:          "grid": [ 8, 1, 1 ]
func.func @pool(%x: tensor<1x34x34x32xf32>) -> tensor<1x32x32x32xf32> {
  %window = tensor.empty() : tensor<3x3xf32>
  %low = arith.constant dense<0xFF800000> : tensor<1x32x32x32xf32>
  %y = linalg.pooling_nhwc_max ins(%x, %window : tensor<1x34x34x32xf32>, tensor<3x3xf32>)
      outs(%low : tensor<1x32x32x32xf32>) -> tensor<1x32x32x32xf32>
  return %y : tensor<1x32x32x32xf32>
}

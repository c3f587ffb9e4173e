// REQUIRES: ptxas
// RUN: %{print-candidate} %s unfused | FileCheck %s --implicit-check-not=gpu.func --implicit-check-not=math.exp

// A softmax becomes four launches: the maxima, the exponentials, their sums and the quotients.
// CHECK: gpu.func @rows_64x128_f32_0(
// CHECK:   arith.maxnumf
// CHECK: gpu.func @rows_64x128_f32_1(
// CHECK:   math.exp
// CHECK: gpu.func @rows_64x128_f32_2(
// CHECK:   arith.addf
// CHECK: gpu.func @rows_64x128_f32_3(
// CHECK:   arith.divf
// CHECK:   %[[RESULT:.*]] = llvm.getelementptr %arg1
// CHECK:   llvm.store %{{.*}}, %[[RESULT]]

// What they pass each other is in scratch buffers.
// CHECK: "scratch_bytes": [ 256, 32768, 256 ]

func.func @softmax(%x: tensor<64x128xf32>) -> tensor<64x128xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<64x128xf32>) outs(%x : tensor<64x128xf32>) -> tensor<64x128xf32>
  return %y : tensor<64x128xf32>
}

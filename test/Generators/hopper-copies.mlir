// A factor whose rows TMA cannot address is first copied into aligned ones.

// REQUIRES: ptxas
// RUN: %{print-candidate} --target=sm_90a %s hopper-matmul | FileCheck %s

// CHECK:     gpu.func @{{.*}}_copy
// CHECK-DAG: nvvm.cp.async.bulk.tensor
// CHECK-DAG: wgmma.mma_async
func.func @odd(%a: tensor<193x77xbf16>, %b: tensor<77x131xbf16>, %c: tensor<193x131xf32>) -> tensor<193x131xf32> {
  %sums = linalg.matmul ins(%a, %b : tensor<193x77xbf16>, tensor<77x131xbf16>) outs(%c : tensor<193x131xf32>) -> tensor<193x131xf32>
  return %sums : tensor<193x131xf32>
}

// Rows that pick their weights are dealt out to tiles, which then load their group's by TMA.

// REQUIRES: ptxas
// RUN: %{print-candidate} --target=sm_90a %s hopper-matmul tile_m=128 tile_n=128 | FileCheck %s

// CHECK: gpu.func @{{.*}}_count(
// CHECK: gpu.func @{{.*}}_deal(
// CHECK: gpu.func
// CHECK:   nvvm.cp.async.bulk.tensor
// CHECK:   nvvm.cp.async.shared.global
// CHECK:   m64n128k16

func.func @experts(%x: tensor<2048x512xbf16>, %table: tensor<8x512x256xbf16>, %ids: tensor<2048xindex>)
    -> tensor<2048x256xbf16> {
  %empty = tensor.empty() : tensor<2048x512x256xbf16>
  %weights = linalg.generic {indexing_maps = [affine_map<(m, k, n) -> (m)>, affine_map<(m, k, n) -> (m, k, n)>],
                             iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%ids : tensor<2048xindex>) outs(%empty : tensor<2048x512x256xbf16>) {
  ^bb0(%id: index, %unused: bf16):
    %k = linalg.index 1 : index
    %n = linalg.index 2 : index
    %weight = tensor.extract %table[%id, %k, %n] : tensor<8x512x256xbf16>
    linalg.yield %weight : bf16
  } -> tensor<2048x512x256xbf16>
  %zeros = arith.constant dense<0.0> : tensor<2048x256xbf16>
  %y = linalg.batch_vecmat ins(%x, %weights : tensor<2048x512xbf16>, tensor<2048x512x256xbf16>)
      outs(%zeros : tensor<2048x256xbf16>) -> tensor<2048x256xbf16>
  return %y : tensor<2048x256xbf16>
}

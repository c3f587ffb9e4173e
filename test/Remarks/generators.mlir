// A remark says why each generator without a candidate has none.

// REQUIRES: ptxas
// RUN: %tune %s --target=sm_80 --effort=none --remarks=generators -o /dev/null 2>&1 | FileCheck %s

// CHECK:      generators.mlir:[[@LINE+8]]{{.*}}hopper-matmul{{.*}}the target lacks wgmma and TMA
// CHECK:      mma-sync{{.*}}f32 factors need --allow=tf32
// CHECK-NOT:  register-tiled
// CHECK:      attention{{.*}}it takes no kernel of the kind 'contraction'
// CHECK:      rows{{.*}}the product reuses its factors, which takes tiles
// CHECK-NOT:  | loops
// CHECK:      schedule{{.*}}no transform script applies to the kernel
func.func @product(%a: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %d = linalg.matmul ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %d : tensor<64x64xf32>
}

// RUN: %tune %{examples}/append.mlir --device=host --effort=none --remarks=generators -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: transpose{{.*}}it takes a tied result only if
// DYNAMIC: schedule{{.*}}it takes only static sizes

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-clean-up)' 2>&1 | FileCheck %s

// CHECK: autotune-clean-up {{.*}}opsRemoved=1{{$}}

// A kernel keeps even a dead op, since its ops decide its hash.
// CHECK-LABEL: autotune.kernel @kernel
// CHECK-NEXT:    tensor.empty
autotune.kernel @kernel(%x: tensor<8xf32>) -> tensor<8xf32> {
  %dead = tensor.empty() : tensor<8xf32>
  autotune.return %x : tensor<8xf32>
}

// CHECK-LABEL: func.func @host
// CHECK-NEXT:    return
func.func @host(%x: tensor<8xf32>) -> tensor<8xf32> {
  %dead = tensor.empty() : tensor<8xf32>
  return %x : tensor<8xf32>
}

// The tolerance passes every built-in order of a long sum, and catches a sum
// that lacks its last step: one term in f32, and the 16 of one tensor-core
// instruction in 16 bits.

// DEFINE: %{type} =
// DEFINE: %{short} =
// DEFINE: %{check} = sed 's/f32/%{type}/g' %s > %t.mlir && \
// DEFINE:   %tune %t.mlir --device=host -o %t.whole.mlir --report=%t.json && \
// DEFINE:   %{report} %t.json 'set(statuses) <= {"ok", "not-measured", "duplicate"}' && \
// DEFINE:   %run %t.whole.mlir --check=%t.mlir && \
// DEFINE:   sed 's/4096/%{short}/g' %t.mlir | %tune - --device=host --effort=none | \
// DEFINE:   not %run - --check=%t.mlir 2>&1 | FileCheck %s

// REDEFINE: %{type} = f32
// REDEFINE: %{short} = 4095
// RUN: %{check}
// REDEFINE: %{type} = f16
// REDEFINE: %{short} = 4080
// RUN: %{check}
// REDEFINE: %{type} = bf16
// RUN: %{check}

// CHECK: of 256 elements differ

func.func @product(%a: tensor<16x8192xf32>, %b: tensor<8192x16xf32>) -> tensor<16x16xf32> {
  %lhs = tensor.extract_slice %a[0, 0] [16, 4096] [1, 1] : tensor<16x8192xf32> to tensor<16x4096xf32>
  %rhs = tensor.extract_slice %b[0, 0] [4096, 16] [1, 1] : tensor<8192x16xf32> to tensor<4096x16xf32>
  %zero = arith.constant dense<0.0> : tensor<16x16xf32>
  %c = linalg.matmul ins(%lhs, %rhs : tensor<16x4096xf32>, tensor<4096x16xf32>)
      outs(%zero : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %c : tensor<16x16xf32>
}

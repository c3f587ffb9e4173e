// RUN: mlir-opt %s --linalg-generalize-named-ops | %{counting-opt} -p 'builtin.module(autotune-fuse-tensors)' 2>&1 | FileCheck %s

// CHECK: autotune-fuse-tensors {{.*}}calls=2{{$}}

!T = tensor<8x8xf32>

// Each matmul takes its epilogue and its producer, and the two share a kernel.
// CHECK-LABEL: func.func @two_layers
// CHECK-NOT:     linalg
// CHECK:         %[[FIRST:.*]] = autotune.call @[[KERNEL:matmul_8x8x8_f32]] ins(%arg0,
// CHECK-NOT:     linalg
// CHECK:         %[[SECOND:.*]] = autotune.call @[[KERNEL]] ins(%[[FIRST]],
// CHECK-NEXT:    return %[[SECOND]]
func.func @two_layers(%x: !T, %w: !T, %bias: !T) -> !T {
  %empty = tensor.empty() : !T
  %w0 = linalg.transpose ins(%w : !T) outs(%empty : !T) permutation = [1, 0]
  %p0 = linalg.matmul ins(%x, %w0 : !T, !T) outs(%bias : !T) -> !T
  %y0 = linalg.tanh ins(%p0 : !T) outs(%empty : !T) -> !T
  %p1 = linalg.matmul ins(%y0, %w0 : !T, !T) outs(%bias : !T) -> !T
  %y1 = linalg.tanh ins(%p1 : !T) outs(%empty : !T) -> !T
  return %y1 : !T
}

// CHECK-LABEL: func.func @dynamic
// CHECK-NEXT:    linalg.generic
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK:         autotune.kernel @[[KERNEL]](
// CHECK-COUNT-2:   linalg.generic
// CHECK:           arith.mulf
// CHECK:           math.tanh
// CHECK-NOT:     autotune.kernel

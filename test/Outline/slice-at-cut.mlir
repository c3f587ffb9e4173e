// A slice that is a kernel's last shuffle gets that kernel, and does not stay a view on the host.

// RUN: %opt %s -p 'builtin.module(autotune-outline)' | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK-NOT:     {{extract_slice|subview}}
// CHECK:         return
func.func @main(%x0: tensor<210xf32>) -> tensor<5x33xf32> {
  %tall = tensor.empty() : tensor<35x6xf32>
  %a0 = tensor.expand_shape %x0 [[0, 1]] output_shape [6, 35] : tensor<210xf32> into tensor<6x35xf32>
  %b0 = linalg.transpose ins(%a0 : tensor<6x35xf32>) outs(%tall : tensor<35x6xf32>) permutation = [1, 0]
  %x1 = tensor.collapse_shape %b0 [[0, 1]] : tensor<35x6xf32> into tensor<210xf32>
  %a1 = tensor.expand_shape %x1 [[0, 1]] output_shape [6, 35] : tensor<210xf32> into tensor<6x35xf32>
  %b1 = linalg.transpose ins(%a1 : tensor<6x35xf32>) outs(%tall : tensor<35x6xf32>) permutation = [1, 0]
  %x2 = tensor.collapse_shape %b1 [[0, 1]] : tensor<35x6xf32> into tensor<210xf32>
  %a2 = tensor.expand_shape %x2 [[0, 1]] output_shape [6, 35] : tensor<210xf32> into tensor<6x35xf32>
  %b2 = linalg.transpose ins(%a2 : tensor<6x35xf32>) outs(%tall : tensor<35x6xf32>) permutation = [1, 0]
  %x3 = tensor.collapse_shape %b2 [[0, 1]] : tensor<35x6xf32> into tensor<210xf32>
  %a3 = tensor.expand_shape %x3 [[0, 1]] output_shape [6, 35] : tensor<210xf32> into tensor<6x35xf32>
  %crop = tensor.extract_slice %a3[1, 1] [5, 33] [1, 1] : tensor<6x35xf32> to tensor<5x33xf32>
  %y = math.tanh %crop : tensor<5x33xf32>
  return %y : tensor<5x33xf32>
}

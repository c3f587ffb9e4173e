// Summed in bf16, a thousand ones would stop at 256.

// RUN: %tune %s --device=host --effort=quick -o %t.mlir
// RUN: %run %t.mlir --input=main:0=1 --check=%s | FileCheck %s

// CHECK: {{^}}1000{{$}}
func.func @main(%x: tensor<1000xbf16>) -> bf16 {
  %zero = arith.constant dense<0.0> : tensor<bf16>
  %sum = linalg.dot ins(%x, %x : tensor<1000xbf16>, tensor<1000xbf16>) outs(%zero : tensor<bf16>) -> tensor<bf16>
  %value = tensor.extract %sum[] : tensor<bf16>
  %shown = arith.extf %value : bf16 to f32
  vector.print %shown : f32
  return %value : bf16
}

func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %ones = arith.constant dense<1.0> : tensor<2x2xf32>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%ones : tensor<2x2xf32>) -> tensor<2x2xf32>
  %sums = linalg.matmul ins(%square, %ones : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %shown = tensor.cast %sums : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%shown) : (tensor<*xf32>) -> ()

  // Launches in a loop, of a kernel that takes tensor maps on Hopper.
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %quarters = arith.constant dense<0.25> : tensor<64x64xf16>
  %zeros = arith.constant dense<0.0> : tensor<64x64xf32>
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %zeros) -> tensor<64x64xf32> {
    %next = linalg.matmul ins(%quarters, %quarters : tensor<64x64xf16>, tensor<64x64xf16>) outs(%sum : tensor<64x64xf32>) -> tensor<64x64xf32>
    scf.yield %next : tensor<64x64xf32>
  }
  %corner = tensor.extract %total[%c3, %c1] : tensor<64x64xf32>
  vector.print %corner : f32
  return
}

func.func private @printMemrefF32(tensor<*xf32>)

// CHECK:      [20, 21]
// CHECK-NEXT: [42, 43]
// CHECK-NEXT: {{^}}12{{$}}

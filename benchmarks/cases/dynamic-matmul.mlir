// a b, with all three sizes known only at run time.

!matrix = tensor<?x?xbf16>

func.func @forward(%a: !matrix, %b: !matrix) -> !matrix {
  %zero = arith.constant 0.0 : bf16
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : !matrix
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %b, %c1 : !matrix
  %zeros = tensor.splat %zero[%rows, %columns] : !matrix
  %c = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %c : !matrix
}

// Writes a token into a cache of any length, at a position that lives on the
// device, and moves the position on.

func.func @append(%cache: tensor<?x1024xbf16> {bufferization.writable = true},
                  %position: tensor<i64> {bufferization.writable = true},
                  %token: tensor<1024xbf16>) -> (tensor<?x1024xbf16>, tensor<i64>) {
  %now = tensor.extract %position[] : tensor<i64>
  %row = arith.index_cast %now : i64 to index
  %new = tensor.insert_slice %token into %cache[%row, 0] [1, 1024] [1, 1]
      : tensor<1024xbf16> into tensor<?x1024xbf16>
  %one = arith.constant dense<1> : tensor<i64>
  %next = arith.addi %position, %one : tensor<i64>
  return %new, %next : tensor<?x1024xbf16>, tensor<i64>
}

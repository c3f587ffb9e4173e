// The math dialect's ops on integers, of each width.

func.func @on_i8(%x: tensor<64xi8>, %n: tensor<64xi8>) -> tensor<64xi8> {
  %power = math.ipowi %x, %n : tensor<64xi8>
  %size = math.absi %power : tensor<64xi8>
  %leading = math.ctlz %size : tensor<64xi8>
  %trailing = math.cttz %x : tensor<64xi8>
  %both = arith.muli %leading, %trailing : tensor<64xi8>
  %y = math.ctpop %both : tensor<64xi8>
  return %y : tensor<64xi8>
}

func.func @on_i16(%x: tensor<64xi16>, %n: tensor<64xi16>) -> tensor<64xi16> {
  %power = math.ipowi %x, %n : tensor<64xi16>
  %size = math.absi %power : tensor<64xi16>
  %leading = math.ctlz %size : tensor<64xi16>
  %trailing = math.cttz %x : tensor<64xi16>
  %both = arith.muli %leading, %trailing : tensor<64xi16>
  %y = math.ctpop %both : tensor<64xi16>
  return %y : tensor<64xi16>
}

func.func @on_i32(%x: tensor<64xi32>, %n: tensor<64xi32>) -> tensor<64xi32> {
  %power = math.ipowi %x, %n : tensor<64xi32>
  %size = math.absi %power : tensor<64xi32>
  %leading = math.ctlz %size : tensor<64xi32>
  %trailing = math.cttz %x : tensor<64xi32>
  %both = arith.muli %leading, %trailing : tensor<64xi32>
  %y = math.ctpop %both : tensor<64xi32>
  return %y : tensor<64xi32>
}

func.func @on_i64(%x: tensor<64xi64>, %n: tensor<64xi64>) -> tensor<64xi64> {
  %power = math.ipowi %x, %n : tensor<64xi64>
  %size = math.absi %power : tensor<64xi64>
  %leading = math.ctlz %size : tensor<64xi64>
  %trailing = math.cttz %x : tensor<64xi64>
  %both = arith.muli %leading, %trailing : tensor<64xi64>
  %y = math.ctpop %both : tensor<64xi64>
  return %y : tensor<64xi64>
}

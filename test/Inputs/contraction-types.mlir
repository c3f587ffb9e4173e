// Products of the types other than f16 and bf16.

#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#nk = affine_map<(m, n, k) -> (n, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

func.func @single(%a: tensor<133x52xf32>, %b: tensor<52x140xf32>, %c: tensor<133x140xf32>) -> tensor<133x140xf32> {
  %y = linalg.matmul indexing_maps = [#mk, #kn, #mn] ins(%a, %b : tensor<133x52xf32>, tensor<52x140xf32>) outs(%c : tensor<133x140xf32>) -> tensor<133x140xf32>
  return %y : tensor<133x140xf32>
}

// Deep enough to split.
func.func @double(%a: tensor<259x18xf64>, %b: tensor<35x259xf64>, %c: tensor<18x35xf64>) -> tensor<18x35xf64> {
  %y = linalg.matmul indexing_maps = [#km, #nk, #mn] ins(%a, %b : tensor<259x18xf64>, tensor<35x259xf64>) outs(%c : tensor<18x35xf64>) -> tensor<18x35xf64>
  return %y : tensor<18x35xf64>
}

func.func @bytes(%a: tensor<37x160xi8>, %b: tensor<22x160xi8>, %c: tensor<37x22xi32>) -> tensor<37x22xi32> {
  %y = linalg.matmul indexing_maps = [#mk, #nk, #mn] ins(%a, %b : tensor<37x160xi8>, tensor<22x160xi8>) outs(%c : tensor<37x22xi32>) -> tensor<37x22xi32>
  return %y : tensor<37x22xi32>
}

// The right factor must be transposed on its way.
func.func @unsigned_bytes(%a: tensor<19x52xi8>, %b: tensor<52x21xi8>, %c: tensor<19x21xi32>) -> tensor<19x21xi32> {
  %y = linalg.matmul indexing_maps = [#mk, #kn, #mn] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<19x52xi8>, tensor<52x21xi8>) outs(%c : tensor<19x21xi32>) -> tensor<19x21xi32>
  return %y : tensor<19x21xi32>
}

// No tensor core takes these together.
func.func @mixed(%a: tensor<21x40xf16>, %b: tensor<40x36xf32>, %c: tensor<21x36xf32>) -> tensor<21x36xf32> {
  %y = linalg.matmul indexing_maps = [#mk, #kn, #mn] ins(%a, %b : tensor<21x40xf16>, tensor<40x36xf32>) outs(%c : tensor<21x36xf32>) -> tensor<21x36xf32>
  return %y : tensor<21x36xf32>
}

func.func @shorts(%a: tensor<17x24xi16>, %b: tensor<30x24xi16>, %c: tensor<17x30xi32>) -> tensor<17x30xi32> {
  %y = linalg.matmul indexing_maps = [#mk, #nk, #mn] ins(%a, %b : tensor<17x24xi16>, tensor<30x24xi16>) outs(%c : tensor<17x30xi32>) -> tensor<17x30xi32>
  return %y : tensor<17x30xi32>
}

func.func @subtracted_from_zero(%a: tensor<23x40xi32>, %b: tensor<40x18xi32>) -> tensor<23x18xi32> {
  %zeros = arith.constant dense<0> : tensor<23x18xi32>
  %y = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<23x40xi32>, tensor<40x18xi32>) outs(%zeros : tensor<23x18xi32>) {
  ^bb0(%l: i32, %u: i32, %rest: i32):
    %p = arith.muli %l, %u : i32
    %next = arith.subi %rest, %p : i32
    linalg.yield %next : i32
  } -> tensor<23x18xi32>
  return %y : tensor<23x18xi32>
}

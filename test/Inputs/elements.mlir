// Unsigned and complex elements, strided writes and negative pads. Each function is one kernel.

#id = affine_map<(i, j) -> (i, j)>
!c = complex<f32>

// CALL:
func.func @unsigned(%x: tensor<6x40xui8>) -> tensor<40x6xui8> {
  %bits = builtin.unrealized_conversion_cast %x : tensor<6x40xui8> to tensor<6x40xi8>
  %three = arith.constant dense<3> : tensor<6x40xi8>
  %third = arith.divui %bits, %three : tensor<6x40xi8>
  %back = tensor.bitcast %third : tensor<6x40xi8> to tensor<6x40xui8>
  %empty = tensor.empty() : tensor<40x6xui8>
  %turned = linalg.transpose ins(%back : tensor<6x40xui8>) outs(%empty : tensor<40x6xui8>) permutation = [1, 0]
  return %turned : tensor<40x6xui8>
}

// CALL:
func.func @unsigned_product(%a: tensor<32x64xui8>, %b: tensor<64x48xui8>) -> tensor<32x48xi32> {
  %zeros = arith.constant dense<0> : tensor<32x48xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<32x64xui8>, tensor<64x48xui8>) outs(%zeros : tensor<32x48xi32>) {
  ^bb0(%x: ui8, %y: ui8, %sum: i32):
    %p = builtin.unrealized_conversion_cast %x : ui8 to i8
    %q = builtin.unrealized_conversion_cast %y : ui8 to i8
    %wp = arith.extui %p : i8 to i32
    %wq = arith.extui %q : i8 to i32
    %product = arith.muli %wp, %wq : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<32x48xi32>
  return %r : tensor<32x48xi32>
}

// CALL:
func.func @unsigned_pad(%x: tensor<5x7xui16>, %fill: ui16) -> tensor<7x9xui16> {
  %r = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : ui16
  } : tensor<5x7xui16> to tensor<7x9xui16>
  return %r : tensor<7x9xui16>
}

// CALL:
func.func @complex(%a: tensor<20x24x!c>, %b: tensor<24x20x!c>) -> tensor<20x24x!c> {
  %empty = tensor.empty() : tensor<20x24x!c>
  %turned = linalg.transpose ins(%b : tensor<24x20x!c>) outs(%empty : tensor<20x24x!c>) permutation = [1, 0]
  %product = linalg.mul ins(%a, %turned : tensor<20x24x!c>, tensor<20x24x!c>) outs(%empty : tensor<20x24x!c>) -> tensor<20x24x!c>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : !c
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%product : tensor<20x24x!c>) outs(%empty : tensor<20x24x!c>) {
  ^bb0(%z: !c, %unused: !c):
    %turn = complex.mul %z, %i : !c
    %power = complex.exp %turn : !c
    linalg.yield %power : !c
  } -> tensor<20x24x!c>
  return %r : tensor<20x24x!c>
}

// CALL: 3x9 9x5
func.func @complex_product(%a: tensor<?x9xcomplex<f64>>, %b: tensor<9x5xcomplex<f64>>) -> tensor<?x5xcomplex<f64>> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x9xcomplex<f64>>
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %empty = tensor.empty(%rows) : tensor<?x5xcomplex<f64>>
  %zeros = linalg.fill ins(%zero : complex<f64>) outs(%empty : tensor<?x5xcomplex<f64>>) -> tensor<?x5xcomplex<f64>>
  %r = linalg.matmul ins(%a, %b : tensor<?x9xcomplex<f64>>, tensor<9x5xcomplex<f64>>) outs(%zeros : tensor<?x5xcomplex<f64>>) -> tensor<?x5xcomplex<f64>>
  return %r : tensor<?x5xcomplex<f64>>
}

// CALL:
func.func @crop(%x: tensor<8x10xf32>) -> tensor<7x3xf32> {
  %half = arith.constant 0.5 : f32
  %padded = tensor.pad %x low[1, -8] high[-2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %half : f32
  } : tensor<8x10xf32> to tensor<7x3xf32>
  %r = math.exp %padded : tensor<7x3xf32>
  return %r : tensor<7x3xf32>
}

// CALL:
func.func @interleave(%x: tensor<4x8xf16>, %y: tensor<13x16xf16>) -> tensor<13x16xf16> {
  %negated = arith.negf %x : tensor<4x8xf16>
  %mixed = tensor.insert_slice %negated into %y[2, 1] [4, 8] [3, 2] : tensor<4x8xf16> into tensor<13x16xf16>
  %r = arith.addf %mixed, %y : tensor<13x16xf16>
  return %r : tensor<13x16xf16>
}

// CALL:
func.func @strided_output(%x: tensor<5x6xi32>, %y: tensor<12x7xi32>) -> tensor<12x7xi32> {
  %sums = linalg.generic {indexing_maps = [#id, affine_map<(i, j) -> (2 * j + 1, i + 2)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<5x6xi32>) outs(%y : tensor<12x7xi32>) {
  ^bb0(%v: i32, %old: i32):
    %sum = arith.addi %v, %old : i32
    linalg.yield %sum : i32
  } -> tensor<12x7xi32>
  %r = arith.muli %sums, %y : tensor<12x7xi32>
  return %r : tensor<12x7xi32>
}

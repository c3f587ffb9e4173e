// Ops that are lowered to structured linalg before anything else.

func.func @tosa(%x: tensor<2x5x8xf32>, %w: tensor<2x8x3xf32>) -> tensor<2x5x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %x, %w, %zero, %zero : (tensor<2x5x8xf32>, tensor<2x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x5x3xf32>
  %s = tosa.sigmoid %p : (tensor<2x5x3xf32>) -> tensor<2x5x3xf32>
  %y = tosa.reduce_max %s {axis = 2 : i32} : (tensor<2x5x3xf32>) -> tensor<2x5x1xf32>
  return %y : tensor<2x5x1xf32>
}

func.func @softmax(%x: tensor<5x33xbf16>) -> tensor<5x33xbf16> {
  %e = tensor.empty() : tensor<5x33xbf16>
  %y = linalg.softmax dimension(1) ins(%x : tensor<5x33xbf16>) outs(%e : tensor<5x33xbf16>) -> tensor<5x33xbf16>
  return %y : tensor<5x33xbf16>
}

func.func @softmax_in_place(%x: memref<7x6xf32>) {
  linalg.softmax dimension(0) ins(%x : memref<7x6xf32>) outs(%x : memref<7x6xf32>)
  return
}

func.func @pack_and_unpack(%x: tensor<13x10xi32>) -> (tensor<3x4x4x4xi32>, tensor<13x10xi32>) {
  %pad = arith.constant 7 : i32
  %e = tensor.empty() : tensor<3x4x4x4xi32>
  %packed = linalg.pack %x padding_value(%pad : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4]
      into %e : tensor<13x10xi32> -> tensor<3x4x4x4xi32>
  %doubled = arith.addi %packed, %packed : tensor<3x4x4x4xi32>
  %back = linalg.unpack %doubled outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4]
      into %x : tensor<3x4x4x4xi32> -> tensor<13x10xi32>
  return %packed, %back : tensor<3x4x4x4xi32>, tensor<13x10xi32>
}

func.func @gather_and_reshape(%x: tensor<6x4x5xf32>, %at: tensor<3x2xindex>) -> tensor<2x6xf32> {
  %rows = tensor.gather %x[%at] gather_dims([0, 2]) : (tensor<6x4x5xf32>, tensor<3x2xindex>) -> tensor<3x4xf32>
  %shape = arith.constant dense<[2, 6]> : tensor<2xindex>
  %y = tensor.reshape %rows(%shape) : (tensor<3x4xf32>, tensor<2xindex>) -> tensor<2x6xf32>
  return %y : tensor<2x6xf32>
}

// Random data makes this index, and this divisor, invalid.
func.func @computed_index(%table: tensor<9xi32>, %x: tensor<400xi32>) -> tensor<400xi32> {
  %one = arith.constant 1 : i32
  %c9 = arith.constant 9 : index
  %y = linalg.map ins(%x : tensor<400xi32>) outs(%x : tensor<400xi32>) (%v: i32, %out: i32) {
    %less = arith.subi %v, %one : i32
    %square = arith.muli %v, %v : i32
    %i = arith.index_cast %square : i32 to index
    %valid = arith.cmpi ult, %i, %c9 : index
    cf.assert %valid, "index out of range"
    %entry = tensor.extract %table[%i] : tensor<9xi32>
    %quotient = arith.divsi %entry, %less : i32
    %power = math.ipowi %quotient, %v : i32
    linalg.yield %power : i32
  }
  return %y : tensor<400xi32>
}

func.func @stride_of_a_unit_dimension(%x: tensor<2x1xf32>, %low: tensor<1xf32>) -> tensor<1xf32> {
  %high = arith.constant dense<9.0> : tensor<1xf32>
  %row = tensor.extract_slice %x[0, 0] [1, 1] [3, 1] : tensor<2x1xf32> to tensor<1xf32>
  %y = math.clampf %row to [%low, %high] : tensor<1xf32>
  return %y : tensor<1xf32>
}

// Signed inputs would give only NaN.
func.func @sum_of_logarithms(%x: tensor<64xf32>, %start: tensor<f32>) -> tensor<f32> {
  %logs = math.log %x : tensor<64xf32>
  %y = linalg.reduce { arith.addf } ins(%logs : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}

// The loop still needs the old value after the new one is made.
func.func @fibonacci(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %y:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%new = %a, %old = %b) -> (tensor<8xi32>, tensor<8xi32>) {
    %next = arith.addi %new, %old : tensor<8xi32>
    scf.yield %next, %new : tensor<8xi32>, tensor<8xi32>
  }
  return %y#0 : tensor<8xi32>
}

// Exponents of other widths than the math libraries take.
func.func @integer_exponents(%x: tensor<50xf32>, %long: tensor<50xi64>, %short: tensor<50xi8>) -> (tensor<50xf32>, tensor<50xf32>) {
  %a = math.fpowi %x, %long : tensor<50xf32>, tensor<50xi64>
  %b = math.fpowi %x, %short : tensor<50xf32>, tensor<50xi8>
  return %a, %b : tensor<50xf32>, tensor<50xf32>
}

// The elements that an op skips keep their values.
func.func @partly_written(%x: tensor<30xf32>, %square: tensor<30x30xf32>, %row: tensor<61xf32>) -> (tensor<30x30xf32>, tensor<61xf32>) {
  %diagonal = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<30xf32>) outs(%square : tensor<30x30xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<30x30xf32>
  %odd = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i + 1)>], iterator_types = ["parallel"]}
      ins(%x : tensor<30xf32>) outs(%row : tensor<61xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<61xf32>
  return %diagonal, %odd : tensor<30x30xf32>, tensor<61xf32>
}

func.func @last_of_nothing(%x: tensor<4x0xf32>, %start: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x0xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// Only the strided loop is parallel: windows overlap.
func.func @strided_and_overlapping_sums(%x: tensor<9x7x3xbf16>, %start: tensor<18x15xbf16>) -> tensor<18x15xbf16> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (2 * i, 2 * j + k)>],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x : tensor<9x7x3xbf16>) outs(%start : tensor<18x15xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %sum = arith.addf %out, %in : bf16
    linalg.yield %sum : bf16
  } -> tensor<18x15xbf16>
  return %y : tensor<18x15xbf16>
}

func.func @unsigned_rescale(%x: tensor<4x8xui8>) -> (tensor<4x8xi8>, tensor<4x8xui8>) {
  %factor = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %lowest = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %signed = tosa.rescale %x, %factor, %shift, %zero, %lowest
      {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<4x8xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4x8xi8>
  %back = tosa.rescale %signed, %factor, %shift, %lowest, %zero
      {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<4x8xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4x8xui8>
  return %signed, %back : tensor<4x8xi8>, tensor<4x8xui8>
}

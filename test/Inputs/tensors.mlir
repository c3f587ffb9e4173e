// One function for each kind of op on tensors that the loops generator must take.

#each2 = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @transposed_sum(%a: tensor<12x20xf16>, %b: tensor<20x12xf16>) -> tensor<20x12xf16> {
  %e = tensor.empty() : tensor<20x12xf16>
  %t = linalg.transpose ins(%a : tensor<12x20xf16>) outs(%e : tensor<20x12xf16>) permutation = [1, 0]
  %y = linalg.add ins(%t, %b : tensor<20x12xf16>, tensor<20x12xf16>) outs(%e : tensor<20x12xf16>) -> tensor<20x12xf16>
  return %y : tensor<20x12xf16>
}

// Summed in bf16, this would be far off.
func.func @long_sum(%x: tensor<3x4099xbf16>, %start: tensor<3xbf16>) -> tensor<3xbf16> {
  %y = linalg.reduce { arith.addf } ins(%x : tensor<3x4099xbf16>) outs(%start : tensor<3xbf16>) dimensions = [1]
  return %y : tensor<3xbf16>
}

func.func @padded_conv(%x: tensor<2x9x9x4xf32>, %w: tensor<3x3x4x6xf32>, %start: tensor<2x5x5x6xf32>) -> tensor<2x150xf32> {
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %zero : f32
  } : tensor<2x9x9x4xf32> to tensor<2x11x11x4xf32>
  %c = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%p, %w : tensor<2x11x11x4xf32>, tensor<3x3x4x6xf32>) outs(%start : tensor<2x5x5x6xf32>) -> tensor<2x5x5x6xf32>
  %flat = tensor.collapse_shape %c [[0], [1, 2, 3]] : tensor<2x5x5x6xf32> into tensor<2x150xf32>
  %e = tensor.empty() : tensor<2x150xf32>
  %y = linalg.tanh ins(%flat : tensor<2x150xf32>) outs(%e : tensor<2x150xf32>) -> tensor<2x150xf32>
  return %y : tensor<2x150xf32>
}

// Small integers tie often, and the first of them must win.
func.func @argmax(%x: tensor<7x300xi8>) -> (tensor<7xi8>, tensor<7xindex>) {
  %lowest = arith.constant dense<-128> : tensor<7xi8>
  %none = arith.constant dense<0> : tensor<7xindex>
  %y:2 = linalg.generic {indexing_maps = [#each2, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<7x300xi8>) outs(%lowest, %none : tensor<7xi8>, tensor<7xindex>) {
  ^bb0(%v: i8, %best: i8, %at: index):
    %j = linalg.index 1 : index
    %better = arith.cmpi sgt, %v, %best : i8
    %max = arith.select %better, %v, %best : i8
    %where = arith.select %better, %j, %at : index
    linalg.yield %max, %where : i8, index
  } -> (tensor<7xi8>, tensor<7xindex>)
  return %y#0, %y#1 : tensor<7xi8>, tensor<7xindex>
}

// The output omits a loop that calls itself parallel, so the last value stays.
func.func @last_wins(%x: tensor<5x6xf64>, %start: tensor<5xf64>) -> tensor<5xf64> {
  %y = linalg.generic {indexing_maps = [#each2, #row], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<5x6xf64>) outs(%start : tensor<5xf64>) {
  ^bb0(%v: f64, %out: f64):
    linalg.yield %v : f64
  } -> tensor<5xf64>
  return %y : tensor<5xf64>
}

// Several steps add to one element, and the last two are never written.
func.func @scatter(%x: tensor<4x6xbf16>, %w: tensor<3xbf16>, %start: tensor<4x10xbf16>) -> tensor<4x10xbf16> {
  %y = linalg.generic {indexing_maps = [affine_map<(b, i, k) -> (b, i)>, affine_map<(b, i, k) -> (k)>,
                                        affine_map<(b, i, k) -> (b, i + k)>],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<4x6xbf16>, tensor<3xbf16>) outs(%start : tensor<4x10xbf16>) {
  ^bb0(%a: bf16, %b: bf16, %sum: bf16):
    %p = arith.mulf %a, %b : bf16
    %s = arith.addf %sum, %p : bf16
    linalg.yield %s : bf16
  } -> tensor<4x10xbf16>
  return %y : tensor<4x10xbf16>
}

func.func @gather(%table: tensor<11x8xf32>, %ids: tensor<5xi32>, %scale: f32) -> tensor<5x8xf32> {
  %e = tensor.empty() : tensor<5x8xf32>
  %y = linalg.generic {indexing_maps = [#row, #each2], iterator_types = ["parallel", "parallel"]}
      ins(%ids : tensor<5xi32>) outs(%e : tensor<5x8xf32>) {
  ^bb0(%id: i32, %out: f32):
    %i = arith.index_cast %id : i32 to index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%i, %j] : tensor<11x8xf32>
    %s = arith.mulf %v, %scale : f32
    linalg.yield %s : f32
  } -> tensor<5x8xf32>
  return %y : tensor<5x8xf32>
}

func.func @pieces(%a: tensor<6x8xi16>, %b: tensor<3xi16>) -> tensor<9x4xi16> {
  %odd = tensor.extract_slice %a[0, 1] [6, 4] [1, 2] : tensor<6x8xi16> to tensor<6x4xi16>
  %corner = tensor.extract_slice %a[3, 4] [3, 4] [1, 1] : tensor<6x8xi16> to tensor<3x4xi16>
  %both = tensor.concat dim(0) %odd, %corner : (tensor<6x4xi16>, tensor<3x4xi16>) -> tensor<9x4xi16>
  %y = tensor.insert_slice %b into %both[7, 1] [1, 3] [1, 1] : tensor<3xi16> into tensor<9x4xi16>
  return %y : tensor<9x4xi16>
}

// A sign is exact only if the sum is, whatever its order.
func.func @sign_of_product(%a: tensor<9x40xf32>, %b: tensor<40xf32>) -> tensor<9xi1> {
  %zeros = arith.constant dense<0.0> : tensor<9xf32>
  %p = linalg.matvec ins(%a, %b : tensor<9x40xf32>, tensor<40xf32>) outs(%zeros : tensor<9xf32>) -> tensor<9xf32>
  %e = tensor.empty() : tensor<9xi1>
  %y = linalg.map ins(%p, %zeros : tensor<9xf32>, tensor<9xf32>) outs(%e : tensor<9xi1>)
    (%v: f32, %zero: f32, %out: i1) {
      %positive = arith.cmpf ogt, %v, %zero : f32
      linalg.yield %positive : i1
    }
  return %y : tensor<9xi1>
}

func.func @power_iteration(%m: tensor<16x16xf32>, %v: tensor<16xf32>) -> (tensor<16xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zeros = arith.constant dense<0.0> : tensor<16xf32>
  %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %v) -> tensor<16xf32> {
    %next = linalg.matvec ins(%m, %x : tensor<16x16xf32>, tensor<16xf32>) outs(%zeros : tensor<16xf32>) -> tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  %first = tensor.extract %y[%c0] : tensor<16xf32>
  return %y, %first : tensor<16xf32>, f32
}

// Upstream gives a memref with an empty row a dynamic stride.
func.func @empty_pieces(%x: tensor<3x4xf32>, %none: tensor<3x0xf32>) -> (tensor<3x4xf32>, tensor<6x0xf32>, tensor<4x2xf32>) {
  %same = tensor.concat dim(1) %none, %x, %none : (tensor<3x0xf32>, tensor<3x4xf32>, tensor<3x0xf32>) -> tensor<3x4xf32>
  %negated = arith.negf %same : tensor<3x4xf32>
  %nothing = tensor.concat dim(0) %none, %none : (tensor<3x0xf32>, tensor<3x0xf32>) -> tensor<6x0xf32>
  %one = arith.constant 1.0 : f32
  %ones = tensor.pad %none low[1, 2] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<3x0xf32> to tensor<4x2xf32>
  return %negated, %nothing, %ones : tensor<3x4xf32>, tensor<6x0xf32>, tensor<4x2xf32>
}

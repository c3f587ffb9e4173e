// A kernel's symbols and ties must be sound for every size.

// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-emit-candidates{device=host})'

// expected-error @+1 {{a symbol's sample must be a positive multiple of its divisor}}
#symbol = #autotune.symbol<max = 64, divisor = 8, sample = 12>

// -----

// expected-error @+1 {{argument 0 is 'tensor<?xf32>', so its autotune.shape must give those sizes}}
autotune.kernel @undeclared(%x: tensor<?xf32>) -> tensor<?xf32> {
  autotune.return %x : tensor<?xf32>
}

// -----

// expected-error @+1 {{symbol 0 must be a dimension of some argument, by itself}}
autotune.kernel @hidden(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (2 * n)>}) -> tensor<?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>]} {
  autotune.return %x : tensor<?xf32>
}

// -----

// expected-error @+1 {{must tie each result to -1, or to an argument of its type that no other is tied to}}
autotune.kernel @tied_twice(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {autotune.ties = array<i64: 0, 0>} {
  autotune.return %x, %x : tensor<4xf32>, tensor<4xf32>
}

// -----

autotune.kernel @tied(%x: tensor<4xf32>) -> tensor<4xf32> attributes {autotune.ties = array<i64: 0>} {
  autotune.return %x : tensor<4xf32>
}
func.func @forgets(%x: memref<4xf32>) {
  // expected-error @+1 {{must repeat its kernel's autotune.ties}}
  autotune.call @tied ins(%x : memref<4xf32>) outs(%x : memref<4xf32>)
  return
}

// -----

autotune.kernel @tied(%x: tensor<4xf32>) -> tensor<4xf32> attributes {autotune.ties = array<i64: 0>} {
  autotune.return %x : tensor<4xf32>
}
func.func @swaps(%x: tensor<4xf32>, %y: tensor<4xf32>) {
  // expected-error @+1 {{output 0 is tied to input 0, so must be it}}
  %z = autotune.call @tied ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) {autotune.ties = array<i64: 0>} -> tensor<4xf32>
  return
}

// -----

// expected-error @+1 {{has a malformed launch in its winner's plan}}
autotune.kernel @no_symbol(%x: tensor<4xf32>) -> tensor<4xf32> attributes {winner = #autotune.winner<
    candidate = <"loops", {}>, plan = {launches = [{blocks = "s0"}]}, binary = "">} {
  autotune.return %x : tensor<4xf32>
}

// -----

autotune.kernel @two_symbols(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>},
                             %z: tensor<?xf32> {autotune.shape = affine_map<()[n, m] -> (m)>}) -> tensor<?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>, #autotune.symbol<max = 64, sample = 9>]} {
  // expected-error @+1 {{dimension 0 of operand 1 has the size s1, which does not fit the op's loops}}
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%z : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?xf32>
  autotune.return %y : tensor<?xf32>
}

// -----

autotune.kernel @from_data(%n: index, %x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}) -> tensor<?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>]} {
  // expected-error @+1 {{its dynamic sizes or offsets cannot be expressed in symbols}}
  %y = tensor.empty(%n) : tensor<?xf32>
  autotune.return %y : tensor<?xf32>
}

// -----

autotune.kernel @overruns(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}, %cache: tensor<64xf32>) -> tensor<64xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>], autotune.ties = array<i64: 1>} {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  // expected-error @+1 {{the slice must lie within dimension 0 for all values of the symbols}}
  %y = tensor.insert_slice %x into %cache[1] [%n] [1] : tensor<?xf32> into tensor<64xf32>
  autotune.return %y : tensor<64xf32>
}

// -----

autotune.kernel @slice_from_data(%n: index, %x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}, %cache: tensor<64xf32>) -> tensor<64xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>], autotune.ties = array<i64: 2>} {
  // expected-error @+1 {{its dynamic sizes or offsets cannot be expressed in symbols}}
  %y = tensor.insert_slice %x into %cache[0] [%n] [1] : tensor<?xf32> into tensor<64xf32>
  autotune.return %y : tensor<64xf32>
}

// -----

autotune.kernel @other_slice(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}, %cache: tensor<256xf32>) -> tensor<256xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>], autotune.ties = array<i64: 1>} {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %twice = arith.addi %n, %n : index
  // expected-error @+1 {{the slice must have the sizes of what is inserted}}
  %y = tensor.insert_slice %x into %cache[0] [%twice] [1] : tensor<?xf32> into tensor<256xf32>
  autotune.return %y : tensor<256xf32>
}

// -----

autotune.kernel @grows(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}) -> tensor<?x2xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>]} {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  // expected-error @+1 {{the sizes must multiply to the source's}}
  %y = tensor.expand_shape %x [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  autotune.return %y : tensor<?x2xf32>
}

// -----

// expected-error @+1 {{result 0 must have the sizes of argument 1, which it is tied to}}
autotune.kernel @shorter(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}, %z: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n + 1)>})
    -> tensor<?xf32> attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>], autotune.ties = array<i64: 1>} {
  autotune.return %x : tensor<?xf32>
}

// -----

// expected-error @+1 {{result 0 is tied to argument 0, so each element of that may be read only to compute the one that replaces it}}
autotune.kernel @shifts(%x: tensor<8xf32>) -> tensor<8xf32> attributes {autotune.ties = array<i64: 0>} {
  %tail = tensor.extract_slice %x[1] [7] [1] : tensor<8xf32> to tensor<7xf32>
  %y = tensor.insert_slice %tail into %x[0] [7] [1] : tensor<7xf32> into tensor<8xf32>
  autotune.return %y : tensor<8xf32>
}

// -----

// expected-error @+1 {{may be read only to compute the one that replaces it}}
autotune.kernel @permutes(%x: tensor<8xf32>, %order: tensor<8xindex>) -> tensor<8xf32> attributes {autotune.ties = array<i64: 0>} {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%order : tensor<8xindex>) outs(%x : tensor<8xf32>) {
  ^bb0(%a: index, %b: f32):
    %v = tensor.extract %x[%a] : tensor<8xf32>
    linalg.yield %v : f32
  } -> tensor<8xf32>
  autotune.return %y : tensor<8xf32>
}

// -----

autotune.kernel @scatters(%x: tensor<4x3xf32>, %z: tensor<6xf32>) -> tensor<6xf32> attributes {autotune.ties = array<i64: 1>} {
  // expected-error @+1 {{cannot give a tied result: its loops must cover its outputs}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i + k)>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<4x3xf32>) outs(%z : tensor<6xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<6xf32>
  autotune.return %y : tensor<6xf32>
}

// -----

autotune.kernel @chain(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}, %z: tensor<f32>) -> tensor<f32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>], autotune.ties = array<i64: 1>} {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%z : tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  // expected-error @+1 {{a kernel with ties holds at most one reduction}}
  %w = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  autotune.return %w : tensor<f32>
}

// -----

autotune.kernel @halves(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>}) -> tensor<?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 64, sample = 9>]} {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  // expected-error @+1 {{its value cannot be expressed in symbols}}
  %half = arith.divui %n, %c2 : index
  %y = tensor.extract_slice %x[0] [%half] [1] : tensor<?xf32> to tensor<?xf32>
  autotune.return %y : tensor<?xf32>
}

// -----

// expected-error @+1 {{the kernel's autotune.kind is "attention", but its body is of the kind "pointwise"}}
autotune.kernel @stale(%x: tensor<8xf32>) -> tensor<8xf32> attributes {autotune.kind = "attention"} {
  autotune.return %x : tensor<8xf32>
}

// -----

// expected-error @+1 {{a range must lie from 0 to 2^40, and hold a positive multiple of its divisor}}
#range = #autotune.range<min = 9, max = 15, divisor = 8>

// -----

// expected-error @+1 {{must name only kernels of its own type and number of symbols as variants}}
autotune.kernel @lonely(%x: tensor<8xf32>) -> tensor<8xf32> attributes {autotune.variants = [@missing]} {
  autotune.return %x : tensor<8xf32>
}

// -----

func.func @unsized(%x: tensor<?xf32>) {
  // expected-error @+1 {{needs one size for each dynamic dimension}}
  %y = autotune.shaped %x[] : tensor<?xf32>
  return
}

// Functions of dynamic shapes for a library. Support/call_any_shape.py calls them.
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
!rows = tensor<?x4xf32>
!list = tensor<?xf32>

autotune.kernel @plus(%x: !rows {autotune.shape = affine_map<()[n] -> (n, 4)>},
                      %y: !rows {autotune.shape = affine_map<()[n] -> (n, 4)>}) -> !rows
    attributes {autotune.symbols = [#autotune.symbol<max = 100000, sample = 70>]} {
  %sum = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]} ins(%x : !rows) outs(%y : !rows) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %a, %b : f32
    linalg.yield %c : f32
  } -> !rows
  autotune.return %sum : !rows
}

// 3x + y in three kernels, as a list. Two buffers lie between them.
func.func @chain(%x: !rows, %y: !rows) -> !list {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !rows
  %e0 = tensor.empty(%n) : !rows
  %e1 = tensor.empty(%n) : !rows
  %e2 = tensor.empty(%n) : !rows
  %a = autotune.call @plus ins(%x, %y : !rows, !rows) outs(%e0 : !rows) -> !rows
  %b = autotune.call @plus ins(%x, %a : !rows, !rows) outs(%e1 : !rows) -> !rows
  %c = autotune.call @plus ins(%x, %b : !rows, !rows) outs(%e2 : !rows) -> !rows
  %flat = tensor.collapse_shape %c [[0, 1]] : !rows into !list
  return %flat : !list
}

// A list is doubled as rows of four, and also given back as it is.
func.func @reshaped(%x: !list) -> (!rows, !list) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c400 = arith.constant 400 : index
  %length = tensor.dim %x, %c0 : !list
  %isShort = arith.cmpi sle, %length, %c400 : index
  cf.assert %isShort, "the list is too long"
  %n = arith.divui %length, %c4 : index
  %split = tensor.expand_shape %x [[0, 1]] output_shape [%n, 4] : !list into !rows
  %empty = tensor.empty(%n) : !rows
  %twice = autotune.call @plus ins(%split, %split : !rows, !rows) outs(%empty : !rows) -> !rows
  return %twice, %x : !rows, !list
}

// The result's size is a scalar argument.
func.func @window(%x: !list, %start: index, %length: index) -> !list {
  %part = tensor.extract_slice %x[%start] [%length] [1] : !list to !list
  %empty = tensor.empty(%length) : !list
  %y = linalg.negf ins(%part : !list) outs(%empty : !list) -> !list
  return %y : !list
}

// Rows with a gap between them.
func.func @strided(%x: memref<?x4xf32, strided<[?, 1], offset: ?>>, %y: memref<?x4xf32> {llvm.noalias}) {
  linalg.negf ins(%x : memref<?x4xf32, strided<[?, 1], offset: ?>>) outs(%y : memref<?x4xf32>)
  return
}

// A row is written into a cache, at a position that is known only at run time.
func.func @append(%cache: !rows {bufferization.writable = true}, %row: tensor<1x4xf32>, %position: index) -> !rows {
  %new = tensor.insert_slice %row into %cache[%position, 0] [1, 4] [1, 1] : tensor<1x4xf32> into !rows
  return %new : !rows
}

// The result may take the argument's memory, though no element stays where it is.
func.func @turned(%x: tensor<5x5xf32> {bufferization.writable = true}) -> tensor<5x5xf32> {
  %empty = tensor.empty() : tensor<5x5xf32>
  %y = linalg.transpose ins(%x : tensor<5x5xf32>) outs(%empty : tensor<5x5xf32>) permutation = [1, 0]
  return %y : tensor<5x5xf32>
}

// Each array is the last twice, and the one before. Only the kernel says that their sizes stay the same.
func.func @rotated(%a: !rows, %b: !rows, %steps: index) -> !rows {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%old = %a, %now = %b) -> (!rows, !rows) {
    %n = tensor.dim %old, %c0 : !rows
    %empty = tensor.empty(%n) : !rows
    %spare = tensor.empty(%n) : !rows
    %sum = autotune.call @plus ins(%old, %now : !rows, !rows) outs(%spare : !rows) -> !rows
    %new = autotune.call @plus ins(%sum, %now : !rows, !rows) outs(%empty : !rows) -> !rows
    scf.yield %now, %new : !rows, !rows
  }
  return %last#1 : !rows
}

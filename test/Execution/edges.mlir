// A candidate that is right at its sample is still caught if it is wrong for one element, or one
// past a tile.
// RUN: %{python} %{support}/plant_fault.py %{plugin} %s %t host loops none least past | FileCheck %s

// CHECK: none: ok
// CHECK: least: wrong-result: with its symbols at 1, in operand
// CHECK: past: wrong-result: with its symbols at 257, in operand

#each = affine_map<(i) -> (i)>

autotune.kernel @negate(%x: tensor<?xf32> {autotune.shape = affine_map<()[n] -> (n)>},
                        %n: index {autotune.shape = affine_map<()[n] -> (n)>}) -> tensor<?xf32>
    attributes {autotune.symbols = [#autotune.symbol<max = 1000, sample = 100>]} {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %bad = arith.constant -1 : index // unless past
    //past %bad = arith.constant 256 : index
    %i = linalg.index 0 : index
    %hit = arith.cmpi eq, %i, %bad : index // unless least
    //least %one = arith.constant 1 : index
    //least %hit = arith.cmpi eq, %n, %one : index
    %negated = arith.negf %in : f32
    %chosen = arith.select %hit, %in, %negated : f32
    linalg.yield %chosen : f32
  } -> tensor<?xf32>
  autotune.return %y : tensor<?xf32>
}

// Scatters, in each form that a program can have them. Random indices repeat.

// CALL:
func.func @add_rows(%rows: tensor<3x70x24xf32>, %ids: tensor<3x70xi64>) -> tensor<50x24xf32> {
  %zeros = arith.constant dense<0.0> : tensor<50x24xf32>
  %new = autotune.scatter %rows into %zeros[%ids] dimensions [0]
      : tensor<3x70x24xf32> into tensor<50x24xf32>[tensor<3x70xi64>] {
  ^bb0(%old: f32, %update: f32):
    %sum = arith.addf %old, %update : f32
    autotune.yield %sum : f32
  }
  return %new : tensor<50x24xf32>
}

// Some indices are out of range on each side.
// CALL:
func.func @histogram(%ids: tensor<4500xi32>, %counts: tensor<37xi32>) -> tensor<37xi32> {
  %ones = arith.constant dense<1> : tensor<4500xi32>
  %nine = arith.constant dense<9> : tensor<4500xi32>
  %twice = arith.addi %ids, %ids : tensor<4500xi32>
  %bins = arith.subi %twice, %nine : tensor<4500xi32>
  %new = autotune.scatter %ones into %counts[%bins] dimensions [0]
      : tensor<4500xi32> into tensor<37xi32>[tensor<4500xi32>] {
  ^bb0(%old: i32, %update: i32):
    %sum = arith.addi %old, %update : i32
    autotune.yield %sum : i32
  }
  return %new : tensor<37xi32>
}

// CALL:
func.func @cache(%cache: tensor<2x3x20x16xbf16> {bufferization.writable = true}, %rows: tensor<9x2x3x16xbf16>,
                 %positions: tensor<9xi64>) -> tensor<2x3x20x16xbf16> {
  %new = autotune.scatter %rows into %cache[%positions] dimensions [2]
      : tensor<9x2x3x16xbf16> into tensor<2x3x20x16xbf16>[tensor<9xi64>] {
  ^bb0(%old: bf16, %update: bf16):
    autotune.yield %update : bf16
  }
  return %new : tensor<2x3x20x16xbf16>
}

// In place, with a combiner to which the order matters.
// CALL:
func.func @ordered(%table: tensor<5x6x7xi32> {bufferization.writable = true}, %updates: tensor<200x6xi32>,
                   %i: tensor<200xi32>, %k: tensor<200xindex>) -> tensor<5x6x7xi32> {
  %three = arith.constant 3 : i32
  %new = autotune.scatter %updates into %table[%k, %i] dimensions [2, 0]
      : tensor<200x6xi32> into tensor<5x6x7xi32>[tensor<200xindex>, tensor<200xi32>] {
  ^bb0(%old: i32, %update: i32):
    %scaled = arith.muli %old, %three : i32
    %sum = arith.addi %scaled, %update : i32
    autotune.yield %sum : i32
  }
  return %new : tensor<5x6x7xi32>
}

// CALL:
func.func @upstream(%source: tensor<11x1x8x1xf32>, %dest: tensor<6x8x6xf32>, %indices: tensor<11x2xindex>) -> tensor<6x8x6xf32> {
  %new = tensor.scatter %source into %dest[%indices] scatter_dims([0, 2]) unique
      : (tensor<11x1x8x1xf32>, tensor<6x8x6xf32>, tensor<11x2xindex>) -> tensor<6x8x6xf32>
  return %new : tensor<6x8x6xf32>
}

// CALL:
func.func @tosa(%dest: tensor<3x30x4xf16>, %indices: tensor<3x10xi32>, %input: tensor<3x10x4xf16>) -> tensor<3x30x4xf16> {
  %new = tosa.scatter %dest, %indices, %input : (tensor<3x30x4xf16>, tensor<3x10xi32>, tensor<3x10x4xf16>) -> tensor<3x30x4xf16>
  return %new : tensor<3x30x4xf16>
}

// CALL: 1x8 1 1x8
// CALL: 0x8 0 5x8
// CALL: 4500x8 4500 90x8
func.func @any_size(%rows: tensor<?x8xf32>, %ids: tensor<?xi32>, %table: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %new = autotune.scatter %rows into %table[%ids] dimensions [0]
      : tensor<?x8xf32> into tensor<?x8xf32>[tensor<?xi32>] {
  ^bb0(%old: f32, %update: f32):
    %sum = arith.addf %old, %update : f32
    autotune.yield %sum : f32
  }
  return %new : tensor<?x8xf32>
}

// Every f32 rounds to the nearest bf16, and ties to even.

// REQUIRES: gpu
// RUN: %tune %s --device=cuda --effort=none --strict -o %t.mlir
// RUN: %run %t.mlir | FileCheck %s

// CHECK: misrounded: 0{{$}}

func.func @main() {
  %zero = arith.constant 0 : i64
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %half = arith.constant 0x7fff : i32
  %empty = tensor.empty() : tensor<65536xi64>
  %zeros = linalg.fill ins(%zero : i64) outs(%empty : tensor<65536xi64>) -> tensor<65536xi64>
  %counts = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%zeros : tensor<65536xi64>) outs(%zeros : tensor<65536xi64>) {
  ^bb0(%unused: i64, %roundings: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %high = arith.index_cast %i : index to i32
    %low = arith.index_cast %j : index to i32
    %shifted = arith.shli %high, %c16 : i32
    %bits = arith.ori %shifted, %low : i32
    %x = arith.bitcast %bits : i32 to f32
    %is_number = arith.cmpf ord, %x, %x : f32

    %narrow = arith.truncf %x : f32 to bf16
    %rounded = arith.extf %narrow : bf16 to f32
    %rounded_bits = arith.bitcast %rounded : f32 to i32
    %is_odd = arith.andi %high, %c1 : i32
    %bias = arith.addi %half, %is_odd : i32
    %biased = arith.addi %bits, %bias : i32
    %kept = arith.shrui %biased, %c16 : i32
    %nearest = arith.shli %kept, %c16 : i32
    %is_off = arith.cmpi ne, %rounded_bits, %nearest : i32
    %is_misrounded = arith.andi %is_off, %is_number : i1
    %misrounded = arith.extui %is_misrounded : i1 to i64
    %next_roundings = arith.addi %roundings, %misrounded : i64
    linalg.yield %next_roundings : i64
  } -> tensor<65536xi64>

  %start = arith.constant dense<0> : tensor<i64>
  %total = linalg.reduce { arith.addi } ins(%counts : tensor<65536xi64>) outs(%start : tensor<i64>) dimensions = [0]
  %count = tensor.extract %total[] : tensor<i64>
  vector.print str "misrounded: "
  vector.print %count : i64
  return
}

// The reciprocal of every f32, and its rounding to bf16, have the bits that IEEE 754 gives them.

// REQUIRES: gpu
// RUN: %tune %s --device=cuda --effort=none --strict -o %t.mlir
// RUN: %run %t.mlir | FileCheck %s

// CHECK: ( 0, 0 )

func.func @main() {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1.0 : f32
  %wide_one = arith.constant 1.0 : f64
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %half = arith.constant 0x7fff : i32
  %empty = tensor.empty() : tensor<65536xi64>
  %zeros = linalg.fill ins(%zero : i64) outs(%empty : tensor<65536xi64>) -> tensor<65536xi64>
  %counts:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%zeros : tensor<65536xi64>) outs(%zeros, %zeros : tensor<65536xi64>, tensor<65536xi64>) {
  ^bb0(%unused: i64, %reciprocals: i64, %roundings: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %high = arith.index_cast %i : index to i32
    %low = arith.index_cast %j : index to i32
    %shifted = arith.shli %high, %c16 : i32
    %bits = arith.ori %shifted, %low : i32
    %x = arith.bitcast %bits : i32 to f32
    %is_number = arith.cmpf ord, %x, %x : f32

    %fast = arith.divf %one, %x : f32
    %wide = arith.extf %x : f32 to f64
    %quotient = arith.divf %wide_one, %wide : f64
    %exact = arith.truncf %quotient : f64 to f32
    %fast_bits = arith.bitcast %fast : f32 to i32
    %exact_bits = arith.bitcast %exact : f32 to i32
    %differs = arith.cmpi ne, %fast_bits, %exact_bits : i32
    %is_wrong = arith.andi %differs, %is_number : i1
    %wrong = arith.extui %is_wrong : i1 to i64
    %next_reciprocals = arith.addi %reciprocals, %wrong : i64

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
    linalg.yield %next_reciprocals, %next_roundings : i64, i64
  } -> (tensor<65536xi64>, tensor<65536xi64>)

  %start = arith.constant dense<0> : tensor<i64>
  %first = linalg.reduce { arith.addi } ins(%counts#0 : tensor<65536xi64>) outs(%start : tensor<i64>) dimensions = [0]
  %second = linalg.reduce { arith.addi } ins(%counts#1 : tensor<65536xi64>) outs(%start : tensor<i64>) dimensions = [0]
  %a = tensor.extract %first[] : tensor<i64>
  %b = tensor.extract %second[] : tensor<i64>
  %both = vector.from_elements %a, %b : vector<2xi64>
  vector.print %both : vector<2xi64>
  return
}

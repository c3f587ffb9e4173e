// The GPU's faster forms of division round as division does, for every input.
// A quotient in the next wider type is exact enough to be rounded a second time.

// REQUIRES: gpu
// RUN: %tune %s --device=cuda --effort=none --strict -o %t.mlir
// RUN: %run %t.mlir --entry=reciprocals | FileCheck %s
// RUN: %run %t.mlir --entry=by_constants | FileCheck %s

// The divisor of a sigmoid takes a shorter way.
// RUN: sed 's/^ *%%x = arith.bitcast %%bits : i32 to f32/%%any = arith.bitcast %%bits : i32 to f32 %%power = math.exp %%any : f32 %%x = arith.addf %%power, %%one : f32/' %s > %t.sigmoid.mlir
// RUN: grep math.exp %t.sigmoid.mlir | grep -v RUN
// RUN: %tune %t.sigmoid.mlir --device=cuda --effort=none --strict -o %t.mlir
// RUN: %run %t.mlir --entry=reciprocals | FileCheck %s

// CHECK: misrounded: 0{{$}}

func.func private @print_sum(%counts: tensor<65536xi64>) {
  %start = arith.constant dense<0> : tensor<i64>
  %total = linalg.reduce { arith.addi } ins(%counts : tensor<65536xi64>) outs(%start : tensor<i64>) dimensions = [0]
  %count = tensor.extract %total[] : tensor<i64>
  vector.print str "misrounded: "
  vector.print %count : i64
  return
}

func.func @reciprocals() {
  %c16 = arith.constant 16 : i32
  %one = arith.constant 1.0 : f32
  %wide_one = arith.constant 1.0 : f64
  %zeros = arith.constant dense<0> : tensor<65536xi64>
  %counts = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%zeros : tensor<65536xi64>) outs(%zeros : tensor<65536xi64>) {
  ^bb0(%unused: i64, %count: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %high = arith.index_cast %i : index to i32
    %low = arith.index_cast %j : index to i32
    %shifted = arith.shli %high, %c16 : i32
    %bits = arith.ori %shifted, %low : i32
    %x = arith.bitcast %bits : i32 to f32
    %is_number = arith.cmpf ord, %x, %x : f32

    %got = arith.divf %one, %x : f32
    %wide = arith.extf %x : f32 to f64
    %quotient = arith.divf %wide_one, %wide : f64
    %nearest = arith.truncf %quotient : f64 to f32
    %got_bits = arith.bitcast %got : f32 to i32
    %nearest_bits = arith.bitcast %nearest : f32 to i32
    %is_off = arith.cmpi ne, %got_bits, %nearest_bits : i32
    %is_misrounded = arith.andi %is_off, %is_number : i1
    %misrounded = arith.extui %is_misrounded : i1 to i64
    %next = arith.addi %count, %misrounded : i64
    linalg.yield %next : i64
  } -> tensor<65536xi64>
  func.call @print_sum(%counts) : (tensor<65536xi64>) -> ()
  return
}

// No factor is exact for the f16 divisor, since some of its quotients are ties.
func.func @by_constants() {
  %two = arith.constant 2.0 : bf16
  %wide_root = arith.constant 1.4140625 : f32
  %divisor = arith.constant 14.0 : f16
  %wide_divisor = arith.constant 14.0 : f32
  %empty = tensor.empty() : tensor<65536xi64>
  %counts = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<65536xi64>) {
  ^bb0(%unused: i64):
    %i = linalg.index 0 : index
    %bits = arith.index_cast %i : index to i16

    %x = arith.bitcast %bits : i16 to bf16
    %root = math.sqrt %two : bf16
    %got_x = arith.divf %x, %root : bf16
    %wide_x = arith.extf %x : bf16 to f32
    %quotient_x = arith.divf %wide_x, %wide_root : f32
    %nearest_x = arith.truncf %quotient_x : f32 to bf16
    %is_x_off = arith.cmpf one, %got_x, %nearest_x : bf16

    %y = arith.bitcast %bits : i16 to f16
    %got_y = arith.divf %y, %divisor : f16
    %wide_y = arith.extf %y : f16 to f32
    %quotient_y = arith.divf %wide_y, %wide_divisor : f32
    %nearest_y = arith.truncf %quotient_y : f32 to f16
    %is_y_off = arith.cmpf one, %got_y, %nearest_y : f16

    %is_off = arith.ori %is_x_off, %is_y_off : i1
    %misrounded = arith.extui %is_off : i1 to i64
    linalg.yield %misrounded : i64
  } -> tensor<65536xi64>
  func.call @print_sum(%counts) : (tensor<65536xi64>) -> ()
  return
}

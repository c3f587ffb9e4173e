// Right kernels pass where terms cancel, where a rounding is amplified or tips a
// comparison, and where sums are added in any order.

// RUN: %tune %s --device=host --effort=default --verify -o %t.mlir --report=%t.json 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: %{report} %t.json 'set(statuses) <= {"ok", "not-measured", "duplicate"}' 'all(each["status"] == "ok" for each in winners)'
// RUN: %if gpu %{ %tune %s --device=cuda --verify -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=warning --implicit-check-not=failed %}

// A small element is held to its own size, and not to that of the others.
// RUN: sed 's/1.0e-6 : f32/1.001e-6 : f32/' %s > %t.other.mlir
// RUN: not %run %t.mlir --entry=uneven --check=%t.other.mlir 2>&1 | FileCheck %s --check-prefix=UNEVEN
// UNEVEN: check failed: in result 0, 1 of 64 elements differ; element 0 is

// CHECK-COUNT-7: verified @

!matrix = tensor<64x2048xf32>
!column = tensor<64xf32>
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func private @sum(%x: !matrix) -> !column {
  %zeros = arith.constant dense<0.0> : !column
  %sums = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%zeros : !column) dimensions = [1]
  return %sums : !column
}

// Every result is zero but for rounding, and the terms of a row share the error
// of its mean, which a bf16 makes large.
func.func @cancels(%x: !matrix) -> !column {
  %sums = call @sum(%x) : (!matrix) -> !column
  %centred = linalg.generic {indexing_maps = [#each, #row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sums : !matrix, !column) outs(%x : !matrix) {
  ^bb0(%v: f32, %sum: f32, %out: f32):
    %length = arith.constant 2048.0 : f32
    %mean = arith.divf %sum, %length : f32
    %rounded = arith.truncf %mean : f32 to bf16
    %wide = arith.extf %rounded : bf16 to f32
    %rest = arith.subf %v, %wide : f32
    linalg.yield %rest : f32
  } -> !matrix
  %nothing = call @sum(%centred) : (!matrix) -> !column
  return %nothing : !column
}

func.func @near_a_pole(%x: !matrix) -> !column {
  %sums = call @sum(%x) : (!matrix) -> !column
  %inverses = linalg.reciprocal ins(%sums : !column) outs(%sums : !column) -> !column
  %y = math.tan %inverses : !column
  return %y : !column
}

// The sums are so large that their last places show in the integers.
func.func @quantized(%x: !matrix) -> tensor<64xi32> {
  %sums = call @sum(%x) : (!matrix) -> !column
  %scale = arith.constant dense<3.0e6> : !column
  %scaled = arith.mulf %sums, %scale : !column
  %y = arith.fptosi %scaled : !column to tensor<64xi32>
  return %y : tensor<64xi32>
}

// Two orders of one sum, compared.
func.func @tied(%x: !matrix) -> tensor<64xi1> {
  %forward = call @sum(%x) : (!matrix) -> !column
  %reversed = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 2047 - j)>, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x : !matrix) outs(%x : !matrix) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> !matrix
  %backward = call @sum(%reversed) : (!matrix) -> !column
  %y = arith.cmpf olt, %forward, %backward : !column
  return %y : tensor<64xi1>
}

func.func @uneven(%x: !matrix) -> !column {
  %sums = call @sum(%x) : (!matrix) -> !column
  %tiny = arith.constant 1.0e-6 : f32
  %y = linalg.map ins(%sums : !column) outs(%sums : !column) (%sum: f32, %out: f32) {
    %i = linalg.index 0 : index
    %c0 = arith.constant 0 : index
    %is_first = arith.cmpi eq, %i, %c0 : index
    %small = arith.mulf %sum, %tiny : f32
    %result = arith.select %is_first, %small, %sum : f32
    linalg.yield %result : f32
  }
  return %y : !column
}

// Bounds pass through loops and branches on the host too.
func.func @iterated(%x: !matrix, %keeps: i1) -> (!column, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %sums = call @sum(%x) : (!matrix) -> !column
  %y, %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%state = %sums, %so_far = %zero) -> (!column, f32) {
    %next = math.tanh %state : !column
    %one = tensor.extract %next[%i] : !column
    %more = scf.if %keeps -> f32 {
      %added = arith.addf %so_far, %one : f32
      scf.yield %added : f32
    } else {
      scf.yield %one : f32
    }
    scf.yield %next, %more : !column, f32
  }
  return %y, %total : !column, f32
}

func.func @histogram(%weights: memref<300000xf32> {llvm.noalias}, %bins: memref<5xf32> {llvm.noalias}) {
  %c5 = arith.constant 5 : index
  scf.forall (%i) in (300000) {
    %weight = memref.load %weights[%i] : memref<300000xf32>
    %bin = arith.remui %i, %c5 : index
    %old = memref.atomic_rmw addf %weight, %bins[%bin] : (f32, memref<5xf32>) -> f32
  }
  return
}

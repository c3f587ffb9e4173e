// Random offsets would send this kernel far outside its buffer.

// RUN: echo 'func.func @make() -> tensor<5xi32> { %%c = arith.constant dense<[5000000, 5000002, 5000002, 5000007, 5000009]> : tensor<5xi32> return %%c : tensor<5xi32> }' \
// RUN:   | %tune - --device=host --effort=none | %run - --output=%t.npy
// RUN: rm -f %t.sqlite
// RUN: mlir-autotune tune %s --db=%t.sqlite --device=host --effort=quick --input=row_sums:0=%t.npy -o %t.mlir --report=%t.json
// RUN: %{report} %t.json '[each["status"] for each in winners].count("ok") == 1'
// RUN: %run %t.mlir --check=%s --input=row_sums:0=%t.npy

// The data is part of the database's key.
// RUN: not mlir-autotune tune %s --db=%t.sqlite --device=host --require-db -o /dev/null 2>&1 | FileCheck %s
// CHECK: error: {{.*}}database

func.func @row_sums(%starts: memref<5xi32>, %values: memref<9xf32>, %sums: memref<4xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %base = arith.constant 5000000 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%row) = (%c0) to (%c4) step (%c1) {
    %next = arith.addi %row, %c1 : index
    %a = memref.load %starts[%row] : memref<5xi32>
    %b = memref.load %starts[%next] : memref<5xi32>
    %begin = arith.index_cast %a : i32 to index
    %end = arith.index_cast %b : i32 to index
    %sum = scf.for %i = %begin to %end step %c1 iter_args(%partial = %zero) -> f32 {
      %position = arith.subi %i, %base : index
      %value = memref.load %values[%position] : memref<9xf32>
      %more = arith.addf %partial, %value : f32
      scf.yield %more : f32
    }
    memref.store %sum, %sums[%row] : memref<4xf32>
  }
  return
}

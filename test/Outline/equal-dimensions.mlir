// Dimensions that reach the ops only as a product can be asserted to be equal.

// RUN: %opt %s -p 'builtin.module(autotune-outline{strict})' | FileCheck %s --implicit-check-not=autotune.call
// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: %run %t.mlir --check=%s --entry=asserted --shape=asserted:0=3x5x4 --shape=asserted:1=3x5x4
// RUN: not %run %t.mlir --entry=asserted --shape=asserted:0=3x5x4 --shape=asserted:1=5x3x4 2>&1 | grep 'the batches differ'

// CHECK-LABEL: func.func @asserted(
// CHECK-COUNT-2: cf.assert
// CHECK:         autotune.call
func.func @asserted(%x: tensor<?x?x4xf32>, %y: tensor<?x?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x4xf32>
  %y0 = tensor.dim %y, %c0 : tensor<?x?x4xf32>
  %x1 = tensor.dim %x, %c1 : tensor<?x?x4xf32>
  %y1 = tensor.dim %y, %c1 : tensor<?x?x4xf32>
  %batches = arith.cmpi eq, %x0, %y0 : index
  cf.assert %batches, "the batches differ"
  %lengths = arith.cmpi eq, %x1, %y1 : index
  cf.assert %lengths, "the lengths differ"
  %a = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x4xf32> into tensor<?x4xf32>
  %b = tensor.collapse_shape %y [[0, 1], [2]] : tensor<?x?x4xf32> into tensor<?x4xf32>
  %power = math.exp %b : tensor<?x4xf32>
  %sum = arith.addf %a, %power : tensor<?x4xf32>
  %z = math.tanh %sum : tensor<?x4xf32>
  return %z : tensor<?x4xf32>
}

// An integer that a dimension makes needless must still agree with it.
// RUN: %run %t.mlir --check=%s --entry=counted --shape=counted:0=15 --input=counted:1=3
// RUN: not %run %t.mlir --entry=counted --shape=counted:0=15 --input=counted:1=4 2>&1 | grep 'argument 1 contradicts'

// CHECK-LABEL: func.func @counted(
// CHECK:         autotune.call
func.func @counted(%x: tensor<?xf32>, %rows: index) -> tensor<?x5xf32> {
  %table = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 5] : tensor<?xf32> into tensor<?x5xf32>
  %y = math.exp %table : tensor<?x5xf32>
  return %y : tensor<?x5xf32>
}

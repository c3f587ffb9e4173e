// `run --check` fails on a program that differs in one element.

// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: %run %t.mlir --entry=result --check=%s 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: sed 's/dense<\[1.0, 2.0, 3.0, 4.0\]>/dense<[1.0, 2.0, 3.001, 4.0]>/' %s > %t.other.mlir
// RUN: not %run %t.mlir --entry=result --check=%t.other.mlir 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not %run %t.mlir --entry=argument --check=%t.other.mlir 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not %run %t.mlir --entry=printed --check=%t.other.mlir 2>&1 | FileCheck %s --check-prefix=PRINTED
// RUN: not %run %t.mlir --entry=result --check=%s --input=result:0=nan 2>&1 | FileCheck %s --check-prefix=NAN

// SAME:     check passed: 1 array agrees with the original
// RESULT:   check failed: in result 0, 1 of 4 elements differ; element 2 is
// ARGUMENT: check failed: in argument 0, 1 of 4 elements differ; element 2 is
// PRINTED:  check failed: in printed memref 0, 1 of 4 elements differ; element 2 is
// NAN:      check failed: there was no finite value to compare

memref.global "private" constant @steps : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>
func.func private @printMemrefF32(tensor<*xf32>)

func.func @result(%x: tensor<4xf32>) -> tensor<4xf32> {
  %steps = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %y = linalg.add ins(%x, %steps : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @argument(%x: memref<4xf32>) {
  %steps = memref.get_global @steps : memref<4xf32>
  linalg.add ins(%x, %steps : memref<4xf32>, memref<4xf32>) outs(%x : memref<4xf32>)
  return
}

func.func @printed(%x: tensor<4xf32>) {
  %y = call @result(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %shown = tensor.cast %y : tensor<4xf32> to tensor<*xf32>
  call @printMemrefF32(%shown) : (tensor<*xf32>) -> ()
  return
}

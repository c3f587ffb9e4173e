// RUN: %opt %{inputs}/scaled-products.mlir \
// RUN:   -p 'builtin.module(autotune-lower-front-ends,autotune-normalize,autotune-narrow-operands,autotune-move-scales,canonicalize)' \
// RUN:   | FileCheck %s

// The sum reads the narrow factors alone. The scales and the initial value come after it.
// CHECK-LABEL: func.func @by_row
// CHECK:         %[[SUMS:.*]] = linalg.generic {{.*}}"reduction"]} ins(%arg0, %arg1 :
// CHECK:         linalg.generic {{.*}} ins(%arg2, %arg3, %[[SUMS]], %arg4 :

// Each factor is multiplied by the scale of its block, and then by the other factor.
// CHECK-LABEL: func.func @by_block
// CHECK:         ins(%arg0, %arg2, %arg1, %arg3 :
// CHECK:           %[[A:.*]] = arith.mulf
// CHECK:           %[[B:.*]] = arith.mulf
// CHECK-NEXT:      arith.mulf %[[A]], %[[B]]

// CHECK-LABEL: func.func @mixed
// CHECK:         "reduction"]} ins(%arg0, %arg1 : tensor<136x384xbf16>, tensor<136x384xi8>)

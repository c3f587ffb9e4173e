// RUN: %{python} %{support}/quantized.py 'weights=i4 freezes=1 columns=520 depth=512' 'weights=i4 freezes=1' \
// RUN:   | %opt -p 'builtin.module(autotune-pack-weights)' --mlir-elide-elementsattrs-if-larger=8 | FileCheck %s

// CHECK-LABEL: func.func @product0
// CHECK:         arith.constant {{.*}} : tensor<520x256xi8>
// CHECK:           arith.shrui
// CHECK:           arith.trunci {{.*}} : i8 to i4
// CHECK:         tensor.collapse_shape {{.*}} tensor<520x256x2xi4> into tensor<520x512xi4>

// A small constant stays as it is.
// CHECK-LABEL: func.func @product1
// CHECK:         arith.constant {{.*}} : tensor<72x384xi4>

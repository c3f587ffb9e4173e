// RUN: %{counting-opt} %s -p 'builtin.module(autotune-unbind-sizes)' 2>&1 | FileCheck %s

// CHECK: autotune-unbind-sizes {{.*}}symbols=1{{$}}

// CHECK-LABEL: func.func @bound(%arg0: tensor<?xf32>, %arg1: index)
// CHECK-NEXT:    %[[EMPTY:.*]] = tensor.empty(%arg1)
// CHECK-NEXT:    return %arg0, %[[EMPTY]]
func.func @bound(%x: tensor<?xf32>, %size: index)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %n = autotune.symbol 0 = %size : <divisor = 4>
  %y = autotune.shaped %x[%n] : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  return %y, %empty : tensor<?xf32>, tensor<?xf32>
}

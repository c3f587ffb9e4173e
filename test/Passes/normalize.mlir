// RUN: %{counting-opt} %s -p 'builtin.module(autotune-normalize)' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-normalize{enter-parallel-loops})' | FileCheck %s --check-prefix=ENTER

// CHECK: autotune-normalize {{.*}}opsNormalized=4{{$}}

!T = tensor<8xf32>

// The splat becomes a fill, and the output that is not read becomes empty.
// CHECK-LABEL: func.func @named
// CHECK:         %[[TWO:.*]] = arith.constant 2.0{{.*}} : f32
// CHECK:         %[[FILLED:.*]] = linalg.generic {{.*}} ins(%[[TWO]] : f32)
// CHECK:         %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT:    linalg.generic {{.*}} ins(%arg0, %[[FILLED]] : {{.*}}) outs(%[[EMPTY]] :
// CHECK:           arith.mulf
func.func @named(%x: !T) -> !T {
  %twos = arith.constant dense<2.0> : !T
  %y = linalg.mul ins(%x, %twos : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

// CHECK-LABEL: func.func @empty_loop
// CHECK-NEXT:    return %arg1
func.func @empty_loop(%x: tensor<0xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %y = linalg.dot ins(%x, %x : tensor<0xf32>, tensor<0xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// The sizes of these tensors have not been bound.
// CHECK-LABEL: func.func @dynamic
// CHECK-NEXT:    linalg.exp
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @in_parallel_loop
// CHECK:         linalg.exp
// ENTER-LABEL: func.func @in_parallel_loop
// ENTER:         linalg.generic
func.func @in_parallel_loop(%x: memref<8xf32>) {
  scf.forall (%i) in (4) {
    %own = memref.alloc() : memref<8xf32>
    linalg.exp ins(%x : memref<8xf32>) outs(%own : memref<8xf32>)
  }
  return
}

// The first tensor is as long as the result, so it is not broadcast. The second may be.
// CHECK-LABEL: func.func @maybe_broadcast
// CHECK:         %[[X:.*]] = autotune.shaped %arg0
// CHECK:         %[[Y:.*]] = autotune.shaped %arg1
// CHECK:         linalg.generic {{.*}} ins(%[[X]] : tensor<?xf32>)
// CHECK-NOT:       tensor.extract %[[X]]
// CHECK:           tensor.extract %[[Y]]
func.func @maybe_broadcast(%a: tensor<?xf32>, %b: tensor<?xf32>, %first: index, %second: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = autotune.symbol 0 = %first : <>
  %m = autotune.symbol 1 = %second : <>
  %x = autotune.shaped %a[%n] : tensor<?xf32>
  %y = autotune.shaped %b[%m] : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %one_x = arith.cmpi eq, %n, %c1 : index
    %one_y = arith.cmpi eq, %m, %c1 : index
    %j = arith.select %one_x, %c0, %i : index
    %k = arith.select %one_y, %c0, %i : index
    %left = tensor.extract %x[%j] : tensor<?xf32>
    %right = tensor.extract %y[%k] : tensor<?xf32>
    %both = arith.addf %left, %right : f32
    linalg.yield %both : f32
  } -> tensor<?xf32>
  return %sum : tensor<?xf32>
}

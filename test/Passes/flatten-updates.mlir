// RUN: %{counting-opt} %s -p 'builtin.module(autotune-flatten-updates)' 2>&1 | FileCheck %s

// CHECK: autotune-flatten-updates {{.*}}updates=1{{$}}

!stack = tensor<4x?x8xf32>
!layer = tensor<?x8xf32>

// Who reads the layer afterwards reads it from the new stack.
// CHECK-LABEL: func.func @layer(
// CHECK-NEXT:    %[[ONE:.*]] = tensor.insert_slice %arg1 into %arg0[2, %arg2, 0] [1, 1, 8]
// CHECK-NEXT:    %[[TWO:.*]] = tensor.insert_slice %arg1 into %[[ONE]][2, 0, 0] [1, 1, 8]
// CHECK-NEXT:    %[[LAYER:.*]] = tensor.extract_slice %[[TWO]][2, 0, 0] [1, %arg3, 8]
// CHECK-NEXT:    return %[[TWO]], %[[LAYER]]
func.func @layer(%stack: !stack, %token: tensor<8xf32>, %at: index, %n: index) -> (!stack, !layer) {
  %old = tensor.extract_slice %stack[2, 0, 0] [1, %n, 8] [1, 1, 1] : !stack to !layer
  %one = tensor.insert_slice %token into %old[%at, 0] [1, 8] [1, 1] : tensor<8xf32> into !layer
  %two = tensor.insert_slice %token into %one[0, 0] [1, 8] [1, 1] : tensor<8xf32> into !layer
  %new = tensor.insert_slice %two into %stack[2, 0, 0] [1, %n, 8] [1, 1, 1] : !layer into !stack
  return %new, %two : !stack, !layer
}

// CHECK-LABEL: func.func @another_layer(
// CHECK:         tensor.insert_slice {{.*}} into %arg0[3, 0, 0] [1, %arg3, 8]
func.func @another_layer(%stack: !stack, %token: tensor<8xf32>, %at: index, %n: index) -> !stack {
  %old = tensor.extract_slice %stack[2, 0, 0] [1, %n, 8] [1, 1, 1] : !stack to !layer
  %one = tensor.insert_slice %token into %old[%at, 0] [1, 8] [1, 1] : tensor<8xf32> into !layer
  %new = tensor.insert_slice %one into %stack[3, 0, 0] [1, %n, 8] [1, 1, 1] : !layer into !stack
  return %new : !stack
}

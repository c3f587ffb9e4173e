// RUN: %{counting-opt} %s -p 'builtin.module(autotune-raise-loops)' 2>&1 | FileCheck %s

// CHECK: autotune-raise-loops {{.*}}nests=3{{$}}

!m = memref<32x32xf32>
!v = memref<32xf32>

// CHECK-LABEL: func.func @columns(
// CHECK-NEXT:    linalg.generic {{.*}}["reduction", "parallel"]} ins(%arg0 : memref<32x32xf32>) outs(%arg1
func.func @columns(%x: !m, %y: !v {llvm.noalias}) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %a = affine.load %x[%i, %j] : !m
      %b = affine.load %y[%j] : !v
      %c = arith.addf %a, %b : f32
      affine.store %c, %y[%j] : !v
    }
  }
  return
}

// CHECK-LABEL: func.func @may_overlap(
// CHECK-NEXT:    affine.for
func.func @may_overlap(%x: !m, %y: !v) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %a = affine.load %x[%i, %j] : !m
      %b = affine.load %y[%j] : !v
      %c = arith.addf %a, %b : f32
      affine.store %c, %y[%j] : !v
    }
  }
  return
}

// Each row reads what the rows before it have stored, and its own sum is too short for a launch.
// CHECK-LABEL: func.func @substitution(
// CHECK-NOT:     linalg.generic
func.func @substitution(%x: !m, %y: !v {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 32 {
    %sum = affine.for %j = 0 to 32 iter_args(%before = %zero) -> f32 {
      %a = affine.load %x[%i, %j] : !m
      %b = affine.load %y[%j] : !v
      %product = arith.mulf %a, %b : f32
      %after = arith.addf %before, %product : f32
      affine.yield %after : f32
    }
    affine.store %sum, %y[%i] : !v
  }
  return
}

// The last store needs the element as it was before the sum.
// CHECK-LABEL: func.func @old_value(
// CHECK-NOT:     linalg.generic
func.func @old_value(%x: !m, %y: !v {llvm.noalias}, %z: !v {llvm.noalias}) {
  affine.for %i = 0 to 32 {
    %old = affine.load %y[%i] : !v
    affine.for %j = 0 to 32 {
      %a = affine.load %x[%i, %j] : !m
      %b = affine.load %y[%i] : !v
      %c = arith.addf %a, %b : f32
      affine.store %c, %y[%i] : !v
    }
    affine.store %old, %z[%i] : !v
  }
  return
}

// Every step's sum is stored, so the op has a second output.
// CHECK-LABEL: func.func @running(
// CHECK:         linalg.generic {{.*}}["reduction"]} ins(%arg0 : {{.*}}) outs(%{{.*}}, %arg1 : memref<f32>, memref<70000xf32>)
// CHECK:           %[[SUM:.*]] = arith.addf
// CHECK-NEXT:      linalg.yield %[[SUM]], %[[SUM]]
func.func @running(%x: memref<70000xf32>, %y: memref<70000xf32> {llvm.noalias}) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 70000 iter_args(%before = %zero) -> f32 {
    %a = affine.load %x[%i] : memref<70000xf32>
    %after = arith.addf %before, %a : f32
    affine.store %after, %y[%i] : memref<70000xf32>
    affine.yield %after : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func.func @triangle(
// CHECK-NOT:     linalg.generic
func.func @triangle(%x: !m, %y: !v {llvm.noalias}) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %a = affine.load %x[%i, %j] : !m
      %b = affine.load %y[%i] : !v
      %c = arith.addf %a, %b : f32
      affine.store %c, %y[%i] : !v
    }
  }
  return
}

// Each element learns how many before it were in its bin, which no scatter tells.
// CHECK-LABEL: func.func @ranks(
// CHECK-NOT:     autotune.scatter
func.func @ranks(%bins: memref<70000xindex>, %counts: memref<8xi32> {llvm.noalias}, %sums: memref<8xi32> {llvm.noalias}) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 70000 {
    %bin = affine.load %bins[%i] : memref<70000xindex>
    %old = memref.load %counts[%bin] : memref<8xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%bin] : memref<8xi32>
    memref.store %old, %sums[%bin] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @indices_may_change(
// CHECK-NOT:     autotune.scatter
func.func @indices_may_change(%from: memref<70000xindex>, %to: memref<70000xindex>) {
  affine.for %i = 0 to 70000 {
    %at = affine.load %from[%i] : memref<70000xindex>
    memref.store %i, %to[%at] : memref<70000xindex>
  }
  return
}

// The loop that only repeats the scatter stays.
// CHECK-LABEL: func.func @repeated_scatter(
// CHECK:         affine.for %{{.*}} = 0 to 10 {
// CHECK:           %[[NEW:.*]] = autotune.scatter {{.*}} dimensions [0] : tensor<70000x4xf32> into tensor<8x4xf32>[tensor<70000xindex>]
// CHECK:             arith.addf
// CHECK:           bufferization.materialize_in_destination %[[NEW]] in writable %arg2
func.func @repeated_scatter(%ids: memref<70000xindex>, %x: memref<70000x4xf32>, %y: memref<8x4xf32> {llvm.noalias}) {
  affine.for %step = 0 to 10 {
    affine.for %j = 0 to 4 {
      affine.for %i = 0 to 70000 {
        %id = affine.load %ids[%i] : memref<70000xindex>
        %term = affine.load %x[%i, %j] : memref<70000x4xf32>
        %old = memref.load %y[%id, %j] : memref<8x4xf32>
        %new = arith.addf %old, %term : f32
        memref.store %new, %y[%id, %j] : memref<8x4xf32>
      }
    }
  }
  return
}

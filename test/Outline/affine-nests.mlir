// Parallel loops get threads wherever they stand in a nest.

// RUN: %opt %s -p 'builtin.module(autotune-outline)' -o %t.outlined.mlir && FileCheck %s < %t.outlined.mlir
// RUN: %tune %s --device=host --effort=none --strict --verify -o /dev/null

!m = memref<20x20xi32>

// The two parts are distributed, `j` passes `k`, and each triangle gets a box.
// CHECK-LABEL: autotune.kernel @nest(
// CHECK:         scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK:           arith.addi %[[OLD:.*]], %[[OLD]] : i32
// CHECK-LABEL: autotune.kernel @nest_0(
// CHECK:         scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK:           arith.muli %{{.*}} : i32
func.func @rank_update(%a: !m, %c: !m {llvm.noalias}) {
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to affine_map<(i) -> (i + 1)>(%i) {
      %old = affine.load %c[%i, %j] : !m
      %twice = arith.addi %old, %old : i32
      affine.store %twice, %c[%i, %j] : !m
    }
    affine.for %k = 0 to 20 {
      %left = affine.load %a[%i, %k] : !m
      affine.for %j = affine_map<(i) -> (i)>(%i) to 20 {
        %right = affine.load %a[%j, %k] : !m
        %old = affine.load %c[%i, %j] : !m
        %product = arith.muli %left, %right : i32
        %new = arith.subi %product, %old : i32
        affine.store %new, %c[%i, %j] : !m
      }
    }
  }
  return
}

// The inner loop's bounds come from the host's loop, and need no box.
// CHECK-LABEL: autotune.kernel @nest_1(
// CHECK:         scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK-NOT:       scf.for
// CHECK:           scf.reduce
func.func @eliminate(%a: !m) {
  affine.for %k = 0 to 20 {
    affine.for %i = affine_map<(k) -> (k + 1)>(%k) to 20 {
      affine.for %j = affine_map<(k) -> (k + 1)>(%k) to 20 {
        %left = affine.load %a[%i, %k] : !m
        %above = affine.load %a[%k, %j] : !m
        %new = arith.subi %left, %above : i32
        affine.store %new, %a[%i, %j] : !m
      }
    }
  }
  return
}

// The second part needs an element as it was before the first, so they stay together.
// CHECK-LABEL: autotune.kernel @nest_2(
// CHECK:         scf.parallel (%{{[^,]*}}) =
// CHECK:           scf.for
// CHECK-NOT:   autotune.kernel
func.func @needs_the_old(%a: !m, %d: memref<20xi32> {llvm.noalias}) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 20 {
    %old = affine.load %d[%i] : memref<20xi32>
    affine.store %zero, %d[%i] : memref<20xi32>
    affine.for %j = 0 to 20 {
      affine.store %old, %a[%i, %j] : !m
    }
  }
  return
}

// A result may say which argument it updates.

// RUN: split-file %s %t
// RUN: %tune %t/good.mlir --device=host --effort=none --abi=device --emit=shared --verify -o %t/libgood.so
// RUN: FileCheck %s --check-prefix=HEADER < %t/libgood.h
// RUN: %tune %t/good.mlir --device=host --effort=none --abi=device | FileCheck %s
// RUN: %tune %t/good.mlir --device=host --effort=none | FileCheck %s --check-prefix=HOST
// RUN: not %tune %t/bad.mlir --device=host --effort=none --abi=device 2>&1 | FileCheck %s --check-prefix=BAD

//--- good.mlir
!T = tensor<4xi64>

// HEADER:      int count(
// HEADER:      void *result0 /* 4xi64 */,
// HEADER-NEXT: void *result1 /* 4xi64, may be arg2 */,
// HEADER-NEXT: void *result2 /* 4xi64, may be arg1 */,
// HEADER-NEXT: void *result3 /* 4xi64, may be arg0 */,
// HEADER:      int count_with_scratch_packed(const void *parameters);

// The three updates are one launch, after the last use of an old value, and need no copy.
// CHECK-LABEL: func.func @count(
// CHECK-NOT:     mgpuMemcpy
// CHECK-COUNT-2: gpu.launch_func
// CHECK-NOT:     {{mgpuMemcpy|gpu.launch_func}}
// CHECK:         return
// HOST-NOT:    autotune.updates
// HOST:        func.func @count(
// HOST-NOT:    autotune.updates
func.func @count(%a: !T {bufferization.writable = true}, %b: !T {bufferization.writable = true},
                 %c: !T {bufferization.writable = true})
    -> (!T, !T {autotune.updates = 2}, !T {autotune.updates = 1}, !T {autotune.updates = 0}) {
  %p = arith.addi %a, %a : !T
  %q = arith.muli %b, %b : !T
  %r = math.absi %c : !T
  %old = arith.subi %a, %c : !T
  return %old, %r, %q, %p : !T, !T, !T, !T
}

// Each of these updates reads what another replaces, so they are copied. The function is
// still replayed.
// CHECK-LABEL: func.func @shift(
// CHECK:         mgpuReplayBegin
// CHECK-COUNT-3: gpu.launch_func
// CHECK:         mgpuMemcpy
// CHECK:         mgpuReplayEnd
func.func @shift(%a: !T {bufferization.writable = true}, %b: !T {bufferization.writable = true},
                 %c: !T {bufferization.writable = true})
    -> (!T {autotune.updates = 0}, !T {autotune.updates = 1}, !T {autotune.updates = 2}, !T, !T) {
  %p = arith.addi %a, %b : !T
  %q = arith.muli %b, %c : !T
  %r = arith.subi %c, %a : !T
  %s = math.absi %a : !T
  %t = math.absi %b : !T
  return %p, %q, %r, %s, %t : !T, !T, !T, !T, !T
}

//--- bad.mlir
// BAD: error: the autotune.updates of result 0 must be the position of a writable tensor of its type, which no other result updates
func.func @f(%x: tensor<4xf32>) -> (tensor<4xf32> {autotune.updates = 0}) {
  %y = math.exp %x : tensor<4xf32>
  return %y : tensor<4xf32>
}

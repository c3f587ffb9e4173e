// RUN: %tune %s --device=host --effort=none --abi=device -o %t.mlir
// RUN: FileCheck %s --implicit-check-not='call @mgpuMemcpy' < %t.mlir
// RUN: %run %t.mlir --check=%s --entry=caches
// RUN: %run %t.mlir --check=%s --entry=scaled
// RUN: %run %t.mlir --check=%s --entry=old_value
// RUN: %tune %s --device=host --effort=none --verify -o %t.mlir
// RUN: %tune %s --device=host --effort=none --verify --emit=shared -o %t.so

!cache = tensor<64xf32>

autotune.kernel @put(%row: tensor<8xf32>, %cache: !cache) -> !cache attributes {autotune.ties = array<i64: 1>} {
  %new = tensor.insert_slice %row into %cache[16] [8] [1] : tensor<8xf32> into !cache
  autotune.return %new : !cache
}

// Each result is paired with the cache that it updates, and is copied only if the caller gave other memory for it.
// CHECK-LABEL: func.func @caches(
// CHECK-SAME:    bufferize.shared_with = 2 {{.*}} bufferize.shared_with = 1
// CHECK:         @mgpuReplayBegin
// CHECK-COUNT-3: gpu.launch_func
// CHECK:         scf.if
// CHECK:           call @mgpuMemcpy
// CHECK:         scf.if
// CHECK:           call @mgpuMemcpy
func.func @caches(%row: tensor<8xf32>, %keys: !cache {bufferization.writable = true},
                  %values: !cache {bufferization.writable = true}) -> (!cache, !cache) {
  %negated = arith.negf %row : tensor<8xf32>
  %k = autotune.call @put ins(%row, %keys : tensor<8xf32>, !cache) outs(%keys : !cache) {autotune.ties = array<i64: 1>} -> !cache
  %v = autotune.call @put ins(%negated, %values : tensor<8xf32>, !cache) outs(%values : !cache) {autotune.ties = array<i64: 1>} -> !cache
  return %v, %k : !cache, !cache
}

// A pointwise kernel can write over what it reads.
// CHECK-LABEL: func.func @scaled(
// CHECK-SAME:    bufferize.shared_with = 0
func.func @scaled(%x: !cache {bufferization.writable = true}, %y: !cache) -> !cache {
  %empty = tensor.empty() : !cache
  %z = linalg.mul ins(%x, %y : !cache, !cache) outs(%empty : !cache) -> !cache
  return %z : !cache
}

// The old contents are needed after the update, so that cannot be in place.
// CHECK-LABEL: func.func @old_value(
// CHECK:         call @mgpuMemcpy
// CHECK:         call @mgpuMemcpy
func.func @old_value(%row: tensor<8xf32>, %cache: !cache {bufferization.writable = true}) -> (!cache, !cache) {
  %new = autotune.call @put ins(%row, %cache : tensor<8xf32>, !cache) outs(%cache : !cache) {autotune.ties = array<i64: 1>} -> !cache
  %empty = tensor.empty() : !cache
  %change = linalg.sub ins(%new, %cache : !cache, !cache) outs(%empty : !cache) -> !cache
  return %new, %change : !cache, !cache
}

// RUN: %{counting-opt} %s -p 'builtin.module(autotune-replay-graphs)' 2>&1 | FileCheck %s

// CHECK: autotune-replay-graphs {{.*}}functions=1{{$}}

func.func private @launches(!llvm.ptr)

// CHECK-LABEL: func.func @marked(%arg0: memref<8xf32>, %arg1: !llvm.ptr) {
// CHECK:         memref.extract_aligned_pointer_as_index %arg0
// CHECK:         %[[STATE:.*]] = llvm.call @mgpuReplayBegin
// CHECK-NEXT:    %[[IS_NEW:.*]] = arith.trunci %[[STATE]]
// CHECK-NEXT:    scf.if %[[IS_NEW]] {
// CHECK-NEXT:      call @launches
// CHECK-NEXT:      llvm.call @mgpuReplayEnd
func.func @marked(%x: memref<8xf32>, %stream: !llvm.ptr) attributes {autotune.replay} {
  call @launches(%stream) : (!llvm.ptr) -> ()
  return
}

// CHECK-LABEL: func.func @unmarked
// CHECK-NEXT:    call @launches
func.func @unmarked(%x: memref<8xf32>, %stream: !llvm.ptr) {
  call @launches(%stream) : (!llvm.ptr) -> ()
  return
}

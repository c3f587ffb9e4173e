// RUN: %{counting-opt} %s -p 'builtin.module(autotune-call-precomputation{abi=device})' 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(autotune-call-precomputation)' | FileCheck %s --check-prefix=HOST

// CHECK: autotune-call-precomputation {{.*}}functions=1{{$}}

func.func private @prepare()

// CHECK-LABEL: func.func @main() {
// CHECK-NEXT:    %[[DONE:.*]] = llvm.mlir.addressof @prepare_done
// CHECK-NEXT:    llvm.call @mgpuOnceBegin(%[[DONE]])
// CHECK:         scf.if
// CHECK-NEXT:      call @prepare()
// CHECK-NEXT:      llvm.call @mgpuOnceEnd(%[[DONE]])
func.func @main() attributes {autotune.precomputation = @prepare} {
  return
}

// Only the device ABI gives this name a meaning.
// CHECK-LABEL: func.func @main_init() {
// CHECK-NEXT:    llvm.mlir.addressof @prepare_done
// CHECK:         call @prepare()
// HOST-LABEL:  func.func @main_init() {
// HOST-NEXT:     return
func.func @main_init() {
  return
}

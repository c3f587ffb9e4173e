// RUN: %{counting-opt} %s -p 'builtin.module(autotune-inline)' 2>&1 | FileCheck %s
// RUN: %{counting-opt} %s -p 'builtin.module(autotune-inline{inline-public})' 2>&1 | FileCheck %s --check-prefix=PUBLIC

// CHECK:  autotune-inline {{.*}}callsInlined=1{{$}}
// PUBLIC: autotune-inline {{.*}}callsInlined=2{{$}}

!M = memref<8xf32>

// CHECK-NOT: @device_work
func.func private @device_work(%x: !M) {
  linalg.exp ins(%x : !M) outs(%x : !M)
  return
}

func.func private @host_work(%v: f32) {
  vector.print %v : f32
  return
}

// PUBLIC: func.func @exported
func.func @exported(%x: !M) {
  linalg.tanh ins(%x : !M) outs(%x : !M)
  return
}

// CHECK-LABEL:  func.func @main
// CHECK-NEXT:     linalg.exp
// CHECK-NEXT:     call @host_work
// CHECK-NEXT:     call @exported
// PUBLIC-LABEL: func.func @main
// PUBLIC-NEXT:    linalg.exp
// PUBLIC-NEXT:    call @host_work
// PUBLIC-NEXT:    linalg.tanh
func.func @main(%x: !M, %v: f32) {
  call @device_work(%x) : (!M) -> ()
  call @host_work(%v) : (f32) -> ()
  call @exported(%x) : (!M) -> ()
  return
}

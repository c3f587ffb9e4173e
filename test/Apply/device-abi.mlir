// RUN: %tune %{examples}/mlp.mlir --device=host --effort=none --abi=device -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=mgpuMemAlloc --implicit-check-not=mgpuMemcpy \
// RUN:   --implicit-check-not=mgpuStreamSynchronize --implicit-check-not=memref.alloc < %t.mlir
// RUN: %run %t.mlir --check=%{examples}/mlp.mlir
// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune{device=host effort=none no-db abi=device})'

// CHECK-LABEL: func.func @mlp_init()
// CHECK:         llvm.call @mgpuModuleLoadAll
// CHECK:         llvm.call @mgpuMemPersistent
// CHECK-LABEL: func.func @mlp(
// CHECK-SAME:    memref<77x45xbf16> {bufferize.result}, %[[STREAM:.*]]: !llvm.ptr) {
// CHECK:         unrealized_conversion_cast %[[STREAM]]
// CHECK-COUNT-2: gpu.launch_func async

func.func @host_reads_an_argument(%x: memref<4xf32>, %i: index) {
  // expected-error @+1 {{can neither wait nor copy from the host, but this op runs on the host and uses an argument}}
  %v = memref.load %x[%i] : memref<4xf32>
  vector.print %v : f32
  return
}

// -----

func.func @host_reads_a_result(%x: tensor<4xf32>, %i: index) {
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{but the host needs a kernel's result here}}
  %v = tensor.extract %y[%i] : tensor<4xf32>
  vector.print %v : f32
  return
}

// -----

func.func @kernel_reads_the_host(%v: f32) -> tensor<1xf32> {
  %x = tensor.from_elements %v : tensor<1xf32>
  // expected-error @+1 {{but this kernel reads host memory}}
  %y = linalg.exp ins(%x : tensor<1xf32>) outs(%x : tensor<1xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// expected-error @+1 {{the device ABI needs ranked memrefs with strides that are not negative, but an argument is 'memref<*xf32>'}}
func.func @unranked_argument(%x: memref<*xf32>) {
  return
}

// -----

// expected-error @+1 {{the caller cannot provide a buffer for a result of type 'memref<*xf32>'}}
func.func @unranked_result(%x: memref<*xf32>) -> memref<*xf32> {
  return %x : memref<*xf32>
}

// -----

func.func private @count() -> index
// expected-error @+1 {{the caller must provide result 0 of @unknown_result, but its dimension 0 does not follow from the arguments' dimensions and scalars alone}}
func.func @unknown_result() -> tensor<?xf32> {
  %n = call @count() : () -> index
  %y = tensor.empty(%n) : tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @growing_buffer(%steps: index, %x: memref<?xf32>) {
  %c1 = arith.constant 1 : index
  scf.for %n = %c1 to %steps step %c1 {
    %buffer = memref.alloc(%n) : memref<?xf32>
    // expected-error @+1 {{@growing_buffer must know its scratch memory at its start, but the size of a buffer here does not follow}}
    memref.copy %x, %buffer : memref<?xf32> to memref<?xf32>
  }
  return
}

// -----

func.func private @taken_init()
// expected-error @+1 {{the device ABI needs the name @taken_init, which is taken}}
func.func @taken() {
  return
}

// -----

// expected-error @+1 {{cannot change the ABI of @recursive: it is called in a way that cannot be inlined}}
func.func @recursive() {
  call @recursive() : () -> ()
  return
}

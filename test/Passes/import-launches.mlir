// RUN: %{counting-opt} %s -p 'builtin.module(autotune-import-launches)' 2>&1 | FileCheck %s

// CHECK: autotune-import-launches {{.*}}launches=1{{$}}
// CHECK-NOT: gpu.module

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @clear(%x: memref<8xf32>) kernel {
      %zero = arith.constant 0.0 : f32
      %i = gpu.thread_id x
      memref.store %zero, %x[%i] : memref<8xf32>
      gpu.return
    }
  }

  // CHECK-LABEL: func.func @on_device(
  // CHECK-SAME:      %[[OUT:.*]]: memref<8xf32>
  // CHECK:         %[[BUFFER:.*]] = memref.alloc()
  // CHECK-NEXT:    gpu.launch blocks
  // CHECK:           memref.store %{{.*}}, %[[BUFFER]]
  // CHECK-NEXT:      gpu.terminator
  // CHECK:         memref.copy %[[BUFFER]], %[[OUT]]
  // CHECK-NEXT:    memref.dealloc %[[BUFFER]]
  func.func @on_device(%out: memref<8xf32>) {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %buffer = gpu.alloc() : memref<8xf32>
    gpu.launch_func @kernels::@clear blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1) args(%buffer : memref<8xf32>)
    gpu.memcpy %out, %buffer : memref<8xf32>, memref<8xf32>
    gpu.dealloc %buffer : memref<8xf32>
    return
  }

  // Calls are inlined only inside launches.
  // CHECK-LABEL: func.func @on_host(
  // CHECK-NEXT:    call @on_device
  func.func @on_host(%out: memref<8xf32>) {
    call @on_device(%out) : (memref<8xf32>) -> ()
    return
  }
}

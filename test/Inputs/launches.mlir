// Hand-written kernels, in each way that a program can launch one.

module attributes {gpu.container_module} {

gpu.module @kernels {
  func.func private @twice(%v: f32) -> f32 {
    %sum = arith.addf %v, %v : f32
    return %sum : f32
  }
  gpu.func @reverse(%x: memref<64xf32>) workgroup(%shared: memref<64xf32, #gpu.address_space<workgroup>>) kernel {
    %c63 = arith.constant 63 : index
    %i = gpu.thread_id x
    %v = memref.load %x[%i] : memref<64xf32>
    memref.store %v, %shared[%i] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %j = arith.subi %c63, %i : index
    %w = memref.load %shared[%j] : memref<64xf32, #gpu.address_space<workgroup>>
    %doubled = func.call @twice(%w) : (f32) -> f32
    memref.store %doubled, %x[%i] : memref<64xf32>
    gpu.return
  }
}

// The program manages device memory and a stream itself.
func.func @managed(%x: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %t0 = gpu.wait async
  %device, %t1 = gpu.alloc async [%t0] () : memref<64xf32>
  %t2 = gpu.memcpy async [%t1] %device, %x : memref<64xf32>, memref<64xf32>
  %t3 = gpu.launch_func async [%t2] @kernels::@reverse blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%device : memref<64xf32>)
  %t4 = gpu.memcpy async [%t3] %x, %device : memref<64xf32>, memref<64xf32>
  %t5 = gpu.dealloc async [%t4] %device : memref<64xf32>
  gpu.wait [%t5]
  return
}

// The grid follows from a knob and a size, and the kernel updates its argument.
func.func @increment(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %x, %c0 : memref<?xi32>
  %block = autotune.knob "block" [64, 32, 256] : index
  %blocks = arith.ceildivui %n, %block : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      %v = memref.load %x[%i] : memref<?xi32>
      %w = arith.addi %v, %one : i32
      memref.store %w, %x[%i] : memref<?xi32>
    }
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %x = memref.alloc() : memref<64xf32>
  %counts = memref.alloc() : memref<64xi32>
  scf.for %i = %c0 to %c64 step %c1 {
    %whole = arith.index_cast %i : index to i32
    %real = arith.sitofp %whole : i32 to f32
    memref.store %real, %x[%i] : memref<64xf32>
    memref.store %whole, %counts[%i] : memref<64xi32>
  }
  call @managed(%x) : (memref<64xf32>) -> ()
  %any = memref.cast %counts : memref<64xi32> to memref<?xi32>
  call @increment(%any) : (memref<?xi32>) -> ()
  %shown = memref.cast %x : memref<64xf32> to memref<*xf32>
  call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
  %counted = memref.cast %counts : memref<64xi32> to memref<*xi32>
  call @printMemrefI32(%counted) : (memref<*xi32>) -> ()
  return
}

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)

// CHECK: [126, 124, 122, {{.*}}, 2, 0]
// CHECK: [1, 2, 3, {{.*}}, 63, 64]
}

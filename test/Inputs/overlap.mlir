// Kernels whose arguments overlap, with shared memory as a global, a call and vectors.

!Half = memref<4xf32, strided<[2], offset: ?>>

memref.global "private" @scratch : memref<4xf32, 3>
func.func private @printMemrefF32(memref<*xf32>)

func.func private @twice(%v: f32) -> f32 {
  %sum = arith.addf %v, %v : f32
  return %sum : f32
}

func.func @increment_then_double(%x: !Half, %y: !Half) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %shared = memref.get_global @scratch : memref<4xf32, 3>
    %a = memref.load %x[%i] : !Half
    %b = arith.addf %a, %one : f32
    memref.store %b, %x[%i] : !Half
    %c = memref.load %y[%i] : !Half
    memref.store %c, %shared[%i] : memref<4xf32, 3>
    %d = memref.load %shared[%i] : memref<4xf32, 3>
    %e = func.call @twice(%d) : (f32) -> f32
    memref.store %e, %y[%i] : !Half
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3.0 : f32
  %all = memref.alloc() : memref<8xf32>
  linalg.fill ins(%three : f32) outs(%all : memref<8xf32>)
  %even = memref.subview %all[%c0] [4] [2] : memref<8xf32> to !Half
  %odd = memref.subview %all[%c1] [4] [2] : memref<8xf32> to !Half
  call @increment_then_double(%even, %odd) : (!Half, !Half) -> ()
  call @increment_then_double(%odd, %odd) : (!Half, !Half) -> ()
  scf.forall (%i) = (0) to (8) step (4) {
    %v = vector.transfer_read %all[%i], %three {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %w = arith.negf %v : vector<4xf32>
    vector.transfer_write %w, %all[%i] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  %shown = memref.cast %all : memref<8xf32> to memref<*xf32>
  call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
  return
}

// CHECK: [-4, -14, -4, -14, -4, -14, -4, -14]

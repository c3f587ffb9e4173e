// Adds one to each element. Each odd value of the knob is a fault, and each even
// one is right, so that every fault is followed by a candidate that must pass.

func.func @increment(%x: memref<1000xf32>, %y: memref<1000xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 1000 : index
  %blocks = arith.constant 16 : index
  %usual = arith.constant 64 : index
  %too_many = arith.constant 2048 : index
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7fc00000 : f32

  %case = autotune.knob "case" [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22] : index
  // A GPU refuses this block. The host device has no such limit.
  %large_launch = arith.constant 21 : index
  %is_large = arith.cmpi eq, %case, %large_launch : index
  // Equal binaries would be measured only once.
  %extra = arith.addi %blocks, %case : index
  %threads = arith.select %is_large, %too_many, %usual : index

  gpu.launch blocks(%block, %by, %bz) in (%gx = %extra, %gy = %c1, %gz = %c1)
             threads(%thread, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %first = arith.muli %block, %threads : index
    %i = arith.addi %first, %thread : index
    %is_inside = arith.cmpi ult, %i, %size : index
    scf.if %is_inside {
      %value = memref.load %x[%i] : memref<1000xf32>
      %sum = arith.addf %value, %one : f32
      %last = arith.subi %size, %c1 : index
      %is_last = arith.cmpi eq, %i, %last : index
      %last_block = arith.subi %blocks, %c1 : index
      %is_in_last_tile = arith.cmpi eq, %block, %last_block : index
      scf.index_switch %case
      case 1 { // One element is wrong.
        %result = arith.select %is_last, %value, %sum : f32
        memref.store %result, %y[%i] : memref<1000xf32>
        scf.yield
      }
      case 3 { // The last tile is wrong.
        %result = arith.select %is_in_last_tile, %value, %sum : f32
        memref.store %result, %y[%i] : memref<1000xf32>
        scf.yield
      }
      case 5 { // Nothing is written.
        scf.yield
      }
      case 7 { // One element is NaN.
        %result = arith.select %is_last, %nan, %sum : f32
        memref.store %result, %y[%i] : memref<1000xf32>
        scf.yield
      }
      case 9 { // A write before the buffer.
        memref.store %sum, %y[%i] : memref<1000xf32>
        scf.if %is_last {
          %before = arith.subi %c0, %c1 : index
          memref.store %sum, %y[%before] : memref<1000xf32>
        }
        scf.yield
      }
      case 11 { // A write after the buffer.
        memref.store %sum, %y[%i] : memref<1000xf32>
        scf.if %is_last {
          memref.store %sum, %y[%size] : memref<1000xf32>
        }
        scf.yield
      }
      case 13 { // The input is changed.
        memref.store %sum, %y[%i] : memref<1000xf32>
        scf.if %is_last {
          memref.store %sum, %x[%i] : memref<1000xf32>
        }
        scf.yield
      }
      case 15 { // A trap.
        memref.store %sum, %y[%i] : memref<1000xf32>
        scf.if %is_last {
          llvm.intr.trap
        }
        scf.yield
      }
      case 17 { // An endless loop.
        scf.while : () -> () {
          %old = memref.atomic_rmw addf %one, %y[%i] : (f32, memref<1000xf32>) -> f32
          %is_number = arith.cmpf ord, %old, %old : f32
          scf.condition(%is_number)
        } do {
          scf.yield
        }
        scf.yield
      }
      case 19 { // One warp waits at a barrier, and the other for its result.
        %warp_size = arith.constant 32 : index
        %is_first_warp = arith.cmpi ult, %thread, %warp_size : index
        scf.if %is_first_warp {
          gpu.barrier
          memref.store %nan, %y[%first] : memref<1000xf32>
        } else {
          scf.while : () -> () {
            %old = memref.atomic_rmw addf %one, %y[%first] : (f32, memref<1000xf32>) -> f32
            %is_number = arith.cmpf ord, %old, %old : f32
            scf.condition(%is_number)
          } do {
            scf.yield
          }
        }
        scf.yield
      }
      default {
        memref.store %sum, %y[%i] : memref<1000xf32>
        scf.yield
      }
    }
    gpu.terminator
  }
  return
}

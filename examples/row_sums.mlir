// A hand-written reduction: one block sums each row. The knobs choose the size of
// the block, and how many neighbouring elements a thread adds at a time.

func.func @row_sums(%x: memref<64x4096xf32>, %sums: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 64 : index
  %columns = arith.constant 4096 : index
  %zero = arith.constant 0.0 : f32

  %block = autotune.knob "block" [256, 64, 128, 512, 1024] : index
  %run = autotune.knob "run" [1, 2, 4, 8] : index
  %stride = arith.muli %block, %run : index
  %fits = arith.cmpi ule, %stride, %columns : index
  autotune.require %fits, "a block must not reach past its row"

  gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    %first = arith.muli %tx, %run : index
    %partial = scf.for %start = %first to %columns step %stride iter_args(%outer = %zero) -> f32 {
      %next = scf.for %i = %c0 to %run step %c1 iter_args(%inner = %outer) -> f32 {
        %column = arith.addi %start, %i : index
        %value = memref.load %x[%row, %column] : memref<64x4096xf32>
        %sum = arith.addf %inner, %value : f32
        scf.yield %sum : f32
      }
      scf.yield %next : f32
    }
    %total = gpu.all_reduce add %partial uniform {} : (f32) -> f32
    %is_first = arith.cmpi eq, %tx, %c0 : index
    scf.if %is_first {
      memref.store %total, %sums[%row] : memref<64xf32>
    }
    gpu.terminator
  }
  return
}

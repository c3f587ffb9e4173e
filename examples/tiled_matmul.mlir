// A hand-written c += a b through shared memory. A block takes a square tile, and
// each thread one element of it. Types cannot depend on knobs, so the shared
// buffers have the largest size.

!Matrix = memref<128x128xf32>
!Tile = memref<32x32xf32, #gpu.address_space<workgroup>>

func.func @tiled_matmul(%a: !Matrix, %b: !Matrix, %c: !Matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 128 : index
  %tile = autotune.knob "tile" [16, 8, 32] : index
  %tiles = arith.divui %size, %tile : index

  gpu.launch blocks(%bx, %by, %bz) in (%gx = %tiles, %gy = %tiles, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %tile, %sy = %tile, %sz = %c1)
             workgroup(%a_tile: !Tile, %b_tile: !Tile) {
    %top = arith.muli %by, %tile : index
    %left = arith.muli %bx, %tile : index
    %row = arith.addi %top, %ty : index
    %column = arith.addi %left, %tx : index
    %initial = memref.load %c[%row, %column] : !Matrix

    %total = scf.for %start = %c0 to %size step %tile iter_args(%outer = %initial) -> f32 {
      %a_column = arith.addi %start, %tx : index
      %b_row = arith.addi %start, %ty : index
      %a_value = memref.load %a[%row, %a_column] : !Matrix
      %b_value = memref.load %b[%b_row, %column] : !Matrix
      memref.store %a_value, %a_tile[%ty, %tx] : !Tile
      memref.store %b_value, %b_tile[%ty, %tx] : !Tile
      gpu.barrier

      %next = scf.for %k = %c0 to %tile step %c1 iter_args(%inner = %outer) -> f32 {
        %lhs = memref.load %a_tile[%ty, %k] : !Tile
        %rhs = memref.load %b_tile[%k, %tx] : !Tile
        %sum = math.fma %lhs, %rhs, %inner : f32
        scf.yield %sum : f32
      }
      gpu.barrier
      scf.yield %next : f32
    }
    memref.store %total, %c[%row, %column] : !Matrix
    gpu.terminator
  }
  return
}

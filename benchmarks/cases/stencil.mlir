!cube = memref<256x256x256xf32>

// After an even number of steps, the last values are in %result.
func.func @forward(%start: !cube, %result: !cube {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %c255 = arith.constant 255 : index
  %rate = arith.constant 0.14 : f32
  %spare = memref.alloc() : !cube
  memref.copy %start, %result : !cube to !cube
  memref.copy %start, %spare : !cube to !cube
  scf.for %step = %c0 to %c100 step %c1 iter_args(%old = %result, %new = %spare) -> (!cube, !cube) {
    scf.parallel (%z, %y, %x) = (%c1, %c1, %c1) to (%c255, %c255, %c255) step (%c1, %c1, %c1) {
      %below = arith.subi %z, %c1 : index
      %above = arith.addi %z, %c1 : index
      %north = arith.subi %y, %c1 : index
      %south = arith.addi %y, %c1 : index
      %west = arith.subi %x, %c1 : index
      %east = arith.addi %x, %c1 : index
      %v0 = memref.load %old[%z, %y, %x] : !cube
      %v1 = memref.load %old[%below, %y, %x] : !cube
      %v2 = memref.load %old[%above, %y, %x] : !cube
      %v3 = memref.load %old[%z, %north, %x] : !cube
      %v4 = memref.load %old[%z, %south, %x] : !cube
      %v5 = memref.load %old[%z, %y, %west] : !cube
      %v6 = memref.load %old[%z, %y, %east] : !cube
      %s1 = arith.addf %v0, %v1 : f32
      %s2 = arith.addf %s1, %v2 : f32
      %s3 = arith.addf %s2, %v3 : f32
      %s4 = arith.addf %s3, %v4 : f32
      %s5 = arith.addf %s4, %v5 : f32
      %s6 = arith.addf %s5, %v6 : f32
      %next = arith.mulf %s6, %rate : f32
      memref.store %next, %new[%z, %y, %x] : !cube
    }
    scf.yield %new, %old : !cube, !cube
  }
  memref.dealloc %spare : !cube
  return
}

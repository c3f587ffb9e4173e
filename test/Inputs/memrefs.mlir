// Ops on memrefs, between which the host reads, writes, loops and aliases.

!M = memref<12x12xf32>

func.func @layer(%x: !M, %w: !M, %bias: !M, %y: !M) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : !M
  linalg.fill ins(%zero : f32) outs(%t : !M)
  linalg.matmul ins(%x, %w : !M, !M) outs(%t : !M)
  linalg.add ins(%t, %bias : !M, !M) outs(%y : !M)
  linalg.abs ins(%y : !M) outs(%y : !M)
  memref.dealloc %t : !M
  return
}

func.func @two_steps(%a: !M, %b: !M, %c: !M) {
  linalg.square ins(%a : !M) outs(%b : !M)
  linalg.add ins(%a, %b : !M, !M) outs(%b : !M)
  linalg.mul ins(%a, %b : !M, !M) outs(%c : !M)
  return
}

func.func @aliased_arguments(%x: !M, %y: !M, %z: !M) {
  call @two_steps(%x, %x, %y) : (!M, !M, !M) -> ()
  call @two_steps(%z, %y, %z) : (!M, !M, !M) -> ()
  return
}

func.func @transposed_onto_itself(%x: !M) {
  %t = memref.alloc() : !M
  linalg.negf ins(%x : !M) outs(%t : !M)
  linalg.transpose ins(%t : !M) outs(%x : !M) permutation = [1, 0]
  memref.dealloc %t : !M
  return
}

func.func @host_in_between(%x: !M, %y: !M) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : !M
  linalg.exp ins(%x : !M) outs(%t : !M)
  %v = memref.load %t[%c1, %c2] : !M
  memref.store %v, %t[%c2, %c2] : !M
  linalg.add ins(%t, %x : !M, !M) outs(%y : !M)
  memref.dealloc %t : !M
  return
}

func.func @loops(%x: !M {llvm.noalias}, %y: !M {llvm.noalias}, %z: !M {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    linalg.add ins(%x, %y : !M, !M) outs(%y : !M)
    %first = arith.cmpi eq, %i, %c1 : index
    scf.if %first {
      linalg.sub ins(%z, %y : !M, !M) outs(%z : !M)
    }
    %v = memref.load %z[%i, %c0] : !M
    memref.store %v, %x[%c0, %i] : !M
  }
  return
}

func.func @views(%x: !M, %y: memref<4x6xf32, strided<[16, 2], offset: 3>>) {
  %part = memref.subview %x[2, 3] [4, 6] [1, 1] : !M to memref<4x6xf32, strided<[12, 1], offset: 27>>
  %flat = memref.collapse_shape %x [[0, 1]] : !M into memref<144xf32>
  linalg.abs ins(%flat : memref<144xf32>) outs(%flat : memref<144xf32>)
  linalg.add ins(%part, %y : memref<4x6xf32, strided<[12, 1], offset: 27>>, memref<4x6xf32, strided<[16, 2], offset: 3>>)
             outs(%part : memref<4x6xf32, strided<[12, 1], offset: 27>>)
  linalg.negf ins(%x : !M) outs(%x : !M)
  linalg.copy ins(%part : memref<4x6xf32, strided<[12, 1], offset: 27>>) outs(%y : memref<4x6xf32, strided<[16, 2], offset: 3>>)
  return
}

func.func @branches(%x: !M, %y: !M, %which: i1) -> !M {
  %t = memref.alloc() : !M
  linalg.exp ins(%x : !M) outs(%t : !M)
  cf.cond_br %which, ^one, ^join(%y : !M)
^one:
  linalg.add ins(%t, %y : !M, !M) outs(%t : !M)
  cf.br ^join(%t : !M)
^join(%chosen: !M):
  linalg.mul ins(%chosen, %x : !M, !M) outs(%chosen : !M)
  return %t : !M
}

// The bodies use a constant, an argument, and a value from between the two ops.
func.func @captures(%x: !M {llvm.noalias}, %y: !M {llvm.noalias}, %scale: f32) {
  %zero = arith.constant 0.0 : f32
  linalg.map ins(%x : !M) outs(%y : !M) (%in: f32, %old: f32) {
    %positive = arith.maximumf %in, %zero : f32
    %scaled = arith.mulf %positive, %scale : f32
    linalg.yield %scaled : f32
  }
  %shift = arith.negf %scale : f32
  linalg.map ins(%y : !M) outs(%y : !M) (%in: f32, %old: f32) {
    %shifted = arith.addf %in, %shift : f32
    linalg.yield %shifted : f32
  }
  return
}

// Where bounds grow past the data, cannot be found, or are moved by perturbed runs, right programs
// still pass and wrong ones still fail. The wrong ones have the second word of each `or` comment.

// RUN: %tune %s --device=host --effort=quick --verify -o %t.mlir --report=%t.json 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: %{report} %t.json 'set(statuses) <= {"ok", "not-measured", "duplicate"}'
// CHECK-COUNT-8: verified @

// RUN: sed -E 's,^(.*) ([^ ]+) (.*) // \2 or (.*),\1 \4 \3,' %s > %t.wrong.mlir
// DEFINE: %{refuses} = %{exits-with} 1 %run %t.mlir --check=%t.wrong.mlir --entry
// RUN: %{refuses} entropy && %{refuses} upper_halves && %{refuses} keeps_state
// RUN: %{refuses} narrow_launch && %{refuses} converges && %{refuses} huge

// RUN: sed -n '/^func.func @recurrence/,$p' %s > %t.last.mlir
// RUN: %{python} %{support}/plant_fault.py %{plugin} %t.last.mlir %t host loops none far | FileCheck %s --check-prefix=PLANTED
// PLANTED: none: ok
// PLANTED: far: wrong-result

!row = memref<64xf32>
#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>

// The least float, with which front ends mask, must stay finite when it is perturbed.
func.func @entropy(%x: !row, %entropy: memref<f32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%entropy : memref<f32>)
  linalg.generic {indexing_maps = [#each, #all], iterator_types = ["reduction"]}
      ins(%x : !row) outs(%entropy : memref<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %least = arith.constant -3.40282347E+38 : f32
    %kept = arith.constant 48 : index // 48 or 8
    %i = linalg.index 0 : index
    %keeps = arith.cmpi ult, %i, %kept : index
    %shift = math.tanh %v : f32
    %masked = arith.select %keeps, %v, %least : f32
    %log = arith.subf %masked, %shift : f32
    %p = math.exp %log : f32
    %term = arith.mulf %p, %log : f32
    %next = arith.subf %sum, %term : f32
    linalg.yield %next : f32
  }
  return
}

func.func @upper_halves(%x: !row, %y: memref<64xi16>) {
  linalg.map ins(%x : !row) outs(%y : memref<64xi16>) (%v: f32, %out: i16) {
    %e = math.exp %v : f32 // math.exp or math.sin
    %bits = arith.bitcast %e : f32 to i32
    %width = arith.constant 16 : i32
    %upper = arith.shrui %bits, %width : i32
    %half = arith.trunci %upper : i32 to i16
    linalg.yield %half : i16
  }
  return
}

memref.global "private" @total : !row = dense<0.0>
func.func @keeps_state(%x: !row, %y: !row) {
  %total = memref.get_global @total : !row
  linalg.add ins(%total, %x : !row, !row) outs(%total : !row) // linalg.add or linalg.sub
  linalg.copy ins(%total : !row) outs(%y : !row)
  return
}

func.func @narrow_launch(%x: memref<64x256xbf16>, %sums: memref<64xbf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%row, %ty, %tz) in (%sx = %rows, %sy = %c1, %sz = %c1) {
    %zero = arith.constant 0.0 : bf16
    %terms = arith.constant 256 : index // 256 or 255
    %total = scf.for %k = %c0 to %terms step %c1 iter_args(%sum = %zero) -> bf16 {
      %v = memref.load %x[%row, %k] : memref<64x256xbf16>
      %next = arith.addf %sum, %v : bf16
      scf.yield %next : bf16
    }
    memref.store %total, %sums[%row] : memref<64xbf16>
    gpu.terminator
  }
  return
}

func.func @converges(%b: f32) -> f32 {
  %fixed = scf.while (%x = %b) : (f32) -> f32 {
    %rate = arith.constant 0.5 : f32 // 0.5 or 0.25
    %small = arith.constant 2.0e-7 : f32
    %cos = math.cos %x : f32
    %next = arith.mulf %cos, %rate : f32
    %step = arith.subf %next, %x : f32
    %size = math.absf %step : f32
    %moves = arith.cmpf ogt, %size, %small : f32
    scf.condition(%moves) %next : f32
  } do {
  ^bb0(%x: f32):
    scf.yield %x : f32
  }
  return %fixed : f32
}

// An f32 cannot hold these bounds.
func.func @huge(%x: tensor<64xf64>) -> tensor<64xf64> {
  %scale = arith.constant dense<1.0e60> : tensor<64xf64>
  %e = math.exp %x : tensor<64xf64> // math.exp or math.expm1
  %y = arith.mulf %e, %scale : tensor<64xf64>
  return %y : tensor<64xf64>
}

func.func private @through_the_stack(%v: f32, %i: index) -> f32 {
  %cells = memref.alloca() : !row
  %c64 = arith.constant 64 : index
  %j = arith.remui %i, %c64 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %c64 step %c1 {
    memref.store %v, %cells[%k] : !row
  }
  %same = memref.load %cells[%j] : !row
  return %same : f32
}

func.func @many_calls(%x: memref<100000xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 100000 : index
  scf.for %i = %c0 to %count step %c1 {
    %v = memref.load %x[%i] : memref<100000xf32>
    %same = func.call @through_the_stack(%v, %i) : (f32, index) -> f32
    memref.store %same, %x[%i] : memref<100000xf32>
  }
  return
}

// Chebyshev's recurrence stays within one, while its bounds grow exponentially.
func.func @recurrence(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %y = linalg.map ins(%x : tensor<4096xf32>) outs(%x : tensor<4096xf32>) (%v: f32, %out: f32) {
    %c1 = arith.constant 1 : index
    %degree = arith.constant 64 : index
    %one = arith.constant 1.0 : f32
    %t = math.tanh %v : f32
    %twice = arith.addf %t, %t : f32
    %last:2 = scf.for %k = %c1 to %degree step %c1 iter_args(%p = %one, %q = %t) -> (f32, f32) {
      %product = arith.mulf %twice, %q : f32
      %next = arith.subf %product, %p : f32
      scf.yield %q, %next : f32, f32
    }
    linalg.yield %last#1 : f32 // unless far
    //far %isFar = arith.cmpf ogt, %v, %one : f32
    //far %wrong = arith.select %isFar, %twice, %last#1 : f32
    //far linalg.yield %wrong : f32
  }
  return %y : tensor<4096xf32>
}

// Positions and lengths that live on the device. Each function keeps them in
// range, so that it can run on random inputs.

#id2 = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// One step of decoding: a row of a table scales the token, the cache gets the
// token, and the position moves on.
func.func @append(%cache: tensor<?x8xf32> {bufferization.writable = true}, %token: tensor<1x8xf32>,
                  %table: tensor<5x8xf32>, %position: tensor<i32> {bufferization.writable = true})
    -> (tensor<?x8xf32>, tensor<i32>) {
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %any = tensor.extract %position[] : tensor<i32>
  %small = arith.remui %any, %c5 : i32
  %at = arith.index_cast %small : i32 to index
  %scale = tensor.extract_slice %table[%at, 0] [1, 8] [1, 1] : tensor<5x8xf32> to tensor<1x8xf32>
  %row = linalg.mul ins(%token, %scale : tensor<1x8xf32>, tensor<1x8xf32>)
                    outs(%token : tensor<1x8xf32>) -> tensor<1x8xf32>
  %new = tensor.insert_slice %row into %cache[%at, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<?x8xf32>
  %next = arith.addi %any, %c1 : i32
  %moved = tensor.from_elements %next : tensor<i32>
  return %new, %moved : tensor<?x8xf32>, tensor<i32>
}

func.func @mask(%scores: tensor<3x40xf32>, %lengths: tensor<2xi64>, %fill: tensor<f32>) -> tensor<3x40xf32> {
  %c1 = arith.constant 1 : index
  %wide = tensor.extract %lengths[%c1] : tensor<2xi64>
  %length = arith.index_cast %wide : i64 to index
  %value = tensor.extract %fill[] : tensor<f32>
  %empty = tensor.empty() : tensor<3x40xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<3x40xf32>) -> tensor<3x40xf32>
  %masked = linalg.generic {indexing_maps = [#id2, #id2], iterator_types = ["parallel", "parallel"]}
      ins(%scores : tensor<3x40xf32>) outs(%filled : tensor<3x40xf32>) {
  ^bb0(%score: f32, %otherwise: f32):
    %j = linalg.index 1 : index
    %inside = arith.cmpi slt, %j, %length : index
    %chosen = arith.select %inside, %score, %otherwise : f32
    linalg.yield %chosen : f32
  } -> tensor<3x40xf32>
  return %masked : tensor<3x40xf32>
}

// Attention over the first rows of a cache.
func.func @attend(%q: tensor<3x8xf32>, %k: tensor<?x8xf32>, %v: tensor<?x8xf32>, %count: tensor<i32>)
    -> tensor<3x8xf32> {
  %zero = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %any = tensor.extract %count[] : tensor<i32>
  %less = arith.remui %any, %c5 : i32
  %some = arith.addi %less, %c1 : i32
  %n = arith.index_cast %some : i32 to index
  %keys = tensor.extract_slice %k[0, 0] [%n, 8] [1, 1] : tensor<?x8xf32> to tensor<?x8xf32>
  %values = tensor.extract_slice %v[0, 0] [%n, 8] [1, 1] : tensor<?x8xf32> to tensor<?x8xf32>
  %empty = tensor.empty(%n) : tensor<3x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x?xf32>) -> tensor<3x?xf32>
  %scores = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
                                           affine_map<(i, j, k) -> (i, j)>]
      ins(%q, %keys : tensor<3x8xf32>, tensor<?x8xf32>) outs(%zeros : tensor<3x?xf32>) -> tensor<3x?xf32>
  %weights = linalg.softmax dimension(1) ins(%scores : tensor<3x?xf32>) outs(%empty : tensor<3x?xf32>) -> tensor<3x?xf32>
  %start = linalg.fill ins(%zero : f32) outs(%q : tensor<3x8xf32>) -> tensor<3x8xf32>
  %out = linalg.matmul ins(%weights, %values : tensor<3x?xf32>, tensor<?x8xf32>)
                       outs(%start : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %out : tensor<3x8xf32>
}

// A combiner without a neutral element, over a length that may be zero.
func.func @decay(%x: tensor<3x1x12xf32>, %start: tensor<3xf32>, %count: tensor<i32>) -> tensor<3xf32> {
  %half = arith.constant 0.5 : f32
  %c11 = arith.constant 11 : i32
  %any = tensor.extract %count[] : tensor<i32>
  %some = arith.remui %any, %c11 : i32
  %n = arith.index_cast %some : i32 to index
  %first = tensor.extract_slice %x[0, 0, 2] [3, 1, %n] [1, 1, 1] : tensor<3x1x12xf32> to tensor<3x1x?xf32>
  %rows = tensor.collapse_shape %first [[0], [1, 2]] : tensor<3x1x?xf32> into tensor<3x?xf32>
  %out = linalg.generic {indexing_maps = [#id2, #row], iterator_types = ["parallel", "reduction"]}
      ins(%rows : tensor<3x?xf32>) outs(%start : tensor<3xf32>) {
  ^bb0(%element: f32, %before: f32):
    %kept = arith.mulf %before, %half : f32
    %after = arith.addf %kept, %element : f32
    linalg.yield %after : f32
  } -> tensor<3xf32>
  return %out : tensor<3xf32>
}

// The position is overwritten before the kernels that use it run.
func.func @on_memrefs(%cache: memref<6x8xf32>, %token: memref<8xf32>, %state: memref<2xi32>,
                      %y: memref<6xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %any = memref.load %state[%c1] : memref<2xi32>
  %next = arith.addi %any, %one : i32
  memref.store %next, %state[%c1] : memref<2xi32>
  %small = arith.remui %any, %c6 : i32
  %at = arith.index_cast %small : i32 to index
  %slot = memref.subview %cache[%at, 0] [1, 8] [1, 1] : memref<6x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %token, %slot : memref<8xf32> to memref<8xf32, strided<[1], offset: ?>>
  scf.parallel (%i) = (%c0) to (%at) step (%c1) {
    %element = memref.load %cache[%i, %at] : memref<6x8xf32>
    memref.store %element, %y[%i] : memref<6xf32>
  }
  return
}

// Each step reads its own position.
func.func @in_a_loop(%rows: tensor<4x8xf32>, %positions: tensor<4xi32>, %cache: tensor<7x8xf32>,
                     %marks: tensor<7xi32>) -> (tensor<7x8xf32>, tensor<7xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : i32
  %last:2 = scf.for %step = %c0 to %c4 step %c1 iter_args(%old = %cache, %seen = %marks)
      -> (tensor<7x8xf32>, tensor<7xi32>) {
    %any = tensor.extract %positions[%step] : tensor<4xi32>
    %small = arith.remui %any, %c7 : i32
    %at = arith.index_cast %small : i32 to index
    %row = tensor.extract_slice %rows[%step, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %new = tensor.insert_slice %row into %old[%at, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<7x8xf32>
    %marked = tensor.insert %any into %seen[%at] : tensor<7xi32>
    scf.yield %new, %marked : tensor<7x8xf32>, tensor<7xi32>
  }
  return %last#0, %last#1 : tensor<7x8xf32>, tensor<7xi32>
}

// Loop nests that are parallel in whole, in part, or only for some arguments.

!M = memref<24x20xf32>

func.func @parallel_with_steps(%x: !M, %y: !M) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %c23 = arith.constant 23 : index
  scf.parallel (%i, %j) = (%c1, %c0) to (%c23, %c20) step (%c3, %c1) {
    %v = memref.load %x[%i, %j] : !M
    %e = math.exp %v : f32
    memref.store %e, %y[%i, %j] : !M
  }
  return
}

// Each row needs the one before, so only the inner loop is a kernel.
func.func @running_sums(%x: !M) {
  affine.for %i = 1 to 24 {
    affine.for %j = 0 to 20 {
      %above = affine.load %x[%i - 1, %j] : !M
      %here = affine.load %x[%i, %j] : !M
      %sum = arith.addf %above, %here : f32
      affine.store %sum, %x[%i, %j] : !M
    }
  }
  return
}

func.func @shift(%from: memref<30xf32>, %to: memref<30xf32>) {
  affine.for %i = 1 to 30 {
    %v = affine.load %from[%i - 1] : memref<30xf32>
    affine.store %v, %to[%i] : memref<30xf32>
  }
  return
}

// With one buffer as both arguments, the first element spreads to all.
func.func @shift_onto_itself(%x: memref<30xf32>) {
  call @shift(%x, %x) : (memref<30xf32>, memref<30xf32>) -> ()
  return
}

func.func @triangle(%x: memref<16x16xf64>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %v = affine.load %x[%i, %j] : memref<16x16xf64>
      %n = arith.negf %v : f64
      affine.store %n, %x[%i, %j] : memref<16x16xf64>
    }
  }
  return
}

func.func @tiled_on_tensors(%a: tensor<16x600xbf16>, %b: tensor<600x4xbf16>, %c: tensor<16x4xbf16>) -> tensor<16x4xbf16> {
  %y = scf.forall (%i) = (0) to (16) step (2) shared_outs(%out = %c) -> tensor<16x4xbf16> {
    %rows = tensor.extract_slice %a[%i, 0] [2, 600] [1, 1] : tensor<16x600xbf16> to tensor<2x600xbf16>
    %start = tensor.extract_slice %out[%i, 0] [2, 4] [1, 1] : tensor<16x4xbf16> to tensor<2x4xbf16>
    %tile = linalg.matmul ins(%rows, %b : tensor<2x600xbf16>, tensor<600x4xbf16>) outs(%start : tensor<2x4xbf16>) -> tensor<2x4xbf16>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i, 0] [2, 4] [1, 1] : tensor<2x4xbf16> into tensor<16x4xbf16>
    }
  }
  return %y : tensor<16x4xbf16>
}

func.func @scatter_by_data(%where: memref<1xi32>, %x: memref<8xf32>, %y: memref<5x8xf32>) {
  scf.forall (%j) in (8) {
    %c0 = arith.constant 0 : index
    %row = memref.load %where[%c0] : memref<1xi32>
    %i = arith.index_cast %row : i32 to index
    %v = memref.load %x[%j] : memref<8xf32>
    memref.store %v, %y[%i, %j] : memref<5x8xf32>
  }
  return
}

#id = affine_map<(i, j) -> (i, j)>
#col = affine_map<(i, j) -> (j)>

func.func @layer(%x: memref<?x?xbf16, strided<[?, 1], offset: ?>>, %w: memref<64x?xbf16>, %b: memref<?xbf16>,
                 %y: memref<?x?xbf16> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.dim %y, %c0 : memref<?x?xbf16>
  %n = memref.dim %y, %c1 : memref<?x?xbf16>
  %t = memref.alloc(%m, %n) : memref<?x?xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<?x?xf32>)
  linalg.matmul ins(%x, %w : memref<?x?xbf16, strided<[?, 1], offset: ?>>, memref<64x?xbf16>) outs(%t : memref<?x?xf32>)
  linalg.generic {indexing_maps = [#id, #col, #id], iterator_types = ["parallel", "parallel"]}
      ins(%t, %b : memref<?x?xf32>, memref<?xbf16>) outs(%y : memref<?x?xbf16>) {
  ^bb0(%s: f32, %bb: bf16, %o: bf16):
    %r = arith.truncf %s : f32 to bf16
    %a = arith.addf %r, %bb : bf16
    linalg.yield %a : bf16
  }
  memref.dealloc %t : memref<?x?xf32>
  return
}

func.func @images(%x: tensor<?x?x?x?xf32>) -> tensor<?x8x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %filters = arith.constant dense<0.125> : tensor<8x8x3x3xf32>
  %n = tensor.dim %x, %c0 : tensor<?x?x?x?xf32>
  %h = tensor.dim %x, %c2 : tensor<?x?x?x?xf32>
  %w = tensor.dim %x, %c3 : tensor<?x?x?x?xf32>
  %zeros = tensor.splat %zero[%n, %h, %w] : tensor<?x8x?x?xf32>
  %wide = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?x?xf32> to tensor<?x?x?x?xf32>
  %first = linalg.conv_2d_nchw_fchw ins(%wide, %filters : tensor<?x?x?x?xf32>, tensor<8x8x3x3xf32>)
                                    outs(%zeros : tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
  %bent = math.tanh %first : tensor<?x8x?x?xf32>
  %padded = tensor.pad %bent low[0, 0, 0, 2] high[0, 0, 2, 0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %zero : f32
  } : tensor<?x8x?x?xf32> to tensor<?x8x?x?xf32>
  %second = linalg.conv_2d_nchw_fchw ins(%padded, %filters : tensor<?x8x?x?xf32>, tensor<8x8x3x3xf32>)
                                     outs(%zeros : tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
  return %second : tensor<?x8x?x?xf32>
}

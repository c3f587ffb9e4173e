// One kernel with a run-time size, a tied result and two results. It adds n rows
// to a cache from its row 16 on, and also gives the new rows as bf16.
#rows = affine_map<(i, j) -> (i, j)>

autotune.kernel @append(%x: tensor<?x64xf32> {autotune.shape = affine_map<()[n] -> (n, 64)>},
                        %cache: tensor<256x64xf32>) -> (tensor<256x64xf32>, tensor<?x64xbf16>)
    attributes {autotune.symbols = [#autotune.symbol<max = 240, sample = 100>],
                autotune.ties = array<i64: 1, -1>} {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x64xf32>
  %old = tensor.extract_slice %cache[16, 0] [%n, 64] [1, 1] : tensor<256x64xf32> to tensor<?x64xf32>
  %new = linalg.generic {indexing_maps = [#rows, #rows], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x64xf32>) outs(%old : tensor<?x64xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<?x64xf32>
  %empty = tensor.empty(%n) : tensor<?x64xbf16>
  %narrow = linalg.generic {indexing_maps = [#rows, #rows], iterator_types = ["parallel", "parallel"]}
      ins(%new : tensor<?x64xf32>) outs(%empty : tensor<?x64xbf16>) {
  ^bb0(%a: f32, %b: bf16):
    %rounded = arith.truncf %a : f32 to bf16
    linalg.yield %rounded : bf16
  } -> tensor<?x64xbf16>
  %updated = tensor.insert_slice %new into %cache[16, 0] [%n, 64] [1, 1]
      : tensor<?x64xf32> into tensor<256x64xf32>
  autotune.return %updated, %narrow : tensor<256x64xf32>, tensor<?x64xbf16>
}

func.func @step(%x: memref<?x64xf32>, %cache: memref<256x64xf32>) -> memref<?x64xbf16> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?x64xf32>
  %rows = memref.alloc(%n) : memref<?x64xbf16>
  autotune.call @append ins(%x, %cache : memref<?x64xf32>, memref<256x64xf32>)
      outs(%cache, %rows : memref<256x64xf32>, memref<?x64xbf16>) {autotune.ties = array<i64: 1, -1>}
  return %rows : memref<?x64xbf16>
}

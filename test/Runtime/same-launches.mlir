// What is timed is what ships: the same binary, shapes, arguments and TMA
// descriptors, for every generator and every sort of launch plan.

// REQUIRES: test-tools, ptxas
// RUN: sed 's/"linalg.matmul"\]}/& filter_result_type = tensor<64x64xf32>/' %{examples}/schedule.mlir %s > %t.mlir
// RUN: %{stand-in} STAND_IN_ARCH=90 %{python} %{support}/check_launches.py %{plugin} %t.mlir %t | FileCheck %s

// CHECK: {{[2-9][0-9]}} plans with {{[1-9][0-9]}} descriptors,
// CHECK-SAME: of attention hand-written hopper-attention hopper-matmul loops mma-sync nest register-tiled rows schedule transpose unfused{{$}}

func.func @product(%a: tensor<256x264xbf16>, %w: tensor<136x256xbf16>) -> tensor<248x136xbf16> {
  %lhs = tensor.extract_slice %a[8, 8] [248, 256] [1, 1] : tensor<256x264xbf16> to tensor<248x256xbf16>
  %zeros = arith.constant dense<0.0> : tensor<248x136xbf16>
  %c = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%lhs, %w : tensor<248x256xbf16>, tensor<136x256xbf16>) outs(%zeros : tensor<248x136xbf16>) -> tensor<248x136xbf16>
  return %c : tensor<248x136xbf16>
}

// Its rows are not aligned, so its factors may be copied first.
func.func @odd_product(%a: tensor<67x1001xf16>, %b: tensor<1001x91xf16>) -> tensor<67x91xf16> {
  %zeros = arith.constant dense<0.0> : tensor<67x91xf16>
  %c = linalg.matmul ins(%a, %b : tensor<67x1001xf16>, tensor<1001x91xf16>) outs(%zeros : tensor<67x91xf16>) -> tensor<67x91xf16>
  return %c : tensor<67x91xf16>
}

func.func @scheduled(%a: tensor<64x48xf32>, %b: tensor<48x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<64x48xf32>, tensor<48x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %d : tensor<64x64xf32>
}

// `unfused` gives two launches that each have descriptors of their own.
func.func @attention(%q: tensor<1x128x64xbf16>, %k: tensor<1x64x384xbf16>, %v: tensor<1x384x128xbf16>) -> tensor<1x128x128xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<1x128x384xf32>
  %s = linalg.batch_matmul ins(%q, %k : tensor<1x128x64xbf16>, tensor<1x64x384xbf16>) outs(%zeros : tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
  %p = linalg.softmax dimension(2) ins(%s : tensor<1x128x384xf32>) outs(%zeros : tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
  %w = arith.truncf %p : tensor<1x128x384xf32> to tensor<1x128x384xbf16>
  %start = arith.constant dense<0.0> : tensor<1x128x128xbf16>
  %o = linalg.batch_matmul ins(%w, %v : tensor<1x128x384xbf16>, tensor<1x384x128xbf16>) outs(%start : tensor<1x128x128xbf16>) -> tensor<1x128x128xbf16>
  return %o : tensor<1x128x128xbf16>
}

func.func @scaled_sums(%scale: f32, %x: tensor<3x20000xf32>, %start: tensor<3xf32>) -> tensor<3xf32> {
  %y = linalg.reduce ins(%x : tensor<3x20000xf32>) outs(%start : tensor<3xf32>) dimensions = [1] (%v: f32, %sum: f32) {
    %term = arith.mulf %v, %scale : f32
    %next = arith.addf %term, %sum : f32
    linalg.yield %next : f32
  }
  return %y : tensor<3xf32>
}

func.func @transposed(%x: tensor<96x200xf32>) -> tensor<200x96xf32> {
  %empty = tensor.empty() : tensor<200x96xf32>
  %y = linalg.transpose ins(%x : tensor<96x200xf32>) outs(%empty : tensor<200x96xf32>) permutation = [1, 0]
  return %y : tensor<200x96xf32>
}

func.func @nest(%step: f32, %x: memref<700xf32> {llvm.noalias}, %y: memref<600xf32> {llvm.noalias}) {
  affine.for %i = 0 to 600 {
    %v = affine.load %x[%i + 100] : memref<700xf32>
    %w = arith.addf %v, %step : f32
    affine.store %w, %y[%i] : memref<600xf32>
  }
  return
}

func.func @hand_written(%x: memref<1024xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %case = autotune.knob "case" [1, 4] : index
  %bytes = arith.constant 70000 : i32
  %one = arith.constant 1.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %case, %gy = %c2, %gz = %c3)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %case, %sz = %c2)
             dynamic_shared_memory_size %bytes {
    memref.store %one, %x[%tx] : memref<1024xf32>
    gpu.terminator
  }
  return
}

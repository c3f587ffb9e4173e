// A product's variants are tuned where one wave of tiles just covers its result.

// DEFINE: %{shapes} = product:0=64..4096/8x64..4096/8,product:1=64..4096/8x64..4096/8,tokens:0=1..512x1..131072x768,windows:0=1..8x3..64x256
// RUN: %opt %s -p 'builtin.module(autotune-outline{shape=%{shapes}},autotune-emit-candidates{target=sm_90a no-db})' \
// RUN:   | grep autotune.kernel > %t.mlir
// RUN: FileCheck %s < %t.mlir

// The sum stays long while the result grows, and then one variant has a short sum. With 11 x 11 tiles of
// 64 x 64, and with 8 x 16 of 256 x 128, few of the 132 processors are idle.
// CHECK:      sample = 696, {{.*}}sample = 2200, {{.*}}sample = 696,
// CHECK:      sample = 2040, {{.*}}sample = 2200, {{.*}}sample = 2040,
// CHECK-NOT:  register-tiled
// CHECK:      sample = 312, {{.*}}sample = 184, {{.*}}sample = 312,
func.func @product(%a: tensor<?x?xbf16>, %b: tensor<?x?xbf16>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xbf16>, tensor<?x?xbf16>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %d : tensor<?x?xf32>
}

// Every variant gets tiles, also where its rows are a product of sizes, and the far corner of
// their ranges is more than any GPU holds.
// RUN: grep -E 'kernel @[A-Za-z0-9_]*_v[0-9]+\(' %t.mlir | not grep -v hopper-matmul
func.func @tokens(%x: tensor<?x?x768xbf16>, %w: tensor<768x512xbf16>) -> tensor<?x512xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %a = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x768xbf16> into tensor<?x768xbf16>
  %rows = tensor.dim %a, %c0 : tensor<?x768xbf16>
  %zeros = tensor.splat %zero[%rows] : tensor<?x512xf32>
  %y = linalg.matmul ins(%a, %w : tensor<?x768xbf16>, tensor<768x512xbf16>) outs(%zeros : tensor<?x512xf32>) -> tensor<?x512xf32>
  return %y : tensor<?x512xf32>
}

func.func @windows(%x: tensor<?x?x256xbf16>, %w: tensor<256x128xbf16>) -> tensor<?x128xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %batch = tensor.dim %x, %c0 : tensor<?x?x256xbf16>
  %length = tensor.dim %x, %c1 : tensor<?x?x256xbf16>
  %inner = arith.subi %length, %c2 : index
  %cropped = tensor.extract_slice %x[0, 1, 0] [%batch, %inner, 256] [1, 1, 1] : tensor<?x?x256xbf16> to tensor<?x?x256xbf16>
  %a = tensor.collapse_shape %cropped [[0, 1], [2]] : tensor<?x?x256xbf16> into tensor<?x256xbf16>
  %rows = tensor.dim %a, %c0 : tensor<?x256xbf16>
  %zeros = tensor.splat %zero[%rows] : tensor<?x128xf32>
  %y = linalg.matmul ins(%a, %w : tensor<?x256xbf16>, tensor<256x128xbf16>) outs(%zeros : tensor<?x128xf32>) -> tensor<?x128xf32>
  return %y : tensor<?x128xf32>
}

// Ops of dynamic shapes fuse as static ones do, and casts that hide static sizes do not keep them apart.

// RUN: %opt %s -p 'builtin.module(autotune-outline{strict})' | FileCheck %s --implicit-check-not=autotune.call
// RUN: %tune %s --device=host --effort=none --verify -o /dev/null --shape=norm:0=1..9x2..50 --shape=norm:1=2..50 \
// RUN:   --shape=join:0=1..20x8 --shape=join:1=3..9x8 --shape=tokens:0=1..5x2..30x12 --shape=prefix:0=1..9 --shape=prefix:1=9..99 \
// RUN:   --shape=strided:0=1..3x3..40x4 --shape=rest:0=1..15

// CHECK-LABEL: func.func @norm(
// CHECK:         autotune.call @rows_NxN_f32
func.func @norm(%x: tensor<?x?xf32>, %gain: tensor<?xf32>) -> tensor<?x?xf32> {
  %p = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %wide = linalg.broadcast ins(%gain : tensor<?xf32>) outs(%x : tensor<?x?xf32>) dimensions = [0]
  %y = arith.mulf %p, %wide : tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @join(
// CHECK:         autotune.call @elementwise_Nx10_f32
func.func @join(%a: tensor<?x8xf32>, %b: tensor<?x8xf32>) -> tensor<?x10xf32> {
  %one = arith.constant 1.0 : f32
  %both = tensor.concat dim(0) %a, %b : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
  %padded = tensor.pad %both low[2, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<?x8xf32> to tensor<?x10xf32>
  %y = math.exp %padded : tensor<?x10xf32>
  return %y : tensor<?x10xf32>
}

// CHECK-LABEL: func.func @tokens(
// CHECK:         autotune.call @matmul_Nx5x12_f32
func.func @tokens(%x: tensor<?x?x12xf32>, %w: tensor<12x5xf32>) -> tensor<?x?x5xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0.0 : f32
  %b = tensor.dim %x, %c0 : tensor<?x?x12xf32>
  %s = tensor.dim %x, %c1 : tensor<?x?x12xf32>
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x12xf32> into tensor<?x12xf32>
  %rows = tensor.dim %flat, %c0 : tensor<?x12xf32>
  %zeros = tensor.splat %zero[%rows] : tensor<?x5xf32>
  %p = linalg.matmul ins(%flat, %w : tensor<?x12xf32>, tensor<12x5xf32>) outs(%zeros : tensor<?x5xf32>) -> tensor<?x5xf32>
  %shape = tensor.from_elements %b, %s, %c5 : tensor<3xindex>
  %back = tensor.reshape %p(%shape) : (tensor<?x5xf32>, tensor<3xindex>) -> tensor<?x?x5xf32>
  %y = math.tanh %back : tensor<?x?x5xf32>
  return %y : tensor<?x?x5xf32>
}

// One dynamic size bounds another.
// CHECK-LABEL: func.func @prefix(
// CHECK:         autotune.call @elementwise_N_f32
func.func @prefix(%x: tensor<?xf32>, %table: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %first = tensor.extract_slice %table[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %y = arith.addf %x, %first : tensor<?xf32>
  return %y : tensor<?xf32>
}

// The size of a strided window's output is a quotient.
// CHECK-LABEL: func.func @strided(
// CHECK:         autotune.call @conv_Nx8x12_f32
func.func @strided(%x: tensor<?x?x4xf32>, %w: tensor<3x4x8xf32>) -> tensor<?x?x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?x?x4xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x4xf32>
  %steps = affine.apply affine_map<()[l] -> ((l - 3) floordiv 2 + 1)>()[%length]
  %zeros = tensor.splat %zero[%n, %steps] : tensor<?x?x8xf32>
  %y = linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>} ins(%x, %w : tensor<?x?x4xf32>, tensor<3x4x8xf32>)
      outs(%zeros : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  return %y : tensor<?x?x8xf32>
}

// One size falls as another rises.
// CHECK-LABEL: func.func @rest(
// CHECK:         autotune.call @elementwise_16_f32
func.func @rest(%x: tensor<?xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %missing = arith.subi %c16, %n : index
  %ones = tensor.splat %one[%missing] : tensor<?xf32>
  %y = tensor.concat dim(0) %x, %ones : (tensor<?xf32>, tensor<?xf32>) -> tensor<16xf32>
  return %y : tensor<16xf32>
}

// CHECK-LABEL: func.func @roll(
// CHECK:         autotune.call @elementwise_9x4_f32
func.func @roll(%x: tensor<9x4xf32>) -> tensor<9x4xf32> {
  %tail = tensor.extract_slice %x[3, 0] [6, 4] [1, 1] : tensor<9x4xf32> to tensor<6x4xf32>
  %head = tensor.extract_slice %x[0, 0] [3, 4] [1, 1] : tensor<9x4xf32> to tensor<3x4xf32>
  %a = tensor.cast %tail : tensor<6x4xf32> to tensor<?x4xf32>
  %b = tensor.cast %head : tensor<3x4xf32> to tensor<?x4xf32>
  %rolled = tensor.concat dim(0) %a, %b : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<9x4xf32>
  %y = arith.addf %rolled, %x : tensor<9x4xf32>
  return %y : tensor<9x4xf32>
}

// A slice of state is written in place. One that moves within that state is first copied out, since
// threads would race.
// CHECK-LABEL: func.func @update(
// CHECK:         autotune.call @elementwise_2_f32{{.*}} outs(%arg0 : {{.*}}autotune.ties
// CHECK:         %[[PART:.*]] = autotune.call @elementwise_32_f32
// CHECK:         autotune.call @elementwise_32_f32{{.*}} ins(%[[PART]], {{.*}}autotune.ties
func.func @update(%cache: tensor<64xf32> {bufferization.writable = true}, %new: tensor<2xf32>) -> tensor<64xf32> {
  %scaled = math.exp %new : tensor<2xf32>
  %a = tensor.insert_slice %scaled into %cache[5] [2] [1] : tensor<2xf32> into tensor<64xf32>
  %part = tensor.extract_slice %a[1] [32] [1] : tensor<64xf32> to tensor<32xf32>
  %b = tensor.insert_slice %part into %a[0] [32] [1] : tensor<32xf32> into tensor<64xf32>
  return %b : tensor<64xf32>
}

// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-outline,autotune-emit-candidates{device=host no-db})'

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{cannot lower 'tm_tensor.fft': only scan, scatter, sort, topk and attention are known}}
  %r = tm_tensor.fft outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{it must work on ranked tensors}}
  tm_tensor.sort dimension(0) outs(%m : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf oeq, %a, %b : f32
    tm_tensor.yield %c : i1
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{its results must have the types of its outputs}}
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf oeq, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<4xi32>
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{it is malformed}}
  %r = tm_tensor.sort dimension(2) outs(%x : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf oeq, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{its region must be one comparison of two keys}}
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf oeq, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32>, %i: tensor<?xi32>) {
  // expected-error @+1 {{the number of its results must be static}}
  %r:2 = tm_tensor.topk dimension(0) ins(%x : tensor<?xf32>) outs(%x, %i : tensor<?xf32>, tensor<?xi32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf oeq, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<?xf32>, tensor<?xi32>
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{it needs three or four inputs and an output, of rank 3}}
  %r = tm_tensor.attention ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----

autotune.kernel @twice(%x: tensor<8xf32>) -> tensor<8xf32> {
  %a:2 = autotune.sort %x dimension(0) : tensor<8xf32> -> tensor<8xf32>, tensor<8xi32>
  // expected-error @+1 {{cannot be in one kernel with 'autotune.sort'}}
  %b:2 = autotune.sort %a#0 dimension(0) : tensor<8xf32> -> tensor<8xf32>, tensor<8xi32>
  autotune.return %b#0 : tensor<8xf32>
}

// -----

autotune.kernel @unused(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{must give all of its kernel's results, and no other op may use them}}
  %a:2 = autotune.sort %x dimension(0) : tensor<8xf32> -> tensor<8xf32>, tensor<8xi32>
  autotune.return %x : tensor<8xf32>
}

// -----

autotune.kernel @tied(%x: tensor<8xf32>) -> tensor<8xf32> attributes {autotune.ties = array<i64: 0>} {
  // expected-error @+1 {{can give a tied result only if it is a scatter into that argument}}
  %a:2 = autotune.sort %x dimension(0) : tensor<8xf32> -> tensor<8xf32>, tensor<8xi32>
  autotune.return %a#0 : tensor<8xf32>
}

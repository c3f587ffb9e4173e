// RUN: %opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{names dimension 2 of a tensor of rank 2}}
  %r = autotune.scan %x dimension(2) : tensor<4x8xf32> {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{needs one or more inputs of one shape}}
  %r:2 = autotune.scan %x, %i dimension(0) : tensor<4x8xf32>, tensor<4xi32> {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{needs a region that takes ('i32') twice}}
  %r = autotune.scan %i dimension(0) : tensor<4xi32> {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+3 {{has side effects, so cannot be in a combiner}}
  %r = autotune.scan %x dimension(0) : tensor<4x8xf32> {
  ^bb0(%a: f32, %b: f32):
    vector.print %a : f32
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{needs a tensor of indices for each of its dimensions}}
  %r = autotune.scatter %x into %x[%i] dimensions [0, 1] : tensor<4x8xf32> into tensor<4x8xf32>[tensor<4xi32>] {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{names dimension 0 twice}}
  %r = autotune.scatter %x into %x[%i, %i] dimensions [0, 0] : tensor<4x8xf32> into tensor<4x8xf32>[tensor<4xi32>, tensor<4xi32>] {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{needs updates of the type 'tensor<4x4xf32>'}}
  %r = autotune.scatter %x into %x[%i] dimensions [1] : tensor<4x8xf32> into tensor<4x8xf32>[tensor<4xi32>] {
  ^bb0(%a: f32, %b: f32):
    autotune.yield %b : f32
  }
  return
}

// -----

func.func @f(%x: tensor<4x8xf32>, %i: tensor<4xi32>) {
  // expected-error @+1 {{must give the shape of its keys, or one that is shorter in dimension 1}}
  %r:2 = autotune.sort %x dimension(1) : tensor<4x8xf32> -> tensor<4x9xf32>, tensor<4x9xi32>
  return
}

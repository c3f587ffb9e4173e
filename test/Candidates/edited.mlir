// A user can pin a candidate, and learns what is wrong with an edit.

// RUN: %opt %s --split-input-file --verify-diagnostics \
// RUN:   -p 'builtin.module(autotune-emit-candidates{device=host},autotune-select{no-db})' | FileCheck %s

// CHECK: winner = #autotune.winner<candidate = <"loops", {block_x = 64 : i64, block_y = 1 : i64, order = 0 : i64, rows = 1 : i64, vector = 2 : i64}>
module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  autotune.kernel @pinned(%x: tensor<6xf32>) -> tensor<6xf32> attributes {candidates = [
      #autotune.candidate<"loops", {block_x = 64, block_y = 1, order = 0, rows = 1, vector = 2}>]} {
    autotune.return %x : tensor<6xf32>
  }
}

// -----

module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  // expected-error @+1 {{illegal candidate 'loops block_x=64 block_y=1 order=0 rows=1 vector=4': the vector width must divide the loops along x}}
  autotune.kernel @breaks_a_constraint(%x: tensor<6xf32>) -> tensor<6xf32> attributes {candidates = [
      #autotune.candidate<"loops", {block_x = 64, block_y = 1, order = 0, rows = 1, vector = 4}>]} {
    autotune.return %x : tensor<6xf32>
  }
}

// -----

module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  // expected-error @+1 {{'block_x' must be one of 256, 128, 64, 32, 16}}
  autotune.kernel @bad_value(%x: tensor<6xf32>) -> tensor<6xf32> attributes {candidates = [
      #autotune.candidate<"loops", {block_x = 7}>]} {
    autotune.return %x : tensor<6xf32>
  }
}

// -----

module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  // expected-error @+1 {{no generator of that name applies to this kernel on this target}}
  autotune.kernel @wrong_generator(%x: tensor<6xf32>) -> tensor<6xf32> attributes {candidates = [
      #autotune.candidate<"hopper-matmul", {}>]} {
    autotune.return %x : tensor<6xf32>
  }
}

// -----

// expected-error @+1 {{the kernel has no candidates or no target; run autotune-emit-candidates}}
autotune.kernel @all_deleted(%x: tensor<6xf32>) -> tensor<6xf32> attributes {candidates = []} {
  autotune.return %x : tensor<6xf32>
}

// -----

autotune.kernel @not_generic(%x: tensor<6xf32>) -> tensor<6xf32> {
  // expected-error @+1 {{cannot be in a kernel: no generator handles 'arith.negf'}}
  %y = arith.negf %x : tensor<6xf32>
  autotune.return %y : tensor<6xf32>
}

// -----

// expected-error @+1 {{the results of a kernel without a reduction must have one shape, unless}}
autotune.kernel @two_shapes(%x: tensor<6xf32>, %y: tensor<5xf32>) -> (tensor<6xf32>, tensor<5xf32>)
    attributes {autotune.ties = array<i64: 0, -1>} {
  autotune.return %x, %y : tensor<6xf32>, tensor<5xf32>
}

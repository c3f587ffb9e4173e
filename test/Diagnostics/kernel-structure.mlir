// Kernels that pass the verifier, but that no generator can take. Candidates/edited.mlir has more.

// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-emit-candidates{device=host no-db})'

autotune.kernel @serial(%x: memref<8xindex>, %from: index, %to: index, %step: index) {
  // expected-error @+1 {{a kernel without results must end in an scf.parallel or a gpu.launch}}
  scf.for %i = %from to %to step %step {
    memref.store %i, %x[%i] : memref<8xindex>
  }
  autotune.return
}

// -----

autotune.kernel @prints(%from: index, %to: index, %step: index) {
  // expected-error @+1 {{cannot be in a kernel: its body holds 'vector.print'}}
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    vector.print %i : index
  }
  autotune.return
}

// -----

// expected-error @+1 {{a kernel's loops must not be empty}}
autotune.kernel @no_elements(%x: tensor<0xf32>) -> tensor<0xf32> {
  autotune.return %x : tensor<0xf32>
}

// -----

#sum = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// expected-error @+1 {{a kernel's loops must not be empty}}
autotune.kernel @no_terms(%x: tensor<0xf32>, %start: tensor<f32>) -> tensor<f32> {
  %y = linalg.generic #sum ins(%x : tensor<0xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  autotune.return %y : tensor<f32>
}

// -----

#sum = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

autotune.kernel @two_lengths(%a: tensor<8xf32>, %b: tensor<6xf32>, %start: tensor<f32>) -> tensor<f32> {
  %first = linalg.generic #sum ins(%a : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  // expected-error @+1 {{a kernel holds at most one reduction, or a chain of them over the same rows, or an attention}}
  %second = linalg.generic #sum ins(%b : tensor<6xf32>) outs(%first : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  autotune.return %second : tensor<f32>
}

// -----

#sum = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// expected-error @+1 {{every result of a kernel must come from its reduction}}
autotune.kernel @passes_through(%x: tensor<8xf32>, %start: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %y = linalg.generic #sum ins(%x : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  autotune.return %y, %start : tensor<f32>, tensor<f32>
}

// -----

#sum = {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}

autotune.kernel @slices_its_sums(%x: tensor<4x8xf32>, %start: tensor<4xf32>) -> tensor<2xf32> {
  %sums = linalg.generic #sum ins(%x : tensor<4x8xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  // expected-error @+1 {{cannot be in one kernel with the reduction that it reads: it does not use each element exactly once}}
  %y = tensor.extract_slice %sums[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  autotune.return %y : tensor<2xf32>
}

// -----

// expected-error @+1 {{no setting of the kernel's knobs is legal}}
autotune.kernel @impossible() {
  %c1 = arith.constant 1 : index
  %block = autotune.knob "block" [32, 64] : index
  %fits = arith.cmpi eq, %block, %c1 : index
  autotune.require %fits, "one thread"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    gpu.terminator
  }
  autotune.return
}

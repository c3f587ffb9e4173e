// RUN: %opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{takes and gives only ranked tensors and scalars}}
autotune.kernel @complex(%x: tensor<4xcomplex<i32>>) -> tensor<4xcomplex<i32>> {
  autotune.return %x : tensor<4xcomplex<i32>>
}

// -----

// expected-error @+1 {{must return a tensor, or else hold a loop or a launch}}
autotune.kernel @nothing() {
  autotune.return
}

// -----

autotune.kernel @mistyped(%x: tensor<4xf32>) -> tensor<4xf16> {
  // expected-error @+1 {{gives ('tensor<4xf32>'), but its kernel declares ('tensor<4xf16>')}}
  autotune.return %x : tensor<4xf32>
}

// -----

func.func @missing(%y: memref<4xf32>) {
  // expected-error @+1 {{@missing is not an autotune.kernel}}
  autotune.call @missing outs(%y : memref<4xf32>)
  return
}

// -----

autotune.kernel @same(%x: tensor<4xf32>) -> tensor<4xf32> {
  autotune.return %x : tensor<4xf32>
}
func.func @wrong_size(%y: memref<8xf32>) {
  // expected-error @+1 {{has the type '(tensor<8xf32>) -> tensor<8xf32>', but its kernel has}}
  autotune.call @same ins(%y : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// -----

autotune.kernel @same(%x: tensor<4xf32>) -> tensor<4xf32> {
  autotune.return %x : tensor<4xf32>
}
func.func @mixed(%x: tensor<4xf32>, %y: memref<4xf32>) {
  // expected-error @+1 {{mixes tensors and memrefs}}
  autotune.call @same ins(%x : tensor<4xf32>) outs(%y : memref<4xf32>)
  return
}

// -----

// expected-error @+1 {{the value of a knob must be an integer}}
#candidate = #autotune.candidate<"loops", {rows = "many"}>

// -----

// expected-error @+1 {{malformed launch plan}}
#winner = #autotune.winner<candidate = <"loops", {}>, plan = {launches = 3}, binary = "">

// -----

// expected-error @+1 {{has a malformed tensor map in its winner's plan}}
autotune.kernel @same(%x: tensor<4xf32>) -> tensor<4xf32> attributes {winner = #autotune.winner<
    candidate = <"loops", {}>, plan = {launches = [{tensor_maps = [{buffer = 7}]}]}, binary = "">} {
  autotune.return %x : tensor<4xf32>
}

// -----

// expected-error @+1 {{a target needs at least one processor}}
#target = #autotune.target<arch = "host", processors = 0, shared_bytes = 0>

// -----

// expected-error @+1 {{unknown or ill-typed attribute "autotune.target"}}
module attributes {autotune.target = 3} {}

// -----

autotune.kernel @nest(%x: memref<8xindex>) {
  // expected-error @+1 {{must be beside a gpu.launch}}
  %step = autotune.knob "step" [1, 2] : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%step) {
    memref.store %i, %x[%i] : memref<8xindex>
  }
  autotune.return
}

// -----

// expected-error @+1 {{takes only strided memrefs and scalars of integers, f16, bf16, f32 or f64, but has 'tensor<8xf32>'}}
autotune.kernel @loop_on_a_tensor(%x: tensor<8xf32>, %n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  autotune.return
}

// -----

autotune.kernel @nest(%x: memref<8xindex>, %n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    memref.store %i, %x[%i] : memref<8xindex>
  }
  autotune.return
}
func.func @another_output(%x: memref<8xindex>, %y: memref<8xindex>, %n: index) {
  // expected-error @+1 {{must pass ('memref<8xindex>', 'index') as inputs, and only those as outputs}}
  autotune.call @nest ins(%x, %n : memref<8xindex>, index) outs(%y : memref<8xindex>)
  return
}

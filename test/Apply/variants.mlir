// A call chooses among its kernel's variants. Here the sizes are constants, so the choice folds.

// RUN: %opt %s -p 'builtin.module(autotune-apply)' | FileCheck %s --implicit-check-not=gpu.launch_func

#shape = affine_map<()[n] -> (n)>
!list = tensor<?xf32>

module attributes {autotune.target = #autotune.target<arch = "sm_90a", processors = 132, shared_bytes = 232448>} {
  autotune.kernel @small(%x: !list {autotune.shape = #shape}) -> !list attributes {autotune.limit = 64,
      autotune.symbols = [#autotune.symbol<max = 4096, divisor = 8, sample = 8>],
      winner = #autotune.winner<candidate = <"loops", {}>, binary = "", plan = {launches = [{entry = "main"}]}>} {
    autotune.return %x : !list
  }
  autotune.kernel @large(%x: !list {autotune.shape = #shape}) -> !list attributes {
      autotune.symbols = [#autotune.symbol<max = 4096, sample = 500>],
      winner = #autotune.winner<candidate = <"loops", {}>, binary = "", plan = {cycles = "s0", launches = [{entry = "main"}]}>} {
    autotune.return %x : !list
  }
  autotune.kernel @cheap(%x: !list {autotune.shape = #shape}) -> !list attributes {
      autotune.symbols = [#autotune.symbol<max = 4096, divisor = 2, sample = 500>],
      winner = #autotune.winner<candidate = <"loops", {}>, binary = "", plan = {cycles = "990", launches = [{entry = "main"}]}>} {
    autotune.return %x : !list
  }
  autotune.kernel @any(%x: !list {autotune.shape = #shape}) -> !list attributes {autotune.variants = [@small, @large, @cheap],
      autotune.symbols = [#autotune.symbol<sample = 9>],
      winner = #autotune.winner<candidate = <"loops", {}>, binary = "", plan = {launches = [{entry = "main"}]}>} {
    autotune.return %x : !list
  }

  // The first that fits runs.
  // CHECK: gpu.launch_func {{.*}} @small::@main
  func.func @of_8(%x: memref<8xf32>, %y: memref<8xf32>) {
    autotune.call @any ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
    return
  }

  // Its limit or its divisor passes a size on.
  // CHECK: gpu.launch_func {{.*}} @large::@main
  func.func @of_9(%x: memref<9xf32>, %y: memref<9xf32>) {
    autotune.call @any ins(%x : memref<9xf32>) outs(%y : memref<9xf32>)
    return
  }

  // CHECK: gpu.launch_func {{.*}} @large::@main
  func.func @of_72(%x: memref<72xf32>, %y: memref<72xf32>) {
    autotune.call @any ins(%x : memref<72xf32>) outs(%y : memref<72xf32>)
    return
  }

  // Another promises clearly fewer cycles, but only where its range allows.
  // CHECK: gpu.launch_func {{.*}} @cheap::@main
  func.func @of_4000(%x: memref<4000xf32>, %y: memref<4000xf32>) {
    autotune.call @any ins(%x : memref<4000xf32>) outs(%y : memref<4000xf32>)
    return
  }

  // CHECK: gpu.launch_func {{.*}} @large::@main
  func.func @of_4001(%x: memref<4001xf32>, %y: memref<4001xf32>) {
    autotune.call @any ins(%x : memref<4001xf32>) outs(%y : memref<4001xf32>)
    return
  }

  // A slight gain is not enough.
  // CHECK: gpu.launch_func {{.*}} @large::@main
  func.func @of_1000(%x: memref<1000xf32>, %y: memref<1000xf32>) {
    autotune.call @any ins(%x : memref<1000xf32>) outs(%y : memref<1000xf32>)
    return
  }

  // No variant has this size.
  // CHECK: gpu.launch_func {{.*}} @any::@main
  func.func @of_5000(%x: memref<5000xf32>, %y: memref<5000xf32>) {
    autotune.call @any ins(%x : memref<5000xf32>) outs(%y : memref<5000xf32>)
    return
  }
}

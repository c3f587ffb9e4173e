// Launches that cannot be imported. Outline/knobs.mlir has those that cannot be outlined.

// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-import-launches)'

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel() kernel {
      gpu.return
    }
  }
  func.func @in_clusters(%n: index) {
    // expected-error @+1 {{only a gpu.func, launched without clusters, can be tuned}}
    gpu.launch_func @kernels::@kernel clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func private @external()
    gpu.func @kernel() kernel {
      // expected-error @+1 {{a kernel can refer only to functions that can be inlined}}
      func.call @external() : () -> ()
      gpu.return
    }
  }
  func.func @calls_out(%n: index) {
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

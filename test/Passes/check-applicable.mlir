// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune-check-applicable{abi=device})' | FileCheck %s
// RUN: not %opt %{inputs}/negate.mlir -p 'builtin.module(autotune-check-applicable{emit=shared})' 2>&1 | FileCheck %s --check-prefix=SHARED

// SHARED: error: only the mlir-autotune driver can emit a shared library

// A module was tuned for the host ABI if it declares this function.
// expected-error @+1 {{the module is tuned already, and cannot take another ABI or more kernels}}
module @another_abi {
  llvm.func @mgpuThreadStream() -> !llvm.ptr
}

// -----

// expected-error @+1 {{the module is tuned already, and cannot take another ABI or more kernels}}
module @more_kernels {
  llvm.func @mgpuModuleLoadAll()
  autotune.kernel @kernel(%x: tensor<8xf32>) -> tensor<8xf32> {
    autotune.return %x : tensor<8xf32>
  }
}

// -----

// CHECK: module @same_abi
module @same_abi {
  llvm.func @mgpuModuleLoadAll()
}

// -----

// CHECK:      module @not_tuned
// CHECK-NEXT:   autotune.kernel @kernel
module @not_tuned {
  autotune.kernel @kernel(%x: tensor<8xf32>) -> tensor<8xf32> {
    autotune.return %x : tensor<8xf32>
  }
}

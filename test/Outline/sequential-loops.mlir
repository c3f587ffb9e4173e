// A loop that gives no kernel is listed with the reason.

// RUN: %tune %s --device=host --effort=none --strict -o /dev/null --report=%t.json 2>&1 | FileCheck %s
// RUN: %{report} %t.json 'len(kernels) == 1' 'len(left_on_host) == 8'

func.func @sum(%x: memref<64xf64>) -> f64 {
  %zero = arith.constant 0.0 : f64
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:{{[0-9]+}}: left on the host: it carries a value from one iteration to the next
  %sum = affine.for %i = 0 to 64 iter_args(%so_far = %zero) -> f64 {
    %v = affine.load %x[%i] : memref<64xf64>
    %next = arith.addf %so_far, %v : f64
    affine.yield %next : f64
  }
  return %sum : f64
}

func.func @shift(%x: memref<64xf32>) {
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:{{[0-9]+}}: left on the host: its iterations may read or write what other iterations write
  affine.for %i = 1 to 64 {
    %v = affine.load %x[%i - 1] : memref<64xf32>
    affine.store %v, %x[%i] : memref<64xf32>
  }
  return
}

func.func @lowered(%x: memref<64xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:{{[0-9]+}}: left on the host: 'scf.for' runs in order; a parallel loop must be an scf.parallel
  scf.for %i = %c0 to %c64 step %c1 {
    memref.store %v, %x[%i] : memref<64xf32>
  }
  return
}

func.func @vectorized(%x: memref<64xf32>) {
  %ones = arith.constant dense<1.0> : vector<8xf32>
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:{{[0-9]+}}: left on the host: dependence analysis cannot see what 'vector.transfer_write' accesses
  affine.for %i = 0 to 64 step 8 {
    vector.transfer_write %ones, %x[%i] : vector<8xf32>, memref<64xf32>
  }
  return
}

// The version of this function for arguments that overlap is not listed.
func.func @beside_a_kernel(%x: memref<64xf32>, %y: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %v = affine.load %x[%i] : memref<64xf32>
    affine.store %v, %y[%i] : memref<64xf32>
  }
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:3: left on the host: its iterations may
  affine.for %i = 1 to 64 {
    %v = affine.load %y[%i - 1] : memref<64xf32>
    affine.store %v, %y[%i] : memref<64xf32>
  }
  return
}

func.func @gathers_its_own(%x: memref<64xindex>) {
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:3: left on the host: dependence analysis cannot see what 'memref.load' accesses
  affine.for %i = 0 to 64 {
    %parent = affine.load %x[%i] : memref<64xindex>
    %next = memref.load %x[%parent] : memref<64xindex>
    affine.store %next, %x[%i] : memref<64xindex>
  }
  return
}

func.func @last_that_is_set(%flags: memref<64xi1>, %last: memref<index> {llvm.noalias}) {
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:3: left on the host: its iterations may
  affine.for %i = 0 to 64 {
    %flag = affine.load %flags[%i] : memref<64xi1>
    scf.if %flag {
      affine.store %i, %last[] : memref<index>
    }
  }
  return
}

// The view moves back as the index goes on, so every iteration stores the same element.
func.func @moving_view(%x: memref<128xindex>) {
  // CHECK: sequential-loops.mlir:[[@LINE+1]]:3: left on the host: dependence analysis cannot see what 'affine.store' accesses
  affine.for %i = 0 to 64 {
    %start = affine.apply affine_map<(i) -> (64 - i)>(%i)
    %view = memref.subview %x[%start] [64] [1] : memref<128xindex> to memref<64xindex, strided<[1], offset: ?>>
    affine.store %i, %view[%i] : memref<64xindex, strided<[1], offset: ?>>
  }
  return
}

// RUN: %opt %s -p 'builtin.module(autotune-outline{strict})' --verify-diagnostics
// RUN: %tune %s --device=host --effort=none -o %t.mlir --report=%t.json 2>&1 | FileCheck %s
// RUN: %{report} %t.json 'len(left_on_host) == 4' 'len(kernels) == 4' \
// RUN:   'left_on_host[0]["location"].endswith("left-on-host.mlir:14:8")'
// RUN: %run %t.mlir --entry=calls_out --check=%s
// RUN: %run %t.mlir --entry=running_sum --check=%s

!T = tensor<4xf32>

func.func private @cosf(f32) -> f32
func.func @calls_out(%x: !T) -> !T {
  // CHECK: left-on-host.mlir:[[@LINE+2]]:8: left on the host: its body holds 'func.call'
  // expected-error @+1 {{this op cannot run on the device: its body holds 'func.call'}}
  %c = linalg.map ins(%x : !T) outs(%x : !T) (%v: f32, %out: f32) {
    %r = func.call @cosf(%v) : (f32) -> f32
    linalg.yield %r : f32
  }
  %y = linalg.exp ins(%c : !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @odd_type(%x: tensor<4xi24>) -> tensor<4xi24> {
  // expected-error @+1 {{kernels cannot hold values of type memref<4xi24>}}
  %y = linalg.add ins(%x, %x : tensor<4xi24>, tensor<4xi24>) outs(%x : tensor<4xi24>) -> tensor<4xi24>
  return %y : tensor<4xi24>
}

func.func @allocates(%x: memref<4xf32>) {
  // expected-error @+1 {{its body holds 'memref.alloc'}}
  scf.forall (%i) in (4) {
    %large = memref.alloc() : memref<4000xf32>
    %v = memref.load %large[%i] : memref<4000xf32>
    memref.store %v, %x[%i] : memref<4xf32>
  }
  return
}

func.func @running_sum(%x: memref<9xf32>) {
  // expected-error @+1 {{its iterations may read what other iterations write}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (8 - i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
      ins(%x : memref<9xf32>) outs(%x : memref<9xf32>) {
  ^bb0(%v: f32, %out: f32):
    %s = arith.addf %v, %out : f32
    linalg.yield %s : f32
  }
  return
}

func.func @launches(%x: memref<4x8000xf32>) {
  // expected-remark @+1 {{the host runs this loop, and launches the kernels inside it}}
  scf.forall (%i) in (4) {
    %row = memref.alloc() : memref<8000xf32>
    %view = memref.subview %x[%i, 0] [1, 8000] [1, 1] : memref<4x8000xf32> to memref<8000xf32, strided<[1], offset: ?>>
    linalg.exp ins(%view : memref<8000xf32, strided<[1], offset: ?>>) outs(%row : memref<8000xf32>)
    memref.copy %row, %view : memref<8000xf32> to memref<8000xf32, strided<[1], offset: ?>>
    memref.dealloc %row : memref<8000xf32>
  }
  return
}

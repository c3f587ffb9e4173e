// Kernels that give no number on the usual random inputs are measured on others.

// RUN: %tune %s --device=host --effort=quick --seed=3 -o %t.mlir --report=%t.json 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: %{report} %t.json '[each["status"] for each in winners] == ["ok"] * 4 + ["not-measured"]' \
// RUN:   'winners[4]["generator"] == "loops" and "no finite value" in kernels[4]["unchecked"]'
// RUN: %run %t.mlir --entry=root_of_size --check=%s
// RUN: %run %t.mlir --entry=above_one --check=%s
// RUN: %run %t.mlir --entry=offset --check=%s

!T = tensor<64x64xf32>

func.func @root_of_size(%x: !T, %size: tensor<i64>) -> !T {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%size : tensor<i64>) outs(%x : !T) {
  ^bb0(%n: i64, %v: f32):
    %real = arith.sitofp %n : i64 to f32
    %root = math.sqrt %real : f32
    %scaled = arith.divf %v, %root : f32
    linalg.yield %scaled : f32
  } -> !T
  return %y : !T
}

func.func @above_one(%x: !T) -> tensor<64xf32> {
  %angles = math.acosh %x : !T
  %zeros = arith.constant dense<0.0> : tensor<64xf32>
  %y = linalg.reduce { arith.addf } ins(%angles : !T) outs(%zeros : tensor<64xf32>) dimensions = [1]
  return %y : tensor<64xf32>
}

// Only the constant's own values bring this into the domain of its root.
func.func @offset(%x: tensor<4xf32>) -> tensor<4xf32> {
  %offsets = arith.constant dense<[200.0, 300.0, 400.0, 500.0]> : tensor<4xf32>
  %hundred = arith.constant dense<100.0> : tensor<4xf32>
  %raised = arith.addf %x, %offsets : tensor<4xf32>
  %lowered = arith.subf %raised, %hundred : tensor<4xf32>
  %y = math.sqrt %lowered : tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @unfilled(%x: !T) -> !T {
  %empty = tensor.empty() : !T
  // CHECK: hard-inputs.mlir:[[@LINE+1]]:8: warning: this op reads an uninitialized tensor as its operand 2
  %y = linalg.matmul ins(%x, %x : !T, !T) outs(%empty : !T) -> !T
  return %y : !T
}

func.func @never_finite(%x: !T) -> !T {
  %infinities = arith.constant dense<0x7F800000> : !T
  // CHECK: hard-inputs.mlir:[[@LINE+1]]:8: warning: cannot check this kernel, since it gives no finite value{{.*}} plain candidate loops
  %y = linalg.matmul ins(%x, %x : !T, !T) outs(%infinities : !T) -> !T
  return %y : !T
}

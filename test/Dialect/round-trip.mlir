// Each stage prints and parses, as text and as bytecode, and ends like one run.

// RUN: %opt %{inputs}/tensors.mlir -p 'builtin.module(autotune-outline)' -o %t.1
// RUN: %opt %t.1 -p 'builtin.module(autotune-emit-candidates{device=host})' --emit-bytecode -o %t.2
// RUN: %opt %t.2 -p 'builtin.module(autotune-select{effort=none no-db})' -o %t.3
// RUN: FileCheck %s < %t.3
// RUN: %opt %t.3 -p 'builtin.module(autotune-apply)' -o %t.4
// RUN: %opt %{inputs}/tensors.mlir -p 'builtin.module(autotune{device=host effort=none no-db})' | diff - %t.4

// CHECK:      autotune.target = #autotune.target<arch = "host", model = "{{.+}}", processors =
// CHECK:      autotune.kernel @elementwise_20x12_f16(%arg0: tensor<12x20xf16>, %arg1: tensor<20x12xf16>) -> tensor<20x12xf16>
// CHECK-SAME: candidates = [#autotune.candidate<"loops", {block_x =
// CHECK-SAME: winner = #autotune.winner<candidate = <"loops"
// CHECK-SAME: entry = "elementwise_20x12_f16", grid = [
// CHECK-SAME: binary = "\7FELF

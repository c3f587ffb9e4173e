// RUN: %{counting-opt} %s -p 'builtin.module(autotune-select{effort=none no-db})' 2>&1 | FileCheck %s

// CHECK: autotune-select {{.*}}winners=2{{$}}

!T = tensor<1024xf32>

module attributes {autotune.target = #autotune.target<arch = "host", processors = 2, shared_bytes = 0>} {
  // Without measurements, the first candidate wins.
  // CHECK: autotune.kernel @open({{.*}}winner = #autotune.winner<candidate = <"loops", {block_x = 128 : i64, {{.*}}launches = [{{.*}}binary = "\7FELF
  autotune.kernel @open(%x: !T) -> !T attributes {candidates = [
      #autotune.candidate<"loops", {block_x = 128, block_y = 1, order = 0, rows = 1, vector = 2}>,
      #autotune.candidate<"loops", {block_x = 64, block_y = 1, order = 0, rows = 1, vector = 2}>]} {
    autotune.return %x : !T
  }

  // CHECK: autotune.kernel @settled({{.*}}winner = #autotune.winner<candidate = <"mine", {}>, plan = {}, binary = "code">
  autotune.kernel @settled(%x: !T) -> !T attributes {
      winner = #autotune.winner<candidate = <"mine", {}>, plan = {}, binary = "code">} {
    autotune.return %x : !T
  }
}

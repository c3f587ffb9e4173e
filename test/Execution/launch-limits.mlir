// The host device refuses what a GPU would.

// RUN: %tune %s --device=host -o /dev/null --report=%t.json
// RUN: %{report} %t.json 'statuses == ["ok", "launch-failed"]' '"2048x1x1 threads" in candidates[1]["detail"]'

func.func @fill(%x: memref<2048xindex>) {
  %c1 = arith.constant 1 : index
  %size = arith.constant 2048 : index
  %threads = autotune.knob "threads" [1024, 2048] : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.for %i = %tx to %size step %sx {
      memref.store %i, %x[%i] : memref<2048xindex>
    }
    gpu.terminator
  }
  return
}

// A launch that the driver refuses costs the candidates after it nothing.

// REQUIRES: test-tools, ptxas
// RUN: %{stand-in} %tune %s --device=cuda:0 -j1 -o /dev/null --report=%t.json
// RUN: %{report} %t.json 'statuses == ["ok", "launch-failed", "ok"]' \
// RUN:   '"CUDA_ERROR_INVALID_VALUE" in candidates[1]["detail"]'

func.func @copy(%x: memref<1024xf32> {llvm.noalias}, %y: memref<1024xf32> {llvm.noalias}) {
  %c1 = arith.constant 1 : index
  %size = arith.constant 1024 : index
  %block = autotune.knob "block" [64, 2048, 128] : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    scf.for %i = %tx to %size step %sx {
      %value = memref.load %x[%i] : memref<1024xf32>
      memref.store %value, %y[%i] : memref<1024xf32>
    }
    gpu.terminator
  }
  return
}

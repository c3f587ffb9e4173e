// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(autotune{device=host no-db report=%t.json})' -o /dev/null
// RUN: %{report} %t.json 'statuses == ["ok", "wrong-result", "out-of-bounds"]' 'winners[0]["knobs"] == {"threads": 8}'

func.func @baseline_is_illegal() {
  %c1 = arith.constant 1 : index
  %block = autotune.knob "block" [64, 1] : index
  %fits = arith.cmpi eq, %block, %c1 : index
  // expected-error @+1 {{the first values of the knobs break this requirement: one thread}}
  autotune.require %fits, "one thread"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %block, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.terminator
  }
  return
}

// -----

func.func @one_name_for_two() {
  %c1 = arith.constant 1 : index
  %a = autotune.knob "size" [1, 2] : index
  // expected-error @+1 {{another knob of this launch is named 'size', with other values}}
  %b = autotune.knob "size" [3] : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %a, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %b, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.terminator
  }
  return
}

// -----

func.func private @helper()
func.func @calls_the_host() {
  %c1 = arith.constant 1 : index
  // expected-error @+1 {{cannot take this launch: its body holds 'func.call'}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    func.call @helper() : () -> ()
    gpu.terminator
  }
  return
}

// -----

// Too few threads leave elements out, and too many write past the end.
func.func @only_the_baseline_is_right(%x: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %threads = autotune.knob "threads" [8, 7, 9] : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    memref.store %one, %x[%tx] : memref<8xf32>
    gpu.terminator
  }
  return
}

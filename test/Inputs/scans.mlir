// Scans, in each form that a program can have them.

// CALL:
func.func @sums(%x: tensor<5x700xf32>) -> tensor<5x700xf32> {
  %y = autotune.scan %x dimension(1) : tensor<5x700xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    autotune.yield %sum : f32
  }
  return %y : tensor<5x700xf32>
}

// Down the columns, with ops before and after.
// CALL:
func.func @columns(%x: tensor<3x130x37xbf16>) -> tensor<3x130x37xbf16> {
  %squares = arith.mulf %x, %x : tensor<3x130x37xbf16>
  %y = autotune.scan %squares dimension(1) : tensor<3x130x37xbf16> {
  ^bb0(%a: bf16, %b: bf16):
    %sum = arith.addf %a, %b : bf16
    autotune.yield %sum : bf16
  }
  %z = arith.subf %y, %x : tensor<3x130x37xbf16>
  return %z : tensor<3x130x37xbf16>
}

// Maps `h -> a * h + b` are composed, so the order matters. Integers show any slip.
// CALL:
func.func @recurrence(%a: tensor<2x1027xi32>, %b: tensor<2x1027xi32>) -> tensor<2x1027xi32> {
  %one = arith.constant dense<1> : tensor<2x1027xi32>
  %odd = arith.ori %a, %one : tensor<2x1027xi32>
  %products, %h = autotune.scan %odd, %b dimension(1) : tensor<2x1027xi32>, tensor<2x1027xi32> {
  ^bb0(%a1: i32, %b1: i32, %a2: i32, %b2: i32):
    %product = arith.muli %a1, %a2 : i32
    %scaled = arith.muli %a2, %b1 : i32
    %sum = arith.addi %scaled, %b2 : i32
    autotune.yield %product, %sum : i32, i32
  }
  return %h : tensor<2x1027xi32>
}

// The same as a reduction.
// CALL:
func.func @composed(%a: tensor<3x333xi64>, %b: tensor<3x333xi64>, %a0: tensor<3xi64>, %b0: tensor<3xi64>)
    -> (tensor<3xi64>, tensor<3xi64>) {
  %one = arith.constant dense<1> : tensor<3x333xi64>
  %odd = arith.ori %a, %one : tensor<3x333xi64>
  %r:2 = linalg.reduce ins(%odd, %b : tensor<3x333xi64>, tensor<3x333xi64>)
      outs(%a0, %b0 : tensor<3xi64>, tensor<3xi64>) dimensions = [1] {autotune.associative}
    (%a2: i64, %b2: i64, %a1: i64, %b1: i64) {
      %product = arith.muli %a1, %a2 : i64
      %scaled = arith.muli %a2, %b1 : i64
      %sum = arith.addi %scaled, %b2 : i64
      linalg.yield %product, %sum : i64, i64
    }
  return %r#0, %r#1 : tensor<3xi64>, tensor<3xi64>
}

// The sums before each element, and the total.
// CALL:
func.func @offsets(%counts: tensor<2001xi16>, %start: tensor<i16>) -> (tensor<2001xi16>, tensor<i16>) {
  %empty = tensor.empty() : tensor<2001xi16>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%counts : tensor<2001xi16>) outs(%empty, %start : tensor<2001xi16>, tensor<i16>) {
  ^bb0(%count: i16, %unused: i16, %before: i16):
    %after = arith.addi %before, %count : i16
    linalg.yield %before, %after : i16, i16
  } -> (tensor<2001xi16>, tensor<i16>)
  return %r#0, %r#1 : tensor<2001xi16>, tensor<i16>
}

// This has no combiner, so one thread takes each row.
// CALL:
func.func @clipped(%x: tensor<70x45xf32>, %h: tensor<45xf32>) -> tensor<70x45xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<70x45xf32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(t, i) -> (t, i)>, affine_map<(t, i) -> (i)>, affine_map<(t, i) -> (t, i)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<70x45xf32>) outs(%h, %empty : tensor<45xf32>, tensor<70x45xf32>) {
  ^bb0(%v: f32, %state: f32, %unused: f32):
    %sum = arith.addf %state, %v : f32
    %next = arith.maximumf %sum, %zero : f32
    linalg.yield %next, %next : f32, f32
  } -> (tensor<45xf32>, tensor<70x45xf32>)
  return %r#1 : tensor<70x45xf32>
}

// CALL: 3x1
// CALL: 2x0
// CALL: 7x4099
func.func @any_size(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %y = autotune.scan %x dimension(1) : tensor<?x?xi32> {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    autotune.yield %sum : i32
  }
  return %y : tensor<?x?xi32>
}

// Reductions with several results.

#row = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#down = affine_map<(i, j) -> (j, i)>

// As PyTorch writes it. The keys have ties, and the rows where `b` is zero have NaNs.
// CALL:
func.func @argmax(%a: tensor<9x333xi8>, %b: tensor<9x333xi8>) -> (tensor<9xf32>, tensor<9xi64>) {
  %four = arith.constant dense<4> : tensor<9x333xi8>
  %few = arith.remsi %a, %four : tensor<9x333xi8>
  %p = arith.sitofp %few : tensor<9x333xi8> to tensor<9x333xf32>
  %q = arith.sitofp %b : tensor<9x333xi8> to tensor<9x333xf32>
  %one = arith.divf %q, %q : tensor<9x333xf32>
  %x = arith.mulf %p, %one : tensor<9x333xf32>
  %low = arith.constant dense<0xFF800000> : tensor<9xf32>
  %zero = arith.constant dense<0> : tensor<9xi64>
  %r:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<9x333xf32>) outs(%low, %zero : tensor<9xf32>, tensor<9xi64>) {
  ^bb0(%v: f32, %best: f32, %at: i64):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i64
    %max = arith.maximumf %v, %best : f32
    %more = arith.cmpf ogt, %v, %best : f32
    %where = arith.select %more, %n, %at : i64
    linalg.yield %max, %where : f32, i64
  } -> (tensor<9xf32>, tensor<9xi64>)
  return %r#0, %r#1 : tensor<9xf32>, tensor<9xi64>
}

// CALL:
func.func @tosa_argmax(%x: tensor<3x2048xbf16>) -> tensor<3xi32> {
  %r = tosa.argmax %x {axis = 1 : i32} : (tensor<3x2048xbf16>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// As XLA writes it: the indices are an input, and the lower one wins a tie.
// CALL:
func.func @xla_argmin(%x: tensor<4x500xi32>) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<4x500xi32>
  %iota = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<4x500xi32>) {
  ^bb0(%unused: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    linalg.yield %n : i32
  } -> tensor<4x500xi32>
  %high = arith.constant dense<2147483647> : tensor<4xi32>
  %zero = arith.constant dense<0> : tensor<4xi32>
  %r:2 = linalg.reduce ins(%x, %iota : tensor<4x500xi32>, tensor<4x500xi32>) outs(%high, %zero : tensor<4xi32>, tensor<4xi32>) dimensions = [1]
    (%v: i32, %n: i32, %best: i32, %at: i32) {
      %less = arith.cmpi slt, %best, %v : i32
      %same = arith.cmpi eq, %best, %v : i32
      %before = arith.cmpi slt, %at, %n : i32
      %tie = arith.andi %same, %before : i1
      %stays = arith.ori %less, %tie : i1
      %min = arith.select %less, %best, %v : i32
      %where = arith.select %stays, %at, %n : i32
      linalg.yield %min, %where : i32, i32
    }
  return %r#1 : tensor<4xi32>
}

// The last of the unsigned greatest in each column, with another array's element. The initial values compete.
// CALL:
func.func @last_payload(%x: tensor<260x40xi8>, %y: tensor<260x40xf16>, %x0: tensor<40xi8>, %y0: tensor<40xf16>) -> tensor<40xf16> {
  %r:2 = linalg.generic {indexing_maps = [#down, #down, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<260x40xi8>, tensor<260x40xf16>) outs(%y0, %x0 : tensor<40xf16>, tensor<40xi8>) {
  ^bb0(%key: i8, %value: f16, %kept: f16, %best: i8):
    %wins = arith.cmpi uge, %key, %best : i8
    %next = arith.select %wins, %value, %kept : f16
    %max = arith.maxui %key, %best : i8
    linalg.yield %next, %max : f16, i8
  } -> (tensor<40xf16>, tensor<40xi8>)
  return %r#0 : tensor<40xf16>
}

// CALL:
func.func @extremes(%x: tensor<5x777xbf16>) -> (tensor<5xbf16>, tensor<5xbf16>, tensor<5xbf16>) {
  %zero = arith.constant dense<0.0> : tensor<5xbf16>
  %r:3 = linalg.generic {indexing_maps = [#all, #row, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<5x777xbf16>) outs(%zero, %zero, %zero : tensor<5xbf16>, tensor<5xbf16>, tensor<5xbf16>) {
  ^bb0(%v: bf16, %low: bf16, %high: bf16, %total: bf16):
    %min = arith.minimumf %v, %low : bf16
    %max = arith.maximumf %v, %high : bf16
    %sum = arith.addf %v, %total : bf16
    linalg.yield %min, %max, %sum : bf16, bf16, bf16
  } -> (tensor<5xbf16>, tensor<5xbf16>, tensor<5xbf16>)
  return %r#0, %r#1, %r#2 : tensor<5xbf16>, tensor<5xbf16>, tensor<5xbf16>
}

// A norm by Welford's update, which also gives its mean.
// CALL:
func.func @welford(%x: tensor<6x1000xf32>) -> (tensor<6x1000xf32>, tensor<6xf32>) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant dense<0.0> : tensor<6xf32>
  %r:3 = linalg.generic {indexing_maps = [#all, #row, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<6x1000xf32>) outs(%zero, %zero, %zero : tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) {
  ^bb0(%v: f32, %count: f32, %mean: f32, %squares: f32):
    %n = arith.addf %count, %one : f32
    %before = arith.subf %v, %mean : f32
    %move = arith.divf %before, %n : f32
    %next = arith.addf %mean, %move : f32
    %after = arith.subf %v, %next : f32
    %product = arith.mulf %before, %after : f32
    %sum = arith.addf %squares, %product : f32
    linalg.yield %n, %next, %sum : f32, f32, f32
  } -> (tensor<6xf32>, tensor<6xf32>, tensor<6xf32>)
  %empty = tensor.empty() : tensor<6x1000xf32>
  %y = linalg.generic {indexing_maps = [#all, #row, #row, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %r#0, %r#1, %r#2 : tensor<6x1000xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>) outs(%empty : tensor<6x1000xf32>) {
  ^bb0(%v: f32, %count: f32, %mean: f32, %squares: f32, %unused: f32):
    %variance = arith.divf %squares, %count : f32
    %scale = math.rsqrt %variance : f32
    %centred = arith.subf %v, %mean : f32
    %normal = arith.mulf %centred, %scale : f32
    linalg.yield %normal : f32
  } -> tensor<6x1000xf32>
  return %y, %r#1 : tensor<6x1000xf32>, tensor<6xf32>
}

// The count is the loop's.
// CALL: 3x1
// CALL: 2x5001
func.func @counted_welford(%x: tensor<?x?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %f0 = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %zero = tensor.splat %f0[%rows] : tensor<?xf32>
  %r:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf32>) outs(%zero, %zero : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%v: f32, %squares: f32, %mean: f32):
    %j = linalg.index 1 : index
    %steps = arith.addi %j, %c1 : index
    %whole = arith.index_cast %steps : index to i64
    %n = arith.sitofp %whole : i64 to f32
    %before = arith.subf %v, %mean : f32
    %move = arith.divf %before, %n : f32
    %next = arith.addf %mean, %move : f32
    %after = arith.subf %v, %next : f32
    %sum = math.fma %before, %after, %squares : f32
    linalg.yield %sum, %next : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// CALL:
func.func @log_sum_exp(%x: tensor<3x4100xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %low = arith.constant dense<0xFF800000> : tensor<3xf32>
  %zero = arith.constant dense<0.0> : tensor<3xf32>
  %r:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x4100xf32>) outs(%low, %zero : tensor<3xf32>, tensor<3xf32>) {
  ^bb0(%v: f32, %old: f32, %total: f32):
    %max = arith.maximumf %old, %v : f32
    %fall = arith.subf %old, %max : f32
    %scale = math.exp %fall : f32
    %shifted = arith.subf %v, %max : f32
    %term = math.exp %shifted : f32
    %scaled = arith.mulf %total, %scale : f32
    %sum = arith.addf %scaled, %term : f32
    linalg.yield %max, %sum : f32, f32
  } -> (tensor<3xf32>, tensor<3xf32>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xf32>
}

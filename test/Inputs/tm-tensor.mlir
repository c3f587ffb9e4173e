// The ops of torch-mlir's own dialect. Support/check_tm_tensor.py has what each must give.

func.func @cumsum(%x: tensor<3x20xi64>, %start: tensor<3xi64>) -> (tensor<3x20xi64>, tensor<3xi64>) {
  %r:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<3x20xi64>) outs(%x, %start : tensor<3x20xi64>, tensor<3xi64>) {
  ^bb0(%a: i64, %b: i64):
    %sum = arith.addi %a, %b : i64
    tm_tensor.yield %sum : i64
  } -> tensor<3x20xi64>, tensor<3xi64>
  return %r#0, %r#1 : tensor<3x20xi64>, tensor<3xi64>
}

func.func @exclusive(%x: tensor<20x3xi32>, %start: tensor<3xi32>) -> tensor<20x3xi32> {
  %r:2 = tm_tensor.scan dimension(0) inclusive(false) ins(%x : tensor<20x3xi32>) outs(%x, %start : tensor<20x3xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    tm_tensor.yield %sum : i32
  } -> tensor<20x3xi32>, tensor<3xi32>
  return %r#0 : tensor<20x3xi32>
}

// The region takes the update first.
func.func @subtract_rows(%rows: tensor<30x1x5xi32>, %ids: tensor<30x1xi32>, %table: tensor<8x5xi32>) -> tensor<8x5xi32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%rows, %ids : tensor<30x1x5xi32>, tensor<30x1xi32>) outs(%table : tensor<8x5xi32>) {
  ^bb0(%update: i32, %old: i32):
    %difference = arith.subi %old, %update : i32
    tm_tensor.yield %difference : i32
  } -> tensor<8x5xi32>
  return %r : tensor<8x5xi32>
}

// Each update is three elements of a row, and its indices are the column and then the row.
func.func @windows(%parts: tensor<6x3xi32>, %at: tensor<6x2xi32>, %table: tensor<8x11xi32>) -> tensor<8x11xi32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 1, 0>} unique_indices(true)
      ins(%parts, %at : tensor<6x3xi32>, tensor<6x2xi32>) outs(%table : tensor<8x11xi32>) {
  ^bb0(%update: i32, %old: i32):
    tm_tensor.yield %update : i32
  } -> tensor<8x11xi32>
  return %r : tensor<8x11xi32>
}

// The keys are the second output.
func.func @sort(%payload: tensor<3x40xi64>, %keys: tensor<3x40xi32>) -> (tensor<3x40xi64>, tensor<3x40xi32>) {
  %r:2 = tm_tensor.sort dimension(1) outs(%payload, %keys : tensor<3x40xi64>, tensor<3x40xi32>) {
  ^bb0(%p: i64, %q: i64, %a: i32, %b: i32):
    %stays = arith.cmpi sle, %b, %a : i32
    tm_tensor.yield %stays : i1
  } -> tensor<3x40xi64>, tensor<3x40xi32>
  return %r#0, %r#1 : tensor<3x40xi64>, tensor<3x40xi32>
}

func.func @least(%x: tensor<3x40xf32>) -> (tensor<3x4xf32>, tensor<3x4xi32>) {
  %high = arith.constant dense<0x7F800000> : tensor<3x4xf32>
  %none = arith.constant dense<-1> : tensor<3x4xi32>
  %r:2 = tm_tensor.topk dimension(1) ins(%x : tensor<3x40xf32>) outs(%high, %none : tensor<3x4xf32>, tensor<3x4xi32>) {
  ^bb0(%a: f32, %b: f32):
    %beats = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %beats : i1
  } -> tensor<3x4xf32>, tensor<3x4xi32>
  return %r#0, %r#1 : tensor<3x4xf32>, tensor<3x4xi32>
}

func.func @attention(%q: tensor<2x20x16xf16>, %k: tensor<2x24x16xf16>, %v: tensor<2x24x8xf16>, %mask: tensor<2x20x24xi1>) -> tensor<2x20x8xf16> {
  %empty = tensor.empty() : tensor<2x20x8xf16>
  %r = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<2x20x16xf16>, tensor<2x24x16xf16>, tensor<2x24x8xf16>, tensor<2x20x24xi1>)
      outs(%empty : tensor<2x20x8xf16>) -> tensor<2x20x8xf16>
  return %r : tensor<2x20x8xf16>
}

func.func @rotate(%x: tensor<4x6xcomplex<f32>>, %turns: tensor<4x6xcomplex<f32>>) -> tensor<4x6xcomplex<f32>> {
  %r = linalg.mul ins(%x, %turns : tensor<4x6xcomplex<f32>>, tensor<4x6xcomplex<f32>>)
      outs(%x : tensor<4x6xcomplex<f32>>) -> tensor<4x6xcomplex<f32>>
  return %r : tensor<4x6xcomplex<f32>>
}

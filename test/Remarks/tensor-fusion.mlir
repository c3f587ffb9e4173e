// Each reason why an op on tensors stays apart from its user. The functions without a remark get none.

// RUN: %opt %s --split-input-file --verify-diagnostics --remarks-filter=autotune-fusion -p 'builtin.module(autotune-outline)' -o /dev/null

!T = tensor<8x8xf32>

func.func @fused(%x: !T) -> !T {
  %zeros = arith.constant dense<0.0> : !T
  %a = linalg.negf ins(%x : !T) outs(%x : !T) -> !T
  %b = linalg.matmul ins(%a, %x : !T, !T) outs(%zeros : !T) -> !T
  %y = linalg.tanh ins(%b : !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @fused_rows(%x: !T) -> !T {
  %y = linalg.softmax dimension(1) ins(%x : !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @two_users(%x: !T) -> (!T, !T) {
  // expected-remark @+1 {{its result is also needed elsewhere, so it would be computed twice}}
  %a = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  %y = linalg.tanh ins(%a : !T) outs(%x : !T) -> !T
  return %a, %y : !T, !T
}

func.func @costly_factor(%x: !T) -> !T {
  // expected-remark @+1 {{its user reads each element many times, and it is too costly to compute that often}}
  %a = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  %y = linalg.matmul ins(%a, %x : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @cheap_after_costly(%x: !T) -> !T {
  %a = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  // expected-remark @+1 {{it fits into the kernel of a costlier op before it}}
  %b = linalg.add ins(%a, %x : !T, !T) outs(%x : !T) -> !T
  %y = linalg.matmul ins(%b, %x : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @five_places(%x: !T) -> tensor<40x8xf32> {
  // expected-remark @+1 {{its user reads it at too many different places}}
  %a = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  %y = tensor.concat dim(0) %a, %a, %a, %a, %a : (!T, !T, !T, !T, !T) -> tensor<40x8xf32>
  return %y : tensor<40x8xf32>
}

func.func @two_products(%x: !T) -> !T {
  // expected-remark @+1 {{each is or follows a reduction, and together they are neither a chain over the same rows nor an attention}}
  %a = linalg.matmul ins(%x, %x : !T, !T) outs(%x : !T) -> !T
  %y = linalg.matmul ins(%a, %x : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

func.func @product_with_two_users(%x: !T) -> (!T, !T) {
  // expected-remark @+1 {{it is or follows a reduction, and its result is also needed elsewhere}}
  %a = linalg.matmul ins(%x, %x : !T, !T) outs(%x : !T) -> !T
  %y = linalg.transpose ins(%a : !T) outs(%x : !T) permutation = [1, 0]
  return %a, %y : !T, !T
}

func.func @broadcast_product(%x: !T, %out: tensor<4x8x8xf32>) -> tensor<4x8x8xf32> {
  // expected-remark @+1 {{it is or follows a reduction, and its user does not read each element exactly once}}
  %a = linalg.matmul ins(%x, %x : !T, !T) outs(%x : !T) -> !T
  %y = linalg.broadcast ins(%a : !T) outs(%out : tensor<4x8x8xf32>) dimensions = [0]
  return %y : tensor<4x8x8xf32>
}

// -----

!T = tensor<2xf32>

func.func @constant(%x: !T) -> !T {
  %weights = arith.constant dense<[1.0, 2.0]> : !T
  // expected-remark @+1 {{it prepares a constant, which is better done once}}
  %a = linalg.exp ins(%weights : !T) outs(%x : !T) -> !T
  %y = linalg.mul ins(%a, %x : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

// -----

!T = tensor<2xf32>

func.func @no_generator(%x: tensor<8xf32>, %at: index, %out: !T) -> !T {
  // expected-remark @+1 {{its dynamic sizes or offsets cannot be expressed in symbols}}
  %a = tensor.extract_slice %x[%at] [2] [1] : tensor<8xf32> to !T
  %y = linalg.exp ins(%a : !T) outs(%out : !T) -> !T
  return %y : !T
}

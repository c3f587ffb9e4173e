// The first three end in 16 bits, and so have short forms. Their inputs reach far into the tails.

func.func @gelu(%input: tensor<65536xf32>) -> tensor<65536xbf16> {
  %one = arith.constant 1.0 : f32
  %spread = arith.constant 3.0 : f32
  %empty = tensor.empty() : tensor<65536xbf16>
  %result = linalg.map ins(%input : tensor<65536xf32>) outs(%empty : tensor<65536xbf16>) (%in: f32, %unused: bf16) {
    %x = arith.mulf %in, %spread : f32
    %f = math.erf %x : f32
    %sum = arith.addf %f, %one : f32
    %wide = arith.mulf %x, %sum : f32
    %y = arith.truncf %wide : f32 to bf16
    linalg.yield %y : bf16
  }
  return %result : tensor<65536xbf16>
}

func.func @gelu_by_tanh(%input: tensor<65536xf32>) -> tensor<65536xbf16> {
  %one = arith.constant 1.0 : f32
  %spread = arith.constant 3.0 : f32
  %empty = tensor.empty() : tensor<65536xbf16>
  %result = linalg.map ins(%input : tensor<65536xf32>) outs(%empty : tensor<65536xbf16>) (%in: f32, %unused: bf16) {
    %x = arith.mulf %in, %spread : f32
    %f = math.tanh %x : f32
    %sum = arith.addf %f, %one : f32
    %wide = arith.mulf %x, %sum : f32
    %y = arith.truncf %wide : f32 to bf16
    linalg.yield %y : bf16
  }
  return %result : tensor<65536xbf16>
}

func.func @silu(%input: tensor<65536xf32>) -> tensor<65536xbf16> {
  %one = arith.constant 1.0 : f32
  %spread = arith.constant 30.0 : f32
  %empty = tensor.empty() : tensor<65536xbf16>
  %result = linalg.map ins(%input : tensor<65536xf32>) outs(%empty : tensor<65536xbf16>) (%in: f32, %unused: bf16) {
    %x = arith.mulf %in, %spread : f32
    %minus = arith.negf %x : f32
    %f = math.exp %minus : f32
    %sum = arith.addf %one, %f : f32
    %wide = arith.divf %x, %sum : f32
    %y = arith.truncf %wide : f32 to bf16
    linalg.yield %y : bf16
  }
  return %result : tensor<65536xbf16>
}

func.func @difference(%input: tensor<65536xf32>) -> tensor<65536xbf16> {
  %one = arith.constant 1.0 : f32
  %spread = arith.constant 3.0 : f32
  %empty = tensor.empty() : tensor<65536xbf16>
  %result = linalg.map ins(%input : tensor<65536xf32>) outs(%empty : tensor<65536xbf16>) (%in: f32, %unused: bf16) {
    %x = arith.mulf %in, %spread : f32
    %f = math.erf %x : f32
    %sum = arith.addf %f, %one : f32
    %wide = arith.mulf %x, %sum : f32
    %rest = arith.subf %wide, %x : f32
    %y = arith.truncf %rest : f32 to bf16
    linalg.yield %y : bf16
  }
  return %result : tensor<65536xbf16>
}

// The reference takes a long reduction in two stages, and candidates that take it in one agree.

// RUN: %{check-candidates} %s %t.json rows loops --sample=2

func.func @loss(%x: tensor<600x1000xf32>, %start: tensor<f32>) -> tensor<f32> {
  %sum = linalg.reduce ins(%x : tensor<600x1000xf32>) outs(%start : tensor<f32>) dimensions = [0, 1] (%term: f32, %so_far: f32) {
    %square = arith.mulf %term, %term : f32
    %next = arith.addf %square, %so_far : f32
    linalg.yield %next : f32
  }
  return %sum : tensor<f32>
}

func.func @maxima(%x: tensor<300000x3xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %maxima = linalg.reduce { arith.maxsi } ins(%x : tensor<300000x3xi32>) outs(%start : tensor<3xi32>) dimensions = [0]
  return %maxima : tensor<3xi32>
}

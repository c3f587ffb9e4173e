// Chains with so few rows that a cluster for each would leave most of a GPU idle.

func.func @softmax(%x: tensor<1x140003xf32>) -> tensor<1x140003xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<1x140003xf32>) outs(%x : tensor<1x140003xf32>) -> tensor<1x140003xf32>
  return %y : tensor<1x140003xf32>
}

// The least and the greatest share a pass.
func.func @stretch(%x: tensor<1x140000xi32>) -> tensor<1x140000xi32> {
  %least = tosa.reduce_min %x {axis = 1 : i32} : (tensor<1x140000xi32>) -> tensor<1x1xi32>
  %most = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x140000xi32>) -> tensor<1x1xi32>
  %span = tosa.sub %most, %least : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  %y = tosa.sub %x, %span : (tensor<1x140000xi32>, tensor<1x1xi32>) -> tensor<1x140000xi32>
  return %y : tensor<1x140000xi32>
}

// Down the columns. The mean and the variance share a pass, and are results too.
func.func @standardize(%x: tensor<9000x12xf32>) -> (tensor<9000x12xf32>, tensor<12xf32>, tensor<12xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<12xf32>
  %count = arith.constant dense<9000.0> : tensor<12xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<9000x12xf32>) outs(%zeros : tensor<12xf32>) dimensions = [0]
  %mean = arith.divf %sums, %count : tensor<12xf32>
  %means = linalg.broadcast ins(%mean : tensor<12xf32>) outs(%x : tensor<9000x12xf32>) dimensions = [0]
  %offsets = arith.subf %x, %means : tensor<9000x12xf32>
  %squares = arith.mulf %offsets, %offsets : tensor<9000x12xf32>
  %spread = linalg.reduce { arith.addf } ins(%squares : tensor<9000x12xf32>) outs(%zeros : tensor<12xf32>) dimensions = [0]
  %norm = math.sqrt %spread : tensor<12xf32>
  %norms = linalg.broadcast ins(%norm : tensor<12xf32>) outs(%x : tensor<9000x12xf32>) dimensions = [0]
  %y = arith.divf %offsets, %norms : tensor<9000x12xf32>
  return %y, %mean, %spread : tensor<9000x12xf32>, tensor<12xf32>, tensor<12xf32>
}

// The second pass needs the first, and gives one number for each row.
func.func @furthest(%x: tensor<9000x12xi32>) -> tensor<12xi32> {
  %zeros = arith.constant dense<0> : tensor<12xi32>
  %sums = linalg.reduce { arith.addi } ins(%x : tensor<9000x12xi32>) outs(%zeros : tensor<12xi32>) dimensions = [0]
  %wide = linalg.broadcast ins(%sums : tensor<12xi32>) outs(%x : tensor<9000x12xi32>) dimensions = [0]
  %mixed = arith.xori %x, %wide : tensor<9000x12xi32>
  %y = linalg.reduce { arith.maxsi } ins(%mixed : tensor<9000x12xi32>) outs(%zeros : tensor<12xi32>) dimensions = [0]
  return %y : tensor<12xi32>
}

func.func @any_length(%x: tensor<?x8xf32> {autotune.ranges = [#autotune.range<min = 8200, max = 12000>, unit]}) -> tensor<?x8xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<?x8xf32>) outs(%x : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

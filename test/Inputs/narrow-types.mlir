// Floats of at most 8 bits, and integers of under 8, in each kind of kernel.

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
!narrow = f8E4M3FN
!matrix = tensor<48x160x!narrow>

func.func @arithmetic(%x: tensor<300xf32>, %y: tensor<300x!narrow>) -> (tensor<300xf32>, tensor<300x!narrow>) {
  %rounded = arith.truncf %x : tensor<300xf32> to tensor<300x!narrow>
  %weights = arith.constant dense<1.5> : tensor<300x!narrow>
  %sum = arith.addf %rounded, %y : tensor<300x!narrow>
  %product = arith.mulf %sum, %weights : tensor<300x!narrow>
  %size = math.absf %product : tensor<300x!narrow>
  %root = math.sqrt %size : tensor<300x!narrow>
  %wide = arith.extf %sum : tensor<300x!narrow> to tensor<300xf32>
  return %wide, %root : tensor<300xf32>, tensor<300x!narrow>
}

func.func @transpose(%x: !matrix) -> tensor<160x48x!narrow> {
  %empty = tensor.empty() : tensor<160x48x!narrow>
  %y = linalg.transpose ins(%x : !matrix) outs(%empty : tensor<160x48x!narrow>) permutation = [1, 0]
  return %y : tensor<160x48x!narrow>
}

func.func @reductions(%x: !matrix, %start: tensor<48x!narrow>) -> (tensor<48x!narrow>, tensor<48x!narrow>) {
  %max = linalg.reduce { arith.maximumf } ins(%x : !matrix) outs(%start : tensor<48x!narrow>) dimensions = [1]
  %sum = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%start : tensor<48x!narrow>) dimensions = [1]
  return %max, %sum : tensor<48x!narrow>, tensor<48x!narrow>
}

func.func @quantize(%x: tensor<48x160xf32>) -> !matrix {
  %zeros = arith.constant dense<0.0> : tensor<48xf32>
  %sizes = math.absf %x : tensor<48x160xf32>
  %max = linalg.reduce { arith.maximumf } ins(%sizes : tensor<48x160xf32>) outs(%zeros : tensor<48xf32>) dimensions = [1]
  %empty = tensor.empty() : !matrix
  %y = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<48x160xf32>, tensor<48xf32>) outs(%empty : !matrix) {
  ^bb0(%element: f32, %largest: f32, %out: !narrow):
    %quotient = arith.divf %element, %largest : f32
    %rounded = arith.truncf %quotient : f32 to !narrow
    linalg.yield %rounded : !narrow
  } -> !matrix
  return %y : !matrix
}

func.func @product(%a: !matrix, %b: tensor<160x64x!narrow>) -> tensor<48x64x!narrow> {
  %zeros = arith.constant dense<0.0> : tensor<48x64xf32>
  %sums = linalg.matmul ins(%a, %b : !matrix, tensor<160x64x!narrow>) outs(%zeros : tensor<48x64xf32>) -> tensor<48x64xf32>
  %y = arith.truncf %sums : tensor<48x64xf32> to tensor<48x64x!narrow>
  return %y : tensor<48x64x!narrow>
}

func.func @blocks(%x: tensor<64x!narrow>, %scales: tensor<64xf8E8M0FNU>) -> tensor<64xf32> {
  %y = arith.scaling_extf %x, %scales : tensor<64x!narrow>, tensor<64xf8E8M0FNU> to tensor<64xf32>
  return %y : tensor<64xf32>
}

func.func @integers(%a: tensor<48x160xi4>, %b: tensor<160x64xi2>) -> (tensor<48x64xi32>, tensor<4xi4>) {
  %zeros = arith.constant dense<0> : tensor<48x64xi32>
  %sums = linalg.matmul ins(%a, %b : tensor<48x160xi4>, tensor<160x64xi2>) outs(%zeros : tensor<48x64xi32>) -> tensor<48x64xi32>
  %table = arith.constant dense<[-8, -1, 0, 7]> : tensor<4xi4>
  %some = tensor.extract_slice %a[3, 5] [1, 4] [1, 1] : tensor<48x160xi4> to tensor<4xi4>
  %wrapped = arith.addi %table, %some : tensor<4xi4>
  return %sums, %wrapped : tensor<48x64xi32>, tensor<4xi4>
}

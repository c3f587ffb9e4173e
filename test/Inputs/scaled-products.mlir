// Products of narrow factors, written with scales and in wider types.

#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (j, k)>
#c = affine_map<(i, j, k) -> (i, j)>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#product = {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]}
!e4m3 = tensor<136x384xf8E4M3FN>
!e5m2 = tensor<136x384xf8E5M2>
!bytes = tensor<136x384xi8>
!wide = tensor<136x384xf32>
!sums = tensor<136x136xf32>

func.func @by_row(%a: !e4m3, %b: !e5m2, %scales: tensor<136xf32>, %scale: f32, %bias: !sums) -> !sums {
  %empty = tensor.empty() : !wide
  %x = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%a, %scales : !e4m3, tensor<136xf32>) outs(%empty : !wide) {
  ^bb0(%narrow: f8E4M3FN, %own: f32, %out: f32):
    %wide = arith.extf %narrow : f8E4M3FN to f32
    %scaled = arith.mulf %wide, %own : f32
    linalg.yield %scaled : f32
  } -> !wide
  %unscaled = arith.extf %b : !e5m2 to !wide
  %everywhere = tensor.splat %scale : !wide
  %y = arith.mulf %unscaled, %everywhere : !wide
  %c = linalg.matmul indexing_maps = [#a, #b, #c] ins(%x, %y : !wide, !wide) outs(%bias : !sums) -> !sums
  return %c : !sums
}

func.func @by_block(%a: !e4m3, %b: !e4m3, %of_a: tensor<136x3xf32>, %of_b: tensor<2x3xf32>) -> !sums {
  %zeros = arith.constant dense<0.0> : !sums
  %c = linalg.generic {indexing_maps = [#a, #b, affine_map<(i, j, k) -> (i, k floordiv 128)>,
                                        affine_map<(i, j, k) -> (j floordiv 128, k floordiv 128)>, #c],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %of_a, %of_b : !e4m3, !e4m3, tensor<136x3xf32>, tensor<2x3xf32>) outs(%zeros : !sums) {
  ^bb0(%x: f8E4M3FN, %y: f8E4M3FN, %s: f32, %t: f32, %sum: f32):
    %wide_x = arith.extf %x : f8E4M3FN to f32
    %wide_y = arith.extf %y : f8E4M3FN to f32
    %product = arith.mulf %wide_x, %wide_y : f32
    %scale = arith.mulf %s, %t : f32
    %term = arith.mulf %product, %scale : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> !sums
  return %c : !sums
}

func.func @mixed(%a: tensor<136x384xbf16>, %b: !bytes) -> !sums {
  %zeros = arith.constant dense<0.0> : !sums
  %x = arith.extf %a : tensor<136x384xbf16> to !wide
  %y = arith.sitofp %b : !bytes to !wide
  %c = linalg.matmul indexing_maps = [#a, #b, #c] ins(%x, %y : !wide, !wide) outs(%zeros : !sums) -> !sums
  return %c : !sums
}

func.func @transposed(%a: !e4m3, %b: tensor<384x136xf8E4M3FN>) -> !sums {
  %zeros = arith.constant dense<0.0> : !sums
  %c = linalg.matmul ins(%a, %b : !e4m3, tensor<384x136xf8E4M3FN>) outs(%zeros : !sums) -> !sums
  return %c : !sums
}

func.func @widened(%a: !bytes, %b: !bytes) -> tensor<136x136xi32> {
  %zeros = arith.constant dense<0> : tensor<136x136xi32>
  %c = linalg.generic #product ins(%a, %b : !bytes, !bytes) outs(%zeros : tensor<136x136xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %wide_x = arith.extui %x : i8 to i16
    %wide_y = arith.extsi %y : i8 to i16
    %product = arith.muli %wide_x, %wide_y : i16
    %term = arith.extsi %product : i16 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<136x136xi32>
  return %c : tensor<136x136xi32>
}

// Asking whether a value is NaN keeps its error bound, also where the two sides of the comparison
// are two inputs. No tolerance for the whole array would allow for this result, whose terms cancel.

// RUN: %tune %s --device=host --effort=exhaustive --verify -o %t.mlir --report=%t.json
// RUN: %{report} %t.json 'set(statuses) <= {"ok", "duplicate"}'

!rows = tensor<4x300xf32>
#each = affine_map<(i, j) -> (i, j)>

func.func @excess(%x: !rows) -> !rows {
  %small = arith.constant dense<1.0e-3> : !rows
  %flat = arith.mulf %x, %small : !rows
  %p = linalg.softmax dimension(1) ins(%flat : !rows) outs(%x : !rows) -> !rows
  %y = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%p, %p : !rows, !rows) outs(%x : !rows) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %nan = arith.constant 0x7FC00000 : f32
    %uniform = arith.constant 0.00333333 : f32
    %isNan = arith.cmpf une, %a, %b : f32
    %excess = arith.subf %a, %uniform : f32
    %result = arith.select %isNan, %nan, %excess : f32
    linalg.yield %result : f32
  } -> !rows
  return %y : !rows
}

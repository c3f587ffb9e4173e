// Causal attention, computed in f32 on bf16 arguments. Its comments plant faults;
// see plant_fault.py. Each touches only the last queries, which have the most
// keys, and so the least to show.

!heads = tensor<BATCHxLENGTHxHEADxbf16>
!sums = tensor<BATCHxLENGTHxHEADxf32>
!scores = tensor<BATCHxLENGTHxLENGTHxf32>
#each = affine_map<(b, i, j) -> (b, i, j)>

func.func @main(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %no_scores = arith.constant dense<0.0> : !scores
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, d) -> (b, i, d)>, affine_map<(b, i, j, d) -> (b, j, d)>, affine_map<(b, i, j, d) -> (b, i, j)>]
      ins(%q, %k : !heads, !heads) outs(%no_scores : !scores) -> !scores
  %masked = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : !scores) outs(%no_scores : !scores) {
  ^bb0(%score: f32, %out: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %hidden = arith.constant 0xFF800000 : f32
    %last = affine.apply affine_map<(i) -> (i)>(%i) // unless mask
    //mask %last = affine.min affine_map<(i) -> (i, LENGTH - 2)>(%i)
    %end = affine.apply affine_map<(i) -> (i)>(%last) // unless step
    //step %end = affine.min affine_map<(i) -> (i, LENGTH - 17)>(%last)
    %is_seen = arith.cmpi sle, %j, %end : index
    %kept = arith.select %is_seen, %score, %hidden : f32
    linalg.yield %kept : f32
  } -> !scores
  %weights = linalg.softmax dimension(2) ins(%masked : !scores) outs(%no_scores : !scores) -> !scores
  %wide = arith.extf %v : !heads to !sums
  %no_sums = arith.constant dense<0.0> : !sums
  %sums = linalg.batch_matmul ins(%weights, %wide : !scores, !sums) outs(%no_sums : !sums) -> !sums

  %empty = tensor.empty() : !heads
  %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sums : !sums) outs(%empty : !heads) {
  ^bb0(%sum: f32, %out: bf16):
    %narrow = arith.truncf %sum : f32 to bf16 // unless element
    //element %b = linalg.index 0 : index
    //element %i = linalg.index 1 : index
    //element %d = linalg.index 2 : index
    //element %place = affine.apply affine_map<(b, i, d) -> (b + d + LENGTH - 1 - i)>(%b, %i, %d)
    //element %c0 = arith.constant 0 : index
    //element %is_there = arith.cmpi eq, %place, %c0 : index
    //element %factor = arith.constant -1.0 : f32
    //element %off = arith.mulf %sum, %factor : f32
    //element %planted = arith.select %is_there, %off, %sum : f32
    //element %narrow = arith.truncf %planted : f32 to bf16
    linalg.yield %narrow : bf16
  } -> !heads
  return %y : !heads
}

// A lane holds 128 sums of this tile. A costly op is emitted for one chunk of them, and a cheap one for all.

// REQUIRES: ptxas
// DEFINE: %{emit} = %tune - --target=sm_90a --effort=none --emit=mlir
// RUN: %{emit} < %s | grep '= math.tanh' | count 32
// RUN: sed 's/math.tanh/arith.negf/' %s | %{emit} | grep '= arith.negf' | count 128

!matrix = tensor<512x512xbf16>
#each = affine_map<(m, n) -> (m, n)>
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

module attributes {autotune.target = #autotune.target<arch = "sm_90a", processors = 132, shared_bytes = 232448>} {
  autotune.kernel @activated(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix attributes {candidates = [
      #autotune.candidate<"hopper-matmul", {cluster = 1, copy_lhs = 0, copy_rhs = 0, group = 1, join = 0,
          split = 1, stages = 16, store = 2, tile_m = 128, tile_n = 256, turns = 0}>]} {
    %p = linalg.generic {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]}
        ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) {
    ^bb0(%l: bf16, %r: bf16, %sum: bf16):
      %term = arith.mulf %l, %r : bf16
      %next = arith.addf %sum, %term : bf16
      linalg.yield %next : bf16
    } -> !matrix
    %e = tensor.empty() : !matrix
    %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
        ins(%p : !matrix) outs(%e : !matrix) {
    ^bb0(%x: bf16, %unused: bf16):
      %t = math.tanh %x : bf16
      linalg.yield %t : bf16
    } -> !matrix
    autotune.return %y : !matrix
  }

  func.func @main(%a: !matrix) -> !matrix {
    %e = tensor.empty() : !matrix
    %y = autotune.call @activated ins(%a, %a, %a : !matrix, !matrix, !matrix) outs(%e : !matrix) -> !matrix
    return %y : !matrix
  }
}

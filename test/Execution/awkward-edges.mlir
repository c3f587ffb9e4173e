// Right kernels pass their checks at the awkward sizes.

// RUN: %tune %s --device=host --effort=quick --shape=look_up:0=1..9 --shape=look_up:1=1..9 \
// RUN:   --shape=join:0=1..4x1..4x1..4x1..4 --shape=join:1=1..4x1..4x1..4x1..4 -o %t.mlir --report=%t.json
// RUN: %{report} %t.json 'set(statuses) <= {"ok", "not-measured", "duplicate"}'

// The table may be empty while there are indices.
func.func @look_up(%table: tensor<?xf32>, %ids: tensor<?xindex>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %ids, %c0 : tensor<?xindex>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %y = linalg.map ins(%ids : tensor<?xindex>) outs(%empty : tensor<?xf32>) (%id: index, %out: f32) {
    %entry = tensor.extract %table[%id] : tensor<?xf32>
    linalg.yield %entry : f32
  }
  return %y : tensor<?xf32>
}

// With all five symbols one past the largest tile, this would have 2^33 elements.
func.func @join(%x: tensor<?x?x?x?xf32>, %y: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %both = tensor.concat dim(2) %x, %y : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %both : tensor<?x?x?x?xf32>
}

// RUN: %opt %s --verify-diagnostics -p 'builtin.module(autotune-outline)'

func.func @main(%a: tensor<64xf32>, %tile: index, %tiles: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // expected-error @+1 {{cannot lower 'linalg.pack': a tile size is not constant}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%tile] into %tiles : tensor<64xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

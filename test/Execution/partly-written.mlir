// The reference has the same bufferization, so the values are spelled out.
// RUN: %tune %s --device=host --effort=quick --strict -o %t.mlir
// RUN: %run %t.mlir --check=%s | FileCheck %s

func.func private @printMemrefF32(tensor<*xf32>)

func.func @spread(%x: tensor<?xf32>, %into: tensor<?xf32>) -> tensor<?xf32> attributes {no_inline} {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i + 1)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%into : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}

func.func @last(%x: tensor<6x?xf32>, %into: tensor<6xf32>) -> tensor<6xf32> attributes {no_inline} {
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<6x?xf32>) outs(%into : tensor<6xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<6xf32>
  return %y : tensor<6xf32>
}

func.func @main() {
  %values = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %sevens = arith.constant dense<7.0> : tensor<6xf32>
  %x = tensor.cast %values : tensor<3xf32> to tensor<?xf32>
  %into = tensor.cast %sevens : tensor<6xf32> to tensor<?xf32>
  %y = call @spread(%x, %into) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %unranked = tensor.cast %y : tensor<?xf32> to tensor<*xf32>
  // CHECK: [7, 1, 7, 2, 7, 3]
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()

  %zero = arith.constant 0 : index
  %nothing = tensor.empty(%zero) : tensor<6x?xf32>
  %kept = call @last(%nothing, %sevens) : (tensor<6x?xf32>, tensor<6xf32>) -> tensor<6xf32>
  %unranked_kept = tensor.cast %kept : tensor<6xf32> to tensor<*xf32>
  // CHECK: [7, 7, 7, 7, 7, 7]
  call @printMemrefF32(%unranked_kept) : (tensor<*xf32>) -> ()
  return
}

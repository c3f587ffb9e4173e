// At its least size a sum has one step, which a kernel for any size still rounds as a sum.

// RUN: %tune %s --device=host --effort=quick -o /dev/null --report=%t.json
// RUN: %{report} %t.json 'set(statuses) <= {"ok", "not-measured", "duplicate"}'

func.func @single(%a: memref<64x?xf32>, %x: memref<?xf32>, %y: memref<64xf32>) {
  linalg.matvec ins(%a, %x : memref<64x?xf32>, memref<?xf32>) outs(%y : memref<64xf32>)
  return
}

func.func @narrow(%a: tensor<64x?xbf16>, %x: tensor<?xbf16>, %y: tensor<64xbf16>) -> tensor<64xbf16> {
  %z = linalg.matvec ins(%a, %x : tensor<64x?xbf16>, tensor<?xbf16>) outs(%y : tensor<64xbf16>) -> tensor<64xbf16>
  return %z : tensor<64xbf16>
}

// Ops that become loop nests refuse sizes that contradict each other.

// RUN: %tune %s --device=host --effort=none --abi=device -o %t.mlir
// DEFINE: %{call} = %run %t.mlir --entry
// RUN: %{call}=window --check=%s --shape=window:0=9 --shape=window:1=3 --shape=window:2=7
// RUN: %{call}=window --check=%s --shape=window:0=1 --shape=window:1=3 --shape=window:2=0
// RUN: not %{call}=window --shape=window:0=8 --shape=window:1=3 --shape=window:2=7 2>&1 | FileCheck %s --check-prefix=WINDOW
// RUN: not %{call}=copy --shape=copy:0=8 --shape=copy:1=7 2>&1 | FileCheck %s --check-prefix=COPY
// RUN: %{call}=wide --check=%s --shape=wide:1=8 --input=wide:2=3
// RUN: not %{call}=wide --shape=wide:1=9 --input=wide:2=3 2>&1 | FileCheck %s --check-prefix=WIDE

func.func @window(%x: memref<?xf32>, %w: memref<?xf32>, %y: memref<?xf32>) {
  // WINDOW: dimension 0 of operand 0 does not fit the op at line [[#@LINE+1]]
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<?xf32>) outs(%y : memref<?xf32>)
  return
}

func.func @copy(%x: memref<?xi8>, %y: memref<?xi8>) {
  // COPY: (dimension 0 of argument 1 must match dimension 0 of argument 0)
  linalg.map ins(%x : memref<?xi8>) outs(%y : memref<?xi8>) (%v: i8, %old: i8) {
    %pair = vector.broadcast %v : i8 to vector<2xi8>
    %sum = vector.reduction <add>, %pair : vector<2xi8> into i8
    linalg.yield %sum : i8
  }
  return
}

func.func @wide(%cache: tensor<4x8xf32>, %token: tensor<?xf32>, %position: tensor<i64>) -> tensor<4x8xf32> {
  %c0 = arith.constant 0 : index
  %width = tensor.dim %token, %c0 : tensor<?xf32>
  %now = tensor.extract %position[] : tensor<i64>
  %at = arith.index_cast %now : i64 to index
  // WIDE: the slice at line [[#@LINE+1]] does not fit dimension 1 of its source
  %new = tensor.insert_slice %token into %cache[%at, 0] [1, %width] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
  return %new : tensor<4x8xf32>
}

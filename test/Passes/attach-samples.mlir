// REQUIRES: numpy
// RUN: %{python} -c "import numpy; numpy.save('%t.ints.npy', numpy.int8([3, 1, 2])); numpy.save('%t.floats.npy', numpy.float32([3, 1, 2]))"
// RUN: %{counting-opt} %s -p 'builtin.module(autotune-attach-samples{input=main:0=%t.ints.npy,main:1=%t.floats.npy})' 2>&1 | FileCheck %s

// CHECK: autotune-attach-samples {{.*}}samplesAttached=1{{$}}

// Floats stay random, since equal values would hide wrong indexing.
// CHECK: autotune.kernel @kernel(%arg0: tensor<3xi8> {autotune.sample = array<i8: 3, 1, 2>}, %arg1: tensor<3xf32>)
autotune.kernel @kernel(%indices: tensor<3xi8>, %values: tensor<3xf32>) -> tensor<3xf32> {
  autotune.return %values : tensor<3xf32>
}

func.func @main(%indices: memref<3xi8>, %values: memref<3xf32>) {
  autotune.call @kernel ins(%indices, %values : memref<3xi8>, memref<3xf32>) outs(%values : memref<3xf32>)
  return
}

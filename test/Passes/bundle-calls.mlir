// RUN: %{counting-opt} %s -p 'builtin.module(autotune-lower-front-ends,autotune-normalize,autotune-fuse-tensors,autotune-bundle-calls)' 2>&1 | FileCheck %s

// CHECK: autotune-bundle-calls {{.*}}calls=3{{$}}

// The large op is worth a launch of its own. The kernels of the others are gone.
// CHECK-LABEL: func.func @scales
// CHECK:         %[[ALL:.*]]:3 = autotune.call @bundle_3_f32 ins(%arg0, %arg1, %arg2 :
// CHECK:         %[[LARGE:.*]] = autotune.call @elementwise_100000_f32 ins(%arg3 :
// CHECK:         return %[[ALL]]#0, %[[LARGE]], %[[ALL]]#1, %[[ALL]]#2
// CHECK-COUNT-2: autotune.kernel
// CHECK-NOT:     autotune.kernel
func.func @scales(%a: tensor<8xf32>, %b: tensor<16xf32>, %c: tensor<2x3xf16>, %d: tensor<100000xf32>)
    -> (tensor<8xf32>, tensor<100000xf32>, tensor<16xf32>, tensor<2x3xf16>) {
  %p = math.rsqrt %a : tensor<8xf32>
  %s = math.rsqrt %d : tensor<100000xf32>
  %q = math.rsqrt %b : tensor<16xf32>
  %r = math.exp %c : tensor<2x3xf16>
  return %p, %s, %q, %r : tensor<8xf32>, tensor<100000xf32>, tensor<16xf32>, tensor<2x3xf16>
}

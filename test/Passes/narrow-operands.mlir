// RUN: %{counting-opt} %s -p 'builtin.module(autotune-narrow-operands)' 2>&1 | FileCheck %s

// CHECK: autotune-narrow-operands {{.*}}operandsNarrowed=1{{$}}

#cast = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]}
#sum = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// CHECK-LABEL: func.func @widened
// CHECK:         ["reduction"]} ins(%arg0 : tensor<8xbf16>)
// CHECK-NEXT:    ^bb0(%[[NARROW:.*]]: bf16, %[[SUM:.*]]: f32):
// CHECK-NEXT:      %[[WIDE:.*]] = arith.extf %[[NARROW]]
// CHECK-NEXT:      arith.addf %[[SUM]], %[[WIDE]]
func.func @widened(%x: tensor<8xbf16>, %out: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %wide = linalg.generic #cast ins(%x : tensor<8xbf16>) outs(%out : tensor<8xf32>) {
  ^bb0(%v: bf16, %unused: f32):
    %w = arith.extf %v : bf16 to f32
    linalg.yield %w : f32
  } -> tensor<8xf32>
  %y = linalg.generic #sum ins(%wide : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}

// A cast that rounds stays where it is.
// CHECK-LABEL: func.func @rounded
// CHECK-NEXT:    %[[ROUNDED:.*]] = linalg.generic
// CHECK:         ["reduction"]} ins(%[[ROUNDED]] : tensor<8xf32>)
func.func @rounded(%x: tensor<8xf64>, %out: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %rounded = linalg.generic #cast ins(%x : tensor<8xf64>) outs(%out : tensor<8xf32>) {
  ^bb0(%v: f64, %unused: f32):
    %w = arith.truncf %v : f64 to f32
    linalg.yield %w : f32
  } -> tensor<8xf32>
  %y = linalg.generic #sum ins(%rounded : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %sum, %v : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}

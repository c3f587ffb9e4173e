// The driver prints the topics that --remarks names, and no others.

// DEFINE: %{tune} = %tune %s --device=host --effort=none -o /dev/null
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{tune} %{check} --check-prefix=SUMMARY
// RUN: %{tune} --remarks=fusion %{check} --check-prefixes=FUSION,SUMMARY
// RUN: %{tune} --remarks=statistics 2>&1 | FileCheck %s --check-prefix=COUNTS --implicit-check-not=NotFused --implicit-check-not='=0{{$}}'
// RUN: %{tune} --remarks=statistics,fusion 2>&1 | FileCheck %s --check-prefixes=FUSION,COUNTS
// RUN: mlir-autotune dump %s --device=host --kernel=matmul_8x8x8_f32 --candidate=0 -o %t --remarks=fusion %{check} --check-prefix=FUSION
// RUN: %{exits-with} 2 %{tune} --remarks=weather

!T = tensor<8x8xf32>

func.func @main(%x: !T) -> !T {
  // FUSION: driver.mlir:[[@LINE+1]]:8: remark: {{.*}}too costly{{.*}}User={{.*}}driver.mlir:[[@LINE+2]]:8
  %a = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  %y = linalg.matmul ins(%a, %x : !T, !T) outs(%x : !T) -> !T
  return %y : !T
}

// COUNTS: remark: {{.*}}autotune-fuse-tensors {{.*}}calls=2{{$}}
// COUNTS: remark: {{.*}}autotune-order-kernels {{.*}}kernels=2{{$}}
// COUNTS: remark: {{.*}}autotune-select {{.*}}winners=2{{$}}
// COUNTS: remark: {{.*}}autotune-place-data {{.*}}launches=2{{$}}

// SUMMARY: matmul_8x8x8_f32

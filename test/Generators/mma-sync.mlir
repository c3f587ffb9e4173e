// cp.async fills a ring of stages, and each warp multiplies them with ldmatrix and mma.sync.

// REQUIRES: ptxas

func.func @matmul(%a: tensor<256x1024xbf16>, %b: tensor<1024x256xbf16>) -> tensor<256x256xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<256x256xbf16>
  %c = linalg.matmul ins(%a, %b : tensor<256x1024xbf16>, tensor<1024x256xbf16>)
      outs(%zeros : tensor<256x256xbf16>) -> tensor<256x256xbf16>
  return %c : tensor<256x256xbf16>
}

// RUN: %{print-candidate} --target=sm_80 %s mma-sync tile_m=64 tile_n=64 tile_k=32 stages=3 split=1 store=1 \
// RUN:   | FileCheck %s --implicit-check-not=nvvm.mma.sync --implicit-check-not=nvvm.ldmatrix

// Two stages are loaded ahead, and then the first fragments. B is transposed on its way.
// CHECK-LABEL:   gpu.func
// CHECK-SAME:      known_block_size = array<i32: 128, 1, 1>
// CHECK-COUNT-4:   nvvm.cp.async.shared.global {{.*}}, 16
// CHECK:           nvvm.cp.async.commit.group
// CHECK-COUNT-4:   nvvm.cp.async.shared.global {{.*}}, 16
// CHECK:           nvvm.cp.async.commit.group
// CHECK-NEXT:      nvvm.cp.async.wait.group 1
// CHECK-NEXT:      gpu.barrier
// CHECK-COUNT-2:   nvvm.ldmatrix {{.*}}mma_layout<row>
// CHECK-COUNT-2:   nvvm.ldmatrix {{.*}}mma_layout<col>

// Each set of fragments is loaded before the one ahead of it is multiplied.
// CHECK:           scf.for
// CHECK-COUNT-4:     nvvm.cp.async.shared.global
// CHECK-COUNT-4:     nvvm.ldmatrix
// CHECK-COUNT-8:     nvvm.mma.sync
// CHECK:             nvvm.cp.async.commit.group
// CHECK-NEXT:        nvvm.cp.async.wait.group 1
// CHECK-NEXT:        gpu.barrier
// CHECK-COUNT-4:     nvvm.ldmatrix
// CHECK-COUNT-8:     nvvm.mma.sync
// CHECK:           } {loop_annotation
// CHECK-NEXT:      nvvm.cp.async.wait.group 0
// CHECK-NEXT:      gpu.barrier

// A strip goes through shared memory, so that each lane stores 16 bytes of a row.
// CHECK-COUNT-8:   llvm.store {{.*}} : vector<2xbf16>, !llvm.ptr<3>
// CHECK:           nvvm.bar.warp.sync
// CHECK:           llvm.store {{.*}} : vector<8xbf16>, !llvm.ptr{{$}}

// A second launch adds the parts of a split, unless a cluster joins them.

// RUN: %{print-candidate} --target=sm_80 %s mma-sync tile_m=64 tile_n=64 split=2 | FileCheck %s --check-prefix=SPLIT
// RUN: %{print-candidate} --target=sm_90 %s mma-sync tile_m=64 tile_n=64 split=2 join=1 | FileCheck %s --check-prefix=JOIN

// SPLIT: llvm.store {{.*}} : vector<2xf32>, !llvm.ptr{{$}}
// SPLIT: gpu.func @{{.*}}_sum(

// JOIN:      llvm.store {{.*}} : vector<2xf32>, !llvm.ptr{{$}}
// JOIN:      nvvm.cluster.arrive{{$}}
// JOIN-NEXT: nvvm.cluster.wait
// JOIN:      scf.for
// JOIN:        llvm.store {{.*}} : vector<4xbf16>
// JOIN-NOT:  gpu.func

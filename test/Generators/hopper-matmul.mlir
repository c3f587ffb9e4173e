// A producer fills a ring of stages with TMA, and consumers multiply them with wgmma.

// REQUIRES: ptxas

func.func @matmul(%a: tensor<2048x512xbf16>, %b: tensor<512x2048xbf16>) -> tensor<2048x2048xbf16> {
  %zeros = arith.constant dense<0.0> : tensor<2048x2048xbf16>
  %c = linalg.matmul ins(%a, %b : tensor<2048x512xbf16>, tensor<512x2048xbf16>)
      outs(%zeros : tensor<2048x2048xbf16>) -> tensor<2048x2048xbf16>
  return %c : tensor<2048x2048xbf16>
}

// Two consumers in ping-pong, in a cluster of two blocks that share B.

// RUN: %{print-candidate} --target=sm_90a %s hopper-matmul tile_m=128 tile_n=128 turns=1 cluster=2 stages=4 store=2 \
// RUN:   | FileCheck %s

// CHECK-LABEL:   gpu.func
// CHECK-SAME:      known_block_size = array<i32: 384, 1, 1>
// CHECK-COUNT-3:   nvvm.prefetch tensormap
// CHECK-COUNT-2:   nvvm.mbarrier.init
// CHECK:           nvvm.cluster.wait

// The producer loads all of A's tile, and its share of each of B's two panels.
// CHECK:           nvvm.setmaxregister decrease 40
// CHECK:           scf.for
// CHECK:             scf.for
// CHECK:               nvvm.mbarrier.try_wait.parity
// CHECK:               nvvm.mbarrier.arrive.expect_tx %{{.*}}, %c32768_i32
// CHECK:               nvvm.cp.async.bulk.tensor.shared.cluster.global {{.*}}] :
// CHECK-COUNT-2:       nvvm.cp.async.bulk.tensor.shared.cluster.global {{.*}} multicast_mask
// CHECK:             } {loop_annotation
// CHECK:         } else {

// A consumer waits for its turn, and keeps one step's wgmmas in flight.
// CHECK:           nvvm.setmaxregister increase 232
// CHECK:           scf.for
// CHECK:             nvvm.barrier id = %{{.*}} number_of_threads = %c256_i32
// CHECK:             scf.for
// CHECK:               nvvm.mbarrier.try_wait.parity
// CHECK:               nvvm.wgmma.fence.aligned
// CHECK-COUNT-8:       wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16
// CHECK-NEXT:          nvvm.wgmma.commit.group.sync.aligned
// CHECK-NEXT:          nvvm.wgmma.wait.group.sync.aligned 1
// CHECK:               nvvm.mapa
// CHECK-NEXT:          nvvm.mbarrier.arrive
// CHECK:             } {loop_annotation
// CHECK:             nvvm.barrier.arrive
// CHECK:             nvvm.wgmma.wait.group.sync.aligned 0
// CHECK:             nvvm.mbarrier.arrive

// Each chunk of the results goes through shared memory to TMA.
// CHECK:             nvvm.cp.async.bulk.wait_group 1
// CHECK-COUNT-4:     nvvm.stmatrix
// CHECK-NEXT:        nvvm.fence.proxy
// CHECK:             nvvm.barrier id = %{{.*}} number_of_threads = %c128_i32
// CHECK:             nvvm.cp.async.bulk.tensor.global.shared.cta
// CHECK:           } {loop_annotation
// CHECK:           nvvm.cp.async.bulk.wait_group 0

// Without ping-pong or a cluster, each consumer takes one slab of every tile.

// RUN: %{print-candidate} --target=sm_90a %s hopper-matmul tile_m=128 tile_n=128 turns=0 cluster=1 store=0 \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=wgmma.mma_async \
// RUN:     --implicit-check-not=multicast --implicit-check-not=nvvm.barrier.arrive

// PLAIN-COUNT-4:  wgmma.mma_async.sync.aligned.m64n128k16
// PLAIN:          nvvm.wgmma.wait.group.sync.aligned 0
// PLAIN-COUNT-32: llvm.store {{.*}} : vector<2xbf16>, !llvm.ptr{{$}}

// With 8-bit floats, each step is finished by itself, and added to the sums times its scales.

// RUN: sed -n '1,/^!sums/p; /@by_block/,/^}/p' %{inputs}/scaled-products.mlir > %t.mlir
// RUN: %{print-candidate} --target=sm_90a %t.mlir hopper-matmul tile_m=128 tile_n=64 split=1 \
// RUN:   | FileCheck %s --check-prefix=FLOAT8

// FLOAT8-COUNT-4:  wgmma.mma_async.sync.aligned.m64n64k32.f32.e4m3.e4m3
// FLOAT8:          nvvm.wgmma.wait.group.sync.aligned 0
// FLOAT8:          nvvm.mbarrier.arrive
// FLOAT8-COUNT-32: llvm.intr.fma

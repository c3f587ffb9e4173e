// One loop over the keys holds both products and the softmax, and stores no score.

// REQUIRES: ptxas

!heads = tensor<2x512x64xbf16>
!sums = tensor<2x512x64xf32>
!scores = tensor<2x512x512xf32>
#q = affine_map<(b, i, j, d) -> (b, i, d)>
#k = affine_map<(b, i, j, d) -> (b, j, d)>
#s = affine_map<(b, i, j, d) -> (b, i, j)>

func.func @attention(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %no_scores = arith.constant dense<0.0> : !scores
  %scores = linalg.batch_matmul indexing_maps = [#q, #k, #s]
      ins(%q, %k : !heads, !heads) outs(%no_scores : !scores) -> !scores
  %weights = linalg.softmax dimension(2) ins(%scores : !scores) outs(%no_scores : !scores) -> !scores
  %wide = arith.extf %v : !heads to !sums
  %no_sums = arith.constant dense<0.0> : !sums
  %sums = linalg.batch_matmul ins(%weights, %wide : !scores, !sums) outs(%no_sums : !sums) -> !sums
  %result = arith.truncf %sums : !sums to !heads
  return %result : !heads
}

// RUN: %{print-candidate} --target=sm_80 %s attention queries=64 keys=64 strips=1 stages=2 \
// RUN:   | FileCheck %s --implicit-check-not=llvm.store --implicit-check-not=nvvm.mma.sync

// Q and the first stage are loaded ahead, and each step loads the next stage.
// CHECK-LABEL:    gpu.func
// CHECK-COUNT-12:   nvvm.cp.async.shared.global
// CHECK:            nvvm.cp.async.commit.group
// CHECK:            scf.for
// CHECK-NEXT:         nvvm.cp.async.wait.group 0
// CHECK-NEXT:         gpu.barrier
// CHECK:              scf.if
// CHECK-COUNT-8:        nvvm.cp.async.shared.global
// CHECK:              nvvm.cp.async.commit.group

// A lane has 32 scores in two rows, and four lanes share each row.
// CHECK-COUNT-32:     nvvm.mma.sync
// CHECK-COUNT-32:     arith.maxnumf
// CHECK-COUNT-4:      gpu.shuffle xor
// CHECK-COUNT-34:     llvm.nvvm.ex2.approx.ftz
// CHECK-COUNT-16:     arith.truncf {{.*}} to vector<2xbf16>
// CHECK-COUNT-32:     nvvm.mma.sync
// CHECK:            } {loop_annotation

// The lanes add up their totals only once, and the output is stored by rows.
// CHECK-COUNT-4:    gpu.shuffle xor
// CHECK-COUNT-2:    arith.divf
// CHECK:            gpu.barrier
// CHECK-COUNT-16:   llvm.store {{.*}} : vector<2xf32>, !llvm.ptr<3>
// CHECK:            scf.for
// CHECK-COUNT-2:      llvm.store {{.*}} : vector<8xbf16>, !llvm.ptr{{$}}

// With wgmma, Q is read from shared memory, and the weights from registers.

// RUN: %{print-candidate} --target=sm_90a %s attention wgmma=1 queries=64 keys=64 stages=2 \
// RUN:   | FileCheck %s --check-prefix=WGMMA --implicit-check-not=nvvm.ldmatrix

// WGMMA:          scf.for
// WGMMA-NEXT:       nvvm.cp.async.wait.group 0
// WGMMA-NEXT:       nvvm.fence.proxy
// WGMMA-NEXT:       gpu.barrier
// WGMMA:            wgmma.mma_async.sync.aligned.m64n64k16{{.*}} $31}, $64, $65,
// WGMMA:            nvvm.wgmma.wait.group.sync.aligned 0
// WGMMA-COUNT-34:   llvm.nvvm.ex2.approx.ftz
// WGMMA:            wgmma.mma_async.sync.aligned.m64n64k16{{.*}} $31}, {$64, $65, $66, $67}, $68,
// WGMMA:            nvvm.wgmma.wait.group.sync.aligned 0
// WGMMA:          } {loop_annotation

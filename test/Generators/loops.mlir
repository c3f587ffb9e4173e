// REQUIRES: ptxas
// RUN: %{print-candidate} %s loops block_x=64 block_y=1 vector=4 rows=1 order=0 \
// RUN:   | FileCheck %s --implicit-check-not=llvm.load --implicit-check-not=llvm.store

// The run-time size follows the buffers. A thread takes four columns as one vector, whatever the
// number of rows, and both results come from one pass over them.
// CHECK-LABEL: gpu.func @elementwise_Nx64_f32(
// CHECK-SAME:      %[[X:[^:]*]]: !llvm.ptr, %[[TOTAL:[^:]*]]: !llvm.ptr, %[[SUM:[^:]*]]: !llvm.ptr, %[[PRODUCT:[^:]*]]: !llvm.ptr, %[[N:[^:]*]]: i64)
// CHECK:         arith.trunci %[[N]] : i64 to i32
// CHECK:         scf.if
// CHECK-NOT:       arith.divui
// CHECK-COUNT-2:   llvm.load {{.*}} -> vector<4xf32>
// CHECK:           llvm.getelementptr %[[SUM]]
// CHECK:           llvm.store {{.*}} : vector<4xf32>
// CHECK:           llvm.getelementptr %[[PRODUCT]]
// CHECK:           llvm.store {{.*}} : vector<4xf32>

// A block of 64 threads covers four rows.
// CHECK: "blocks": "ceildiv(s0,4)", {{.*}}"scalars": [ "s0" ]

#all = affine_map<(i, j) -> (i, j)>
#shape = affine_map<()[n] -> (n, 64)>
!rows = tensor<?x64xf32>

autotune.kernel @both(%x: !rows {autotune.shape = #shape}, %total: !rows {autotune.shape = #shape}) -> (!rows, !rows)
    attributes {autotune.symbols = [#autotune.symbol<max = 4096, sample = 100>], autotune.ties = array<i64: 1, -1>} {
  %sum, %product = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !rows) outs(%total, %x : !rows, !rows) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %s = arith.addf %a, %b : f32
    %p = arith.mulf %a, %b : f32
    linalg.yield %s, %p : f32, f32
  } -> (!rows, !rows)
  autotune.return %sum, %product : !rows, !rows
}

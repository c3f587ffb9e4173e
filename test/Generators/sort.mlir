// REQUIRES: ptxas
// DEFINE: %{sort} = %{print-candidate} %s sort items=8
// RUN: %{sort} group=1 tile=1024 | FileCheck %s --check-prefix=MERGED
// RUN: %{sort} group=32 tile=256 | FileCheck %s --check-prefix=GROUPS --implicit-check-not=gpu.barrier
// RUN: %{sort} group=1 tile=1024 --target=sm_90a | FileCheck %s --check-prefix=BUSY
// RUN: %{sort} group=1 tile=512 --target=sm_90a | FileCheck %s --check-prefix=LIGHT

// A key and its position fit in one word. Eight tiles take three merges, of which two share their code.
// MERGED-LABEL: gpu.func @sort_4x8192_bf16(
// MERGED:         arith.minui {{.*}} : i32
// MERGED:         gpu.barrier
// MERGED:         gpu.shuffle xor
// MERGED:       gpu.func @sort_4x8192_bf16_merge(
// MERGED-NOT:   gpu.func
// MERGED:       gpu.func @sort_4x8192_bf16_last(
// MERGED:       "sort_4x8192_bf16_merge"{{.*}}"sort_4x8192_bf16_merge"{{.*}}"sort_4x8192_bf16_last"

// If they started early, the few blocks that sort long tiles could crowd onto one processor.
// BUSY:  "entry": "sort_4x8192_bf16", {{[^}]*}}"shared_bytes": {{[0-9]+}}, "tensor_maps"
// BUSY-SAME: "entry": "sort_4x8192_bf16_merge", {{[^}]*}}"starts_early": true
// LIGHT: "entry": "sort_4x8192_bf16", {{[^}]*}}"starts_early": true

// The slice makes it a top-k. One pass finds each group's best, and a warp sorts the rest.
// GROUPS-LABEL:   gpu.func @sort_4x8192_bf16_groups(
// GROUPS-COUNT-4:   llvm.load {{.*}} : !llvm.ptr -> vector<8xbf16>
// GROUPS:         gpu.func @sort_4x8192_bf16_best(
// GROUPS:         gpu.func @sort_4x8192_bf16(
func.func @best(%x: tensor<4x8192xbf16>) -> tensor<4x8xbf16> {
  %values, %positions = autotune.sort descending %x dimension(1) : tensor<4x8192xbf16> -> tensor<4x8192xbf16>, tensor<4x8192xi32>
  %best = tensor.extract_slice %values[0, 0] [4, 8] [1, 1] : tensor<4x8192xbf16> to tensor<4x8xbf16>
  return %best : tensor<4x8xbf16>
}

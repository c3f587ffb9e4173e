// Each reason why a chain of ops on memrefs ends. The function without a remark gets none.

// RUN: %opt %s --verify-diagnostics --remarks-filter=autotune-fusion -p 'builtin.module(autotune-outline)' -o /dev/null

!M = memref<8x8xf32>
#each = affine_map<(i, j) -> (i, j)>

func.func @fused(%x: !M) {
  linalg.exp ins(%x : !M) outs(%x : !M)
  linalg.tanh ins(%x : !M) outs(%x : !M)
  return
}

func.func @odd_user(%x: !M, %y: memref<8x8xi24>) {
  // expected-remark @+1 {{its user cannot be in a fused kernel}}
  linalg.exp ins(%x : !M) outs(%x : !M)
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x : !M) outs(%y : memref<8x8xi24>) {
  ^bb0(%in: f32, %out: i24):
    linalg.yield %out : i24
  }
  return
}

func.func @two_outputs(%x: !M, %v: f32) {
  %other = memref.alloc() : !M
  // expected-remark @+1 {{it has several outputs, or writes only part of one}}
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]} outs(%x, %other : !M, !M) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %v, %a : f32, f32
  }
  linalg.add ins(%x, %other : !M, !M) outs(%x : !M)
  return
}

func.func @overwritten(%x: !M, %v: f32) {
  // expected-remark @+1 {{the next op on its memory does not read its output}}
  linalg.exp ins(%x : !M) outs(%x : !M)
  linalg.fill ins(%v : f32) outs(%x : !M)
  return
}

func.func @visible_link(%x: !M, %y: !M) {
  // expected-remark @+1 {{its output is also needed elsewhere}}
  linalg.exp ins(%x : !M) outs(%x : !M)
  linalg.tanh ins(%x : !M) outs(%y : !M)
  return
}

func.func @costly_factor(%x: !M, %y: !M) {
  %link = memref.alloc() : !M
  // expected-remark @+1 {{the two would need loops of their own, or repeat costly work}}
  linalg.exp ins(%x : !M) outs(%link : !M)
  linalg.matmul ins(%link, %x : !M, !M) outs(%y : !M)
  return
}

func.func @may_overlap(%x: !M, %y: !M) {
  // expected-remark @+1 {{its user reads memory that may overlap its output}}
  linalg.exp ins(%x : !M) outs(%x : !M)
  linalg.add ins(%x, %y : !M, !M) outs(%x : !M)
  return
}

// State that the host touches, or that grows, cannot simply stay on the device. It is still right.

// RUN: %tune %s --device=host --effort=none -o %t.mlir
// RUN: %{python} %{support}/check_steps.py %t.mlir %s 0 1 4

!t = tensor<5x3xf32>
!rows = tensor<?x3xf32>

func.func @touched(%steps: index, %a: !t, %b: !t) -> (!t, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0.0 : f32
  %r:3 = scf.for %t = %c0 to %steps step %c1 iter_args(%old = %a, %now = %b, %s = %z) -> (!t, !t, f32) {
    %new = arith.subf %now, %old : !t
    %v = tensor.extract %new[%c1, %c1] : !t
    %s2 = arith.addf %s, %v : f32
    %mod = tensor.insert %s2 into %now[%c0, %c1] : !t
    scf.yield %mod, %new, %s2 : !t, !t, f32
  }
  return %r#0, %r#2 : !t, f32
}

func.func @growing(%steps: index, %a: !t) -> !rows {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty(%steps) : !rows
  %start = linalg.fill ins(%one : f32) outs(%empty : !rows) -> !rows
  %r = scf.for %t = %c0 to %steps step %c1 iter_args(%x = %start) -> !rows {
    %negated = linalg.negf ins(%x : !rows) outs(%x : !rows) -> !rows
    %longer = tensor.concat dim(0) %negated, %a : (!rows, !t) -> !rows
    scf.yield %longer : !rows
  }
  return %r : !rows
}

// Arrays that pass through loops and branches. Each function runs `%steps` steps.
!t = tensor<6x7xf32>
!rows = tensor<?x3xf32>
!m = memref<42xf32>

func.func @leapfrog(%steps: index, %a: !t, %b: !t) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%old = %a, %now = %b) -> (!t, !t) {
    %empty = tensor.empty() : !t
    %new = linalg.sub ins(%now, %old : !t, !t) outs(%empty : !t) -> !t
    scf.yield %now, %new : !t, !t
  }
  return %r#0, %r#1 : !t, !t
}

func.func @swap(%steps: index, %a: !m {llvm.noalias}, %b: !m {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c41 = arith.constant 41 : index
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%u = %a, %v = %b) -> (!m, !m) {
    scf.parallel (%i) = (%c0) to (%c41) step (%c1) {
      %j = arith.addi %i, %c1 : index
      %x = memref.load %u[%i] : !m
      %y = memref.load %u[%j] : !m
      %s = arith.subf %x, %y : f32
      memref.store %s, %v[%i] : !m
    }
    scf.yield %v, %u : !m, !m
  }
  linalg.negf ins(%r#0 : !m) outs(%r#0 : !m)
  return
}

func.func @until(%steps: index, %a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%t = %c0, %x = %a) : (index, !t) -> (index, !t) {
    %goesOn = arith.cmpi slt, %t, %steps : index
    scf.condition(%goesOn) %t, %x : index, !t
  } do {
  ^bb0(%t: index, %x: !t):
    %new = arith.subf %x, %b : !t
    %next = arith.addi %t, %c1 : index
    scf.yield %next, %new : index, !t
  }
  return %r#1 : !t
}

// A branch in a loop in a loop, whose state is reshaped, and then a branch on its own.
func.func @nested(%steps: index, %a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r:2 = scf.for %s = %c0 to %steps step %c1 iter_args(%p = %a, %q = %b) -> (!t, !t) {
    %inner:2 = scf.for %t = %c0 to %s step %c1 iter_args(%x = %p, %y = %q) -> (!t, !t) {
      %isOdd = arith.index_cast %t : index to i1
      %z = scf.if %isOdd -> !t {
        %sum = arith.addf %x, %y : !t
        scf.yield %sum : !t
      } else {
        scf.yield %x : !t
      }
      scf.yield %y, %z : !t, !t
    }
    %flat = tensor.collapse_shape %inner#0 [[0, 1]] : !t into tensor<42xf32>
    %negated = arith.negf %flat : tensor<42xf32>
    %back = tensor.expand_shape %negated [[0, 1]] output_shape [6, 7] : tensor<42xf32> into !t
    scf.yield %inner#1, %back : !t, !t
  }
  %isLong = arith.cmpi sgt, %steps, %c2 : index
  %chosen = scf.if %isLong -> !t {
    %product = arith.mulf %r#0, %b : !t
    scf.yield %product : !t
  } else {
    scf.yield %a : !t
  }
  %y = arith.subf %chosen, %r#1 : !t
  return %y : !t
}

// Each side of the branch writes the result itself.
func.func @either(%steps: index, %a: !t, %b: !t) -> !t {
  %c2 = arith.constant 2 : index
  %isLong = arith.cmpi sgt, %steps, %c2 : index
  %y = scf.if %isLong -> !t {
    %product = arith.mulf %a, %b : !t
    scf.yield %product : !t
  } else {
    scf.yield %a : !t
  }
  return %y : !t
}

// A cache that is updated in place gains a row at each step.
func.func @decode(%steps: index, %cache: !t {bufferization.writable = true}, %first: tensor<1x7xf32>) -> (tensor<1x7xf32>, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%rows = %cache, %row = %first) -> (!t, tensor<1x7xf32>) {
    %next = arith.addf %row, %first : tensor<1x7xf32>
    %more = tensor.insert_slice %next into %rows[%t, 0] [1, 7] [1, 1] : tensor<1x7xf32> into !t
    scf.yield %more, %next : !t, tensor<1x7xf32>
  }
  return %r#1, %r#0 : tensor<1x7xf32>, !t
}

// One value is passed on twice and another comes from outside. A second loop starts from the first.
func.func @repeated(%steps: index, %a: !t, %b: !t) -> (!t, !t, !t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.negf %a : !t
  %r:4 = scf.for %t = %c0 to %steps step %c1 iter_args(%x = %a, %y = %b, %z = %n, %w = %n) -> (!t, !t, !t, !t) {
    %s = arith.subf %x, %z : !t
    %new = arith.addf %s, %w : !t
    scf.yield %y, %new, %new, %n : !t, !t, !t, !t
  }
  %q:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%x = %r#0, %y = %r#1) -> (!t, !t) {
    %u = linalg.sub ins(%x, %y : !t, !t) outs(%x : !t) -> !t
    scf.yield %y, %u : !t, !t
  }
  return %q#0, %r#1, %r#2, %q#0 : !t, !t, !t, !t
}

// The writable arguments are the first state, and may receive the last.
func.func @writable_rotation(%steps: index, %a: !t {bufferization.writable = true}, %b: !t {bufferization.writable = true}) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:3 = scf.while (%t = %c0, %x = %a, %y = %b) : (index, !t, !t) -> (index, !t, !t) {
    %g = arith.cmpi slt, %t, %steps : index
    %d = arith.subf %x, %y : !t
    scf.condition(%g) %t, %y, %d : index, !t, !t
  } do {
  ^bb0(%t: index, %x: !t, %y: !t):
    %next = arith.addi %t, %c1 : index
    scf.yield %next, %y, %x : index, !t, !t
  }
  return %r#2, %r#1 : !t, !t
}

// Each result may take the memory of the argument that the other is.
func.func @writable_exchange(%steps: index, %a: !t {bufferization.writable = true}, %b: !t {bufferization.writable = true}) -> (!t, !t) {
  %c2 = arith.constant 2 : index
  %g = arith.cmpi slt, %c2, %steps : index
  %r:2 = scf.if %g -> (!t, !t) {
    scf.yield %b, %a : !t, !t
  } else {
    %n = arith.negf %b : !t
    scf.yield %n, %a : !t, !t
  }
  return %r#0, %r#1 : !t, !t
}

// The size of the state is a scalar argument.
func.func @dynamic(%steps: index) -> !rows {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.5 : f32
  %e = tensor.empty(%steps) : !rows
  %a = linalg.fill ins(%one : f32) outs(%e : !rows) -> !rows
  %b = linalg.exp ins(%a : !rows) outs(%e : !rows) -> !rows
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%old = %a, %now = %b) -> (!rows, !rows) {
    %new = linalg.sub ins(%now, %old : !rows, !rows) outs(%e : !rows) -> !rows
    scf.yield %now, %new : !rows, !rows
  }
  return %r#1 : !rows
}

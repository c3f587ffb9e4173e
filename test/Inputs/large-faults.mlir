// Copies an array that is large enough to be compared on the device. The copy
// has an infinity and a NaN. Each knob value above 2 spoils one element.

!element = bf16
!array = memref<300007x!element>

func.func @copy(%x: !array, %y: !array) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 300007 : index
  %last = arith.constant 300006 : index
  %blocks = arith.constant 1200 : index
  %threads = arith.constant 256 : index
  %case = autotune.knob "case" [0, 1, 2, 3, 4, 5, 6, 7] : index
  // Equal binaries would be measured only once.
  %extra = arith.addi %blocks, %case : index

  gpu.launch blocks(%block, %by, %bz) in (%gx = %extra, %gy = %c1, %gz = %c1)
             threads(%thread, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %one = arith.constant 1.0 : !element
    %zero = arith.constant 0.0 : !element
    %infinity = arith.divf %one, %zero : !element
    %nan = arith.subf %infinity, %infinity : !element
    %first = arith.muli %block, %threads : index
    %i = arith.addi %first, %thread : index
    %is_inside = arith.cmpi ult, %i, %size : index
    scf.if %is_inside {
      %loaded = memref.load %x[%i] : !array
      %is_first = arith.cmpi eq, %i, %c0 : index
      %is_second = arith.cmpi eq, %i, %c1 : index
      %is_last = arith.cmpi eq, %i, %last : index
      %number = arith.select %is_first, %infinity, %loaded : !element
      %value = arith.select %is_second, %nan, %number : !element
      %result = scf.index_switch %case -> !element
      case 1 { // Rounding errors pass.
        %nearly_one = arith.constant 1.00000000000001 : !element
        %tiny = arith.constant 1.0e-16 : !element
        %scaled = arith.mulf %value, %nearly_one : !element
        %off = arith.addf %scaled, %tiny : !element
        scf.yield %off : !element
      }
      case 2 { // So does another NaN.
        %negated = arith.negf %value : !element
        %other = arith.select %is_second, %negated, %value : !element
        scf.yield %other : !element
      }
      case 3 {
        %more = arith.addf %value, %one : !element
        %wrong = arith.select %is_last, %more, %value : !element
        scf.yield %wrong : !element
      }
      case 4 {
        %wrong = arith.select %is_last, %nan, %value : !element
        scf.yield %wrong : !element
      }
      case 5 {
        %wrong = arith.select %is_last, %infinity, %value : !element
        scf.yield %wrong : !element
      }
      case 6 {
        %wrong = arith.select %is_first, %one, %value : !element
        scf.yield %wrong : !element
      }
      case 7 {
        %wrong = arith.select %is_second, %one, %value : !element
        scf.yield %wrong : !element
      }
      default {
        scf.yield %value : !element
      }
      memref.store %result, %y[%i] : !array
    }
    gpu.terminator
  }
  return
}

//===- Passes.td - The passes that read what front ends write -------------===//

include "mlir/Pass/PassBase.td"

def ImportLaunches : Pass<"autotune-import-launches", "::mlir::ModuleOp"> {
  let summary = "Bring hand-written launches into one form";
  let description = [{
    Turns each `gpu.launch_func` of a `gpu.func` into a `gpu.launch`. The
    program's own `gpu.alloc` and `gpu.memcpy` become plain memref ops, since
    `autotune-place-data` decides later what is on the device.
  }];
  let statistics = [
    Statistic<"launches", "launches",
              "Hand-written launches">
  ];
}

def LowerFrontEnds : Pass<"autotune-lower-front-ends", "::mlir::ModuleOp"> {
  let summary = "Rewrite front ends' ops as structured ops";
  let description = [{
    Lowers TOSA, quant, arithmetic on tensors, `linalg.softmax`, packs and
    gathers to linalg and tensor ops. In linalg bodies, indices are clamped and
    a zero divisor becomes one, so that no input makes a kernel fault.
  }];
  let statistics = [
    Statistic<"structuredOps", "structuredOps",
              "Linalg ops afterwards">
  ];
}

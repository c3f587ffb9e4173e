//===- Passes.td - The passes that form kernels ---------------------------===//

include "mlir/Pass/PassBase.td"

def WarnUninitialized : Pass<"autotune-warn-uninitialized", "::mlir::ModuleOp"> {
  let summary = "Warn of ops that compute with a tensor.empty";
  let description = [{
    The usual cause is a matmul whose output was not filled with zeros.
  }];
  let statistics = [
    Statistic<"warnings", "warnings",
              "Ops warned of">
  ];
}

def JoinProducts : Pass<"autotune-join-products", "::mlir::ModuleOp"> {
  let summary = "Make one op of the products that share a factor";
  let description = [{
    Two whose results meet, as in a gated MLP, become one op with two sums, and
    so do the two halves of one. Up to three that have the same epilogue, as Q, K and V
    do, become one product with a concat of their weights.
  }];
  let statistics = [
    Statistic<"productsJoined", "productsJoined", "Products that were joined">
  ];
}

def FuseTensors : Pass<"autotune-fuse-tensors", "::mlir::ModuleOp"> {
  let summary = "Fuse static ops on tensors, and outline each group";
  let description = [{
    Attentions and chains of reductions over the same rows are grouped first.
    Each other reduction takes the pointwise ops after it, and every group then
    pulls in its producers. A group becomes an `autotune.call`, and groups of
    equal structure share one `autotune.kernel`.
  }];
  let statistics = [
    Statistic<"calls", "calls",
              "Calls of kernels made">
  ];
}

def BundleCalls : Pass<"autotune-bundle-calls", "::mlir::ModuleOp"> {
  let summary = "Do the small work on a function's arguments in one launch";
  let description = [{
    A model whose weights are arguments computes the scale of each batch norm,
    and transposes each filter. These calls need nothing but the arguments, so
    they become one call with a result for each.
  }];
  let statistics = [
    Statistic<"calls", "calls", "Calls that were joined">
  ];
}

def OutlineLaunches : Pass<"autotune-outline-launches", "::mlir::ModuleOp"> {
  let summary = "Make a kernel of each gpu.launch";
  let description = [{
    The kernel gets the launch's `autotune.knob` and `autotune.require` ops. Host
    code that uses a knob gets its first value.
  }];
  let statistics = [
    Statistic<"calls", "calls",
              "Calls of kernels made">
  ];
}

def OutlineLoops : Pass<"autotune-outline-loops", "::mlir::ModuleOp"> {
  let summary = "Make a kernel of each outermost parallel loop";
  let description = [{
    An `scf.parallel` or `scf.forall` is taken at its word, and an `affine.for`
    must be proved parallel. Affine loops are interchanged and distributed where
    that brings out more parallel ones. The kernel works in place on memrefs. With
    `abi=device`, it reads the scalars that come from device memory itself.
  }];
  let statistics = [
    Statistic<"calls", "calls",
              "Calls of kernels made">
  ];
}

def FuseMemRefs : Pass<"autotune-fuse-memrefs", "::mlir::ModuleOp"> {
  let summary = "Fuse ops on memrefs, and outline each chain";
  let description = [{
    An op joins the chain before it if it consumes the chain's output and nothing
    else can see that output. Inside the kernel, the chain is on tensors.
  }];
  let statistics = [
    Statistic<"calls", "calls",
              "Calls of kernels made">
  ];
}

def OutlineLeftovers : Pass<"autotune-outline-leftovers", "::mlir::ModuleOp"> {
  let summary = "Make a loop nest of each linalg op that is left";
  let description = [{
    This takes ops that fusion cannot, such as those on unsigned types, and
    strided copies beside kernels. Each becomes a kernel of its own, which works in
    place.
  }];
  let statistics = [
    Statistic<"calls", "calls",
              "Calls of kernels made">
  ];
}

def OrderKernels : Pass<"autotune-order-kernels", "::mlir::ModuleOp"> {
  let summary = "Put new kernels in the order of their first calls";
  let description = [{
    A kernel without a location moves to the top of the module, and gets the
    location of its first call.
  }];
  let statistics = [
    Statistic<"kernels", "kernels",
              "Distinct kernels">
  ];
}

def AttachSamples : Pass<"autotune-attach-samples", "::mlir::ModuleOp"> {
  let summary = "Give kernels the integer arrays of `input`";
  let description = [{
    Indices and loop bounds decide how long a kernel runs, so the kernels that
    read such an argument are measured on the user's values. A remark names each
    function whose kernels cannot be measured without samples.
  }];
  let statistics = [
    Statistic<"samplesAttached", "samplesAttached",
              "Arguments of kernels that got an array">
  ];
}

def MarkHostOps : Pass<"autotune-mark-host-ops", "::mlir::ModuleOp"> {
  let summary = "Say why work stays on the host";
  let description = [{
    Each linalg op and loop that is left gets the reason in `autotune.on_host`,
    for the report. With `strict`, a linalg op or a parallel loop is an error.
  }];
  let statistics = [
    Statistic<"opsOnHost", "opsOnHost",
              "Ops marked">
  ];
}

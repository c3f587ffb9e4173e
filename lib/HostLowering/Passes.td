//===- Passes.td - The passes that lower the host code --------------------===//

include "mlir/Pass/PassBase.td"

def SpecializeSamples : Pass<"autotune-specialize-samples", "::mlir::ModuleOp"> {
  let summary = "Give a function a static version for each sample";
  let description = [{
    Samples come from the options `shape` and `input`, or else from the
    function's calls. The function then compares its arguments with each sample,
    and calls the version that fits.
  }];
  let statistics = [
    Statistic<"versions", "versions",
              "Functions added">
  ];
}

def SpecializeAliasing : Pass<"autotune-specialize-aliasing", "::mlir::ModuleOp"> {
  let summary = "Give a function a version for memrefs that do not overlap";
  let description = [{
    Loops on memref arguments are parallel only if those are distinct. The
    function tests that at run time, and otherwise runs as it was written.
  }];
  let statistics = [
    Statistic<"versions", "versions",
              "Functions added">
  ];
}

def BufferizeLeftovers : Pass<"autotune-bufferize-leftovers", "::mlir::ModuleOp"> {
  let summary = "Bufferize if work on tensors did not fuse";
  let description = [{
    Ops of dynamic shapes and parallel loops become kernels only on memrefs. If
    there are none on tensors, the module stays as it is.
  }];
  let statistics = [
    Statistic<"leftovers", "leftovers",
              "Ops that needed buffers">
  ];
}

def DensifyOperands : Pass<"autotune-densify-operands", "::mlir::ModuleOp"> {
  let summary = "Copy strided operands of kernels to dense buffers";
  let description = [{
    Only kernels that work in place take strided memrefs. An input that is one
    aligned run of a buffer's elements is passed as it is.
  }];
  let statistics = [
    Statistic<"copies", "copies",
              "Copies added">
  ];
}

def CheckApplicable : Pass<"autotune-check-applicable", "::mlir::ModuleOp"> {
  let summary = "Refuse what the later passes cannot do";
  let description = [{
    A module that is tuned already can take neither another `abi` nor more
    kernels, and `emit=shared` needs the driver.
  }];
}

def Bufferize : Pass<"autotune-bufferize", "::mlir::ModuleOp"> {
  let summary = "Turn the tensors of the host code into memrefs";
  let description = [{
    Runs upstream's one-shot bufferization, frees each buffer after its last
    use, and lowers affine loops.
  }];
  let statistics = [
    Statistic<"buffers", "buffers",
              "Allocations afterwards">
  ];
}

def ChangeAbi : Pass<"autotune-change-abi", "::mlir::ModuleOp"> {
  let summary = "Give public functions result buffers and a stream";
  let description = [{
    With `abi=device` or `emit=shared`, results become arguments, the versions for
    samples are inlined, and the dynamic sizes of allocations, views and copies are
    checked. With `abi=device`, the last argument is the stream.
  }];
  let statistics = [
    Statistic<"functions", "functions",
              "Functions changed">
  ];
}

def CarryBuffers : Pass<"autotune-carry-buffers", "::mlir::ModuleOp"> {
  let summary = "Make loops and branches choose among buffers from before them";
  let description = [{
    An `scf.for`, `scf.while` or `scf.if` passes on a number in place of each
    memref, and selects the buffer by it. An allocation that it passed on reuses
    a few buffers. State can then stay on the device, in constant memory.
  }];
  let statistics = [
    Statistic<"ops", "ops",
              "Loops and branches rewritten">
  ];
}

def Precompute : Pass<"autotune-precompute", "::mlir::ModuleOp"> {
  let summary = "Move work on constants to a function that runs once";
  let description = [{
    The results of calls marked `autotune.once` become globals that exist only on
    the device. The function that needs them names the new one in
    `autotune.precomputation`.
  }];
  let statistics = [
    Statistic<"functions", "functions",
              "Functions added">
  ];
}

def PlaceData : Pass<"autotune-place-data", "::mlir::ModuleOp"> {
  let summary = "Launch the winners, and copy data only where needed";
  let description = [{
    Replaces each call with the launches of its winner's plan, and erases the
    kernels. A buffer goes to the device before a kernel reads it, and comes back
    only before the host does. With `abi=device` nothing is copied, and a function
    that does nothing but launch several kernels is marked `autotune.replay`.
  }];
  let statistics = [
    Statistic<"launches", "launches",
              "Launches emitted">
  ];
}

def HoistChecks : Pass<"autotune-hoist-checks", "::mlir::ModuleOp"> {
  let summary = "Check sizes before any work is done";
  let description = [{
    In a function whose ABI was changed, each check of a size and each `cf.assert`
    that depends only on the arguments moves to the start, and is made once.
    `@NAME_sizes` takes the same inputs and makes the same checks. It returns the
    bytes of scratch memory, and then each dynamic dimension of each result.
  }];
  let statistics = [
    Statistic<"checks", "checks",
              "Checks at the start of a function">
  ];
}

def ReplayGraphs : Pass<"autotune-replay-graphs", "::mlir::ModuleOp"> {
  let summary = "Replay marked functions as CUDA graphs";
  let description = [{
    A function marked `autotune.replay` records its launches, and replays them
    when it is called with the same arguments and sizes again.
  }];
  let statistics = [
    Statistic<"functions", "functions",
              "Functions wrapped">
  ];
}

def CallPrecomputation : Pass<"autotune-call-precomputation", "::mlir::ModuleOp"> {
  let summary = "Run the precomputation at the first call";
  let description = [{
    The function and its `_init` call the one in `autotune.precomputation`,
    unless that has run in the current CUDA context.
  }];
  let statistics = [
    Statistic<"functions", "functions",
              "Functions that got the call">
  ];
}

def Finish : Pass<"autotune-finish", "::mlir::ModuleOp"> {
  let summary = "Leave only upstream dialects";
  let description = [{
    Canonicalizes, erases unused globals, and removes the attributes that the
    passes left for each other. With `emit=shared`, arguments that were tensors
    are marked as read-only, for the C header.
  }];
  let statistics = [
    Statistic<"globalsErased", "globalsErased",
              "Globals without uses">
  ];
}

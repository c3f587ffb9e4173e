//===- Passes.td - The passes that make a program fuse better -------------===//

include "mlir/Pass/PassBase.td"

def Inline : Pass<"autotune-inline", "::mlir::ModuleOp"> {
  let summary = "Inline the functions that hold work for the device";
  let description = [{
    Data can then stay on the device across their calls, and their ops can fuse
    with the caller's. Private functions that lose all uses are erased. With
    `inline-public`, public functions are inlined too.
  }];
  let statistics = [
    Statistic<"callsInlined", "callsInlined",
              "Calls replaced by the callee">
  ];
}

def CleanUp : Pass<"autotune-clean-up", "::mlir::ModuleOp"> {
  let summary = "Canonicalize the host code";
  let description = [{
    Runs upstream's canonicalizer on each function, and leaves kernels as they
    are, since their ops decide their hash.
  }];
  let statistics = [
    Statistic<"opsRemoved", "opsRemoved",
              "Ops fewer than before">
  ];
}

def RaiseLoops : Pass<"autotune-raise-loops", "::mlir::ModuleOp"> {
  let summary = "Rewrite loop nests that reduce, scan or scatter as structured ops";
  let description = [{
    Each store of such a nest becomes a `linalg.generic`, whatever the order of the
    loops. A sum that a loop carries gets a buffer, which fusion usually removes.
    The loops must make a box, and the indices must be linear in their counters.
    A store whose index is loaded from memory becomes an `autotune.scatter`.
  }];
  let statistics = [
    Statistic<"nests", "nests", "Nests rewritten">
  ];
}

def FlattenUpdates : Pass<"autotune-flatten-updates", "::mlir::ModuleOp"> {
  let summary = "Write a slice of a slice straight into the whole tensor";
  let description = [{
    A program may take one layer out of a stack of caches, write a token into it,
    and put the layer back. This writes only the token.
  }];
  let statistics = [
    Statistic<"updates", "updates", "Slices no longer written back">
  ];
}

def SinkDeviceValues : Pass<"autotune-sink-device-values", "::mlir::ModuleOp"> {
  let summary = "Let kernels read the scalars that live on the device";
  let description = [{
    With `abi=device`, the host cannot read an element of an array, such as a
    position. So the ops that use it read it themselves. A slice at such an offset
    becomes a gather. A slice of such a length grows to the end of its source, and
    the reductions over it are masked. An element of a memref that may be
    overwritten before it is used is copied first.
  }];
  let statistics = [
    Statistic<"rewrites", "rewrites", "Ops and lengths rewritten">
  ];
}

def BindSizes : Pass<"autotune-bind-sizes", "::mlir::ModuleOp"> {
  let summary = "Express the dynamic sizes of tensors in symbols";
  let description = [{
    Finds the dimensions that must be equal, and the bounds and divisors that the
    ops imply, so that ops of dynamic shapes can fuse as static ones do. A size
    that turns out to be a constant becomes static, and casts go.
  }];
  let statistics = [
    Statistic<"symbols", "symbols", "Sizes that no others determine">
  ];
}

def UnbindSizes : Pass<"autotune-unbind-sizes", "::mlir::ModuleOp"> {
  let summary = "Remove what autotune-bind-sizes added";
  let description = [{
    After fusion, each kernel declares the symbols that it needs, and host code
    computes their values as ordinary indices.
  }];
  let statistics = [
    Statistic<"symbols", "symbols", "Symbols removed">
  ];
}

def Normalize : Pass<"autotune-normalize", "::mlir::ModuleOp"> {
  let summary = "Rewrite linalg ops of known sizes as linalg.generic";
  let description = [{
    Named ops become generic ones, and ops with an empty loop go. An output that
    an op does not read becomes a `tensor.empty`, and a splat that stands for a
    scalar becomes a fill, which fuses away. A gather that a front end wrote for a
    dynamic broadcast becomes an input, if the sizes turn out to be equal.
  }];
  let options = [
    Option<"entersParallelLoops", "enter-parallel-loops", "bool", "false",
           "Also rewrite the ops inside parallel loops">
  ];
  let statistics = [
    Statistic<"opsNormalized", "opsNormalized",
              "Linalg ops visited">
  ];
}

def SimplifyGathers : Pass<"autotune-simplify-gathers", "::mlir::ModuleOp"> {
  let summary = "Remove the gathers that would cut a chain of reductions";
  let description = [{
    A gather by constant indices that only make a strided view becomes an input
    with an indexing map. A gather of a few elements of a pointwise op, as in a
    cross-entropy, computes those elements instead. Equal reductions to integers,
    such as the group of each row of two grouped products, become one.
  }];
  let statistics = [
    Statistic<"gathers", "gathers", "Gathers replaced">
  ];
}

def NarrowOperands : Pass<"autotune-narrow-operands", "::mlir::ModuleOp"> {
  let summary = "Let ops read their operands before these are widened";
  let description = [{
    Front ends cast bf16 to f32 before a matmul. This moves the cast into the
    matmul's body, so that the kernel reads the narrow tensor and can use tensor
    cores. A constant scale on a factor moves to the result.
  }];
  let statistics = [
    Statistic<"operandsNarrowed", "operandsNarrowed",
              "Operands now read narrow">
  ];
}

def MoveScales : Pass<"autotune-move-scales", "::mlir::ModuleOp"> {
  let summary = "Show the narrow factors of a product that is written with scales";
  let description = [{
    Takes each term of a sum apart into what it is the product of, also through
    the ops that dequantize its factors. A scale that is the same for the whole
    sum moves to the result. One for each block of it moves into the body, next to
    its factor.
  }];
  let statistics = [
    Statistic<"sumsRewritten", "sumsRewritten", "Sums whose scales were moved">
  ];
}

def PackWeights : Pass<"autotune-pack-weights", "::mlir::ModuleOp"> {
  let summary = "Pack large constants of 2 or 4 bits into bytes";
  let description = [{
    An element that is narrower than a byte takes a whole one in memory. This
    replaces a large constant of such elements with one that packs its last
    dimension, and an op that unpacks it, which then fuses into its users.
  }];
  let statistics = [
    Statistic<"constantsPacked", "constantsPacked", "Constants that were packed">
  ];
}

def SinkTables : Pass<"autotune-sink-tables", "::mlir::ModuleOp"> {
  let summary = "Let a product read the table that each row picks its weights from";
  let description = [{
    Moves a gather of whole matrices into the body of the product that multiplies
    one row by each. That makes it a grouped product.
  }];
  let statistics = [
    Statistic<"tablesSunk", "tablesSunk", "Gathers that were moved">
  ];
}

def ChannelsLast : Pass<"autotune-channels-last", "::mlir::ModuleOp"> {
  let summary = "Give convolutions the layout that tensor cores read";
  let description = [{
    Rewrites convolutions in one to three dimensions whose channels come first,
    and the ops between them, on tensors whose channels come last. An image or a
    filter in the old layout is transposed once, ahead of its convolution. The
    other transposes fuse into their neighbours.
  }];
  let statistics = [
    Statistic<"opsAdded", "opsAdded",
              "Ops more than before">
  ];
}

def SplitPhases : Pass<"autotune-split-phases", "::mlir::ModuleOp"> {
  let summary = "Keep a transposed convolution from multiplying zeros";
  let description = [{
    Front ends write one as a convolution over an image with zeros between its
    pixels. With a stride of 2, even and odd results each meet only half of the
    filter. This makes those phases convolutions over the image itself, as a batch
    or as more columns of one product.
  }];
  let statistics = [
    Statistic<"convolutions", "convolutions", "Convolutions rewritten">
  ];
}

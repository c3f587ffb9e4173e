//===- Passes.td - The passes that find and embed the winners -------------===//

include "mlir/Pass/PassBase.td"

def EmitCandidates : Pass<"autotune-emit-candidates", "::mlir::ModuleOp"> {
  let summary = "List each kernel's legal candidates, best guess first";
  let description = [{
    Sets the module's `autotune.target`, and the `candidates` of each kernel
    that has none. A transform script in the module is taken out of it, and
    its choices are candidates for the kernels that it applies to.

    It takes the options `device`, `target`, `allow`, `db`, `no-db` and
    `schedule`.
  }];
  let dependentDialects = ["::mlir::transform::TransformDialect"];
  let statistics = [
    Statistic<"candidates", "candidates",
              "Candidates of all kernels">
  ];
}

def PrintFeatures : Pass<"autotune-print-features", "::mlir::ModuleOp"> {
  let summary = "Print what the cost model is told about each candidate";
  let description = [{
    Prints a line of JSON for each kernel on tensors, with its `traits` and
    those of its `candidates`. This is the input for fitting the model. Which
    traits there are may change in any release.
  }];
}

def Select : Pass<"autotune-select", "::mlir::ModuleOp"> {
  let summary = "Find each kernel's fastest candidate";
  let description = [{
    Takes each kernel's `winner` from the database, or else compiles its
    candidates in worker processes, checks them against the kernel's body and
    races them. A kernel that has a winner keeps it.

    It takes the options `device`, `effort`, `budget`, `jobs`, `seed`, `db`,
    `no-db`, `require-db`, `report`, `trace` and `shard`.
  }];
  let statistics = [
    Statistic<"winners", "winners",
              "Kernels with a winner">
  ];
}

def EmbedWinners : Pass<"autotune-embed-winners", "::mlir::ModuleOp"> {
  let summary = "Put each winner's code in the module";
  let description = [{
    Adds a `gpu.binary` with the kernel's name, or with `emit=mlir` a `gpu.module`
    to read. The kernel gets another name, and refers to it by `autotune.binary`.
  }];
  let statistics = [
    Statistic<"binaries", "binaries",
              "Kernels embedded">
  ];
}

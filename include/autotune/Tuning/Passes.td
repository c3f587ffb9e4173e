//===- Passes.td - The passes of tuning --------------------*- tablegen -*-===//

#ifndef AUTOTUNE_TUNING_PASSES_TD
#define AUTOTUNE_TUNING_PASSES_TD

include "mlir/Pass/PassBase.td"

class TextOption<string name, string flag, string help, string value = "">
    : Option<name, flag, "std::string", "\"" # value # "\"", help>;
class Switch<string name, string flag, string help>
    : Option<name, flag, "bool", "false", help>;

def DeviceOption : TextOption<"device", "device",
    "Where to measure: auto, cuda[:LIST] or host[:COUNT]", "auto">;
def DbOption : TextOption<"db", "db",
    "The database (default: in $XDG_CACHE_HOME/mlir-autotune)">;
def NoDbOption : Switch<"noDb", "no-db", "Neither read nor write a database">;
def AbiOption : Option<"abi", "abi", "::autotune::Abi", "::autotune::Abi::Host",
    "How public functions are called", "::autotune::getAbiValues()">;

def Outline : Pass<"autotune-outline", "::mlir::ModuleOp"> {
  let summary = "Fuse linalg ops, and outline each group as a kernel";
  let description = [{
    Inlines private functions that hold linalg ops, then groups each reduction
    with the elementwise ops around it, and the other elementwise ops with each
    other. Each group becomes an `autotune.call`. Kernels with equal structure
    become one `autotune.kernel`.

    Hand-written launches, parallel loops and linalg ops of dynamic shapes become
    kernels that work in place; if those are on tensors, the module is bufferized
    first. A function gets a static version for each sample of its arguments.

    An op that cannot be in a kernel gets an `autotune.on_host` attribute with
    the reason.
  }];
  let options = [
    Switch<"strict", "strict", "Fail on an op that stays on the host">,
    Switch<"inlinePublic", "inline-public",
           "Inline calls of public functions too, as changing their ABI needs">,
    ListOption<"shapes", "shape", "std::string",
               "A shape to tune a dynamic argument at: FUNC:ARG=4x512">,
    ListOption<"inputs", "input", "std::string",
               "A value to tune an argument at: FUNC:ARG=x.npy|NUMBER">
  ];
}

def EmitCandidates : Pass<"autotune-emit-candidates", "::mlir::ModuleOp"> {
  let summary = "List each kernel's legal candidates, best guess first";
  let description = [{
    Sets the module's `autotune.target`, and the `candidates` of each kernel
    that has none. A transform script in the module is taken out of it, and
    its choices are candidates for the kernels that it applies to.
  }];
  let options = [
    DeviceOption,
    TextOption<"target", "target",
               "Compile for ARCH[:MODEL] in place of the device that is present">,
    TextOption<"allow", "allow",
               "Numerical liberties: a list of tf32, atomics and fast-math">,
    DbOption, NoDbOption,
    TextOption<"schedule", "schedule",
               "A transform script to race against the built-in generators">
  ];
  let dependentDialects = [
    "::autotune::AutotuneDialect", "::mlir::transform::TransformDialect"
  ];
}

def Select : Pass<"autotune-select", "::mlir::ModuleOp"> {
  let summary = "Find each kernel's fastest candidate";
  let description = [{
    Takes each kernel's `winner` from the database, or else compiles its
    candidates in worker processes, checks them against the kernel's body and
    races them. A kernel that has a winner keeps it.
  }];
  let options = [
    DeviceOption,
    Option<"effort", "effort", "::autotune::Effort",
           "::autotune::Effort::Default", "How much to measure",
           "::autotune::getEffortValues()">,
    TextOption<"budget", "budget",
               "Stop measuring after this long, such as 90s">,
    Option<"jobs", "jobs", "unsigned", "0",
           "Compile workers (default: one for each core)">,
    Option<"seed", "seed", "uint64_t", "0", "Seed of the random inputs">,
    DbOption, NoDbOption,
    Switch<"requireDb", "require-db", "Fail on a kernel not in the database">,
    TextOption<"report", "report", "Write a report: FILE.json or FILE.html">,
    TextOption<"trace", "trace", "Write a Chrome trace of the run to this file">,
    TextOption<"shard", "shard",
               "Measure only a share of the kernels: I/N, or slurm">
  ];
  let dependentDialects = ["::autotune::AutotuneDialect"];
}

def Apply : Pass<"autotune-apply", "::mlir::ModuleOp"> {
  let summary = "Launch the winners, from upstream dialects only";
  let description = [{
    Bufferizes the module, turns each kernel into a `gpu.binary` and each call
    into its launches, and copies data to and from the device only where the
    host needs it.
  }];
  let options = [
    AbiOption,
    Option<"emit", "emit", "::autotune::Emit", "::autotune::Emit::Binary",
           "The form of the kernels", "::autotune::getEmitValues()">
  ];
  let dependentDialects = [
    "::mlir::bufferization::BufferizationDialect", "::mlir::func::FuncDialect",
    "::mlir::gpu::GPUDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::NVVM::NVVMDialect", "::mlir::scf::SCFDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::vector::VectorDialect"
  ];
}

#endif // AUTOTUNE_TUNING_PASSES_TD

//===- Advice.cpp - Asking for the samples that tuning lacks --------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Fusion/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {
#define GEN_PASS_DEF_WARNUNINITIALIZED
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using func::FuncOp;

static bool takesSamples(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? !shaped.hasStaticShape() : type.isIntOrIndex();
}

/// Whether it has a kernel with choices that cannot be timed, or dispatches to
/// versions of itself that all have one.
static bool isGuessed(FuncOp function, const SymbolTable &symbols,
                      DenseSet<Operation *> &seen) {
  if (!seen.insert(function).second)
    return false;
  bool hasGuess = false;
  function.walk([&](CallOp call) {
    auto kernel = symbols.lookup<KernelOp>(call.getKernel());
    hasGuess |= hasChoices(kernel) && !isMeasurable(kernel) &&
                !kernel->hasAttr(kVariantsAttrName);
  });
  SetVector<FuncOp> versions;
  function.walk([&](func::CallOp call) {
    if (auto callee = symbols.lookup<FuncOp>(call.getCallee());
        callee && callee.isPrivate() && callee.getNoInline())
      versions.insert(callee);
  });
  return hasGuess ||
         (!versions.empty() && llvm::all_of(versions, [&](FuncOp version) {
           return isGuessed(version, symbols, seen);
         }));
}

void autotune::suggestSamples(ModuleOp module) {
  SymbolTable symbols(module);
  for (auto function : module.getOps<FuncOp>()) {
    DenseSet<Operation *> seen;
    if (!function.isPublic() || !isGuessed(function, symbols, seen))
      continue;
    InFlightDiagnostic remark =
        emitRemark(function.getLoc(),
                   "kernels whose sizes are not known get a best guess");
    if (llvm::any_of(function.getArgumentTypes(), takesSamples))
      remark << "; to tune them, give samples with --shape="
             << function.getName() << ":ARG=4x512, and --input for integers";
  }
}

/// Returns how many ops it warned of.
static int64_t warnOfUninitializedReads(ModuleOp module) {
  // A function may have been cloned for its samples.
  DenseSet<Location> warned;
  module.walk([&](linalg::LinalgOp op) {
    for (OpOperand &operand : op->getOpOperands()) {
      Value tensor = skipReshapes(operand.get());
      if (!tensor.getDefiningOp<tensor::EmptyOp>() || hasNoElements(tensor) ||
          !op.payloadUsesValueFromOperand(&operand) ||
          !warned.insert(op.getLoc()).second)
        continue;
      InFlightDiagnostic warning = emitWarning(
          op.getLoc(), "this op reads an uninitialized tensor as its operand ");
      warning << operand.getOperandNumber() << ", so its result is undefined";
      warning.attachNote(tensor.getLoc())
          << "the tensor is made here; give it values with linalg.fill";
    }
  });
  return warned.size();
}

namespace {
struct WarnUninitializedPass
    : Step<autotune::impl::WarnUninitializedBase<WarnUninitializedPass>> {
  LogicalResult run(ModuleOp module) override {
    AUTOTUNE_COUNT(warnings, warnOfUninitializedReads(module));
    markAllAnalysesPreserved();
    return success();
  }
};
} // namespace

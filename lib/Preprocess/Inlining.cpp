//===- Inlining.cpp - Inlining the functions that hold device work --------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Dialect/Autotune.h"
#include "lib/Preprocess/Passes.h"

#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/SCCIterator.h"

namespace autotune {
#define GEN_PASS_DEF_INLINE
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static bool holdsDeviceWork(func::FuncOp function) {
  auto check = [](Operation *op) {
    return isa_and_present<linalg::LinalgDialect, tensor::TensorDialect,
                           affine::AffineDialect>(op->getDialect()) ||
                   isa<scf::ParallelOp, scf::ForallOp, gpu::LaunchOp, SortOp,
                       ScatterOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return function.walk(check).wasInterrupted();
}

/// Returns how many calls it inlined.
static int64_t inlineDeviceWork(ModuleOp module, bool includePublic) {
  int64_t count = 0;
  SymbolTable symbols(module);
  InlinerInterface interface(module.getContext());
  InlinerConfig config;
  DenseSet<Operation *> inlinable;
  SetVector<func::FuncOp> inlined;

  // Callees come before their callers, so each body is final when it is copied.
  const CallGraph graph(module);
  for (auto scc = llvm::scc_begin(&graph); !scc.isAtEnd(); ++scc) {
    for (const CallGraphNode *node : *scc) {
      auto function = node->isExternal()
                          ? func::FuncOp()
                          : dyn_cast<func::FuncOp>(
                                node->getCallableRegion()->getParentOp());
      if (!function || function->getParentOp() != module)
        continue;
      SmallVector<func::CallOp> calls;
      function.walk([&](func::CallOp call) { calls.push_back(call); });
      for (func::CallOp call : calls) {
        auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
        if (!inlinable.contains(callee) ||
            failed(inlineCall(interface, config.getCloneCallback(), call,
                              callee, &callee.getBody())))
          continue;
        call.erase();
        inlined.insert(callee);
        ++count;
      }
      if (!scc.hasCycle() && function.getBody().hasOneBlock() &&
          ((includePublic && function.isPublic()) ||
           (function.isPrivate() && holdsDeviceWork(function))))
        inlinable.insert(function);
    }
  }
  for (func::FuncOp function : llvm::reverse(inlined))
    if (function.isPrivate() &&
        SymbolTable::symbolKnownUseEmpty(function, module))
      symbols.erase(function);
  return count;
}

namespace {
struct InlinePass : Step<autotune::impl::InlineBase<InlinePass>> {
  InlinePass() : Step({Flag::inlinePublic}) {}

  LogicalResult run(ModuleOp module) override {
    AUTOTUNE_COUNT(callsInlined,
                   inlineDeviceWork(module, declared.get().inlinePublic));
    return success();
  }
};
} // namespace

//===- BundleCalls.cpp - One launch for many small kernels ----------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Fusion/Passes.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace autotune {
#define GEN_PASS_DEF_BUNDLECALLS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// A larger kernel takes longer than its launch, and is worth tuning by itself.
/// A copy of a filter has few choices.
constexpr int64_t kMaxBundledElements = 1 << 14, kMaxBundledCopy = 1 << 22;

static bool isView(Operation *op) {
  return op && (isReshape(op) ||
                (isa<tensor::ExtractSliceOp>(op) && op->getNumOperands() == 1));
}

static Value skipViews(Value value) {
  while (isView(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

static bool canBeBundled(CallOp call, KernelOp kernel) {
  // A transposition of longer lines needs tiles in shared memory.
  constexpr int64_t kLongLine = 16;
  bool isFilter = call->hasAttr(kRelayoutAttrName) &&
                  llvm::all_of(call.getInputs(), [](Value input) {
                    auto type = dyn_cast<TensorType>(input.getType());
                    return !type || type.getRank() == 0 ||
                           type.getShape().back() < kLongLine;
                  });
  int64_t limit = isFilter ? kMaxBundledCopy : kMaxBundledElements;
  return call->getNumResults() == 1 && !call->hasAttr(kOnceAttrName) &&
         !kernel.isDynamic() && !getTiedArgument(kernel, 0) &&
         !kernel.getCandidates() &&
         llvm::none_of(getOps(kernel),
                       [](Operation *op) {
                         return isAnchor(op) || isSortOrScatter(op);
                       }) &&
         cast<TensorType>(call.getType(0)).getNumElements() <= limit &&
         llvm::equal(call.getInputs().getTypes(), kernel.getArgumentTypes()) &&
         call.getResultTypes() == kernel.getResultTypes() &&
         llvm::all_of(call.getInputs(), [](Value input) {
           return isa<BlockArgument>(skipViews(input)) ||
                  matchPattern(skipViews(input), m_Constant());
         });
}

/// Whether the call only gives the new value of an argument, such as a counter.
/// If it comes after all that read the old value, it can work in place.
static bool isFinalUpdate(CallOp call, func::FuncOp function) {
  return llvm::all_of(call->getUses(), [&](OpOperand &use) {
    return isa<func::ReturnOp>(use.getOwner()) &&
           function.getResultAttr(use.getOperandNumber(), kUpdatesAttrName);
  });
}

/// Copies the kernels' ops before the first call, and outlines them together.
static LogicalResult bundle(ArrayRef<CallOp> calls, KernelTable &kernels) {
  CallOp first = calls.front();
  ImplicitLocOpBuilder builder(first.getLoc(), first);
  SetVector<Operation *> members;
  SmallVector<Value> results;
  for (CallOp call : calls) {
    auto kernel = SymbolTable::lookupNearestSymbolFrom<KernelOp>(
        call, call.getKernelAttr());
    IRMapping mapping;
    for (auto [argument, input] :
         llvm::zip_equal(kernel.getArguments(), call.getInputs())) {
      SmallVector<Operation *> sources;
      for (Operation *op = input.getDefiningOp();
           op && first->isBeforeInBlock(op);
           op = isView(op) ? op->getOperand(0).getDefiningOp() : nullptr)
        sources.push_back(op);
      for (Operation *op : llvm::reverse(sources))
        op->moveBefore(first);
      mapping.map(argument, input);
    }
    for (Operation *op : getOps(kernel))
      members.insert(builder.clone(*op, mapping));
    results.push_back(mapping.lookup(kernel.getReturnedValues().front()));
  }
  FailureOr<KernelTable::Outlined> outlined = kernels.outline(members, results);
  if (failed(outlined))
    return failure();
  SmallVector<Value> outputs = llvm::map_to_vector(
      results, [&](Value result) { return createEmptyLike(builder, result); });
  auto joined =
      CallOp::create(builder, ValueRange(outputs).getTypes(),
                     outlined->kernel.getName(), outlined->inputs, outputs);
  for (Operation *op : llvm::reverse(members))
    op->erase();
  for (auto [call, result] : llvm::zip_equal(calls, joined.getResults()))
    IRRewriter(joined).replaceOp(call, result);
  return success();
}

/// Adds the calls to new bundles, each with no more operands than a kernel
/// takes.
static void divide(ArrayRef<CallOp> calls,
                   SmallVector<SmallVector<CallOp>> &bundles) {
  size_t operands = 0;
  bundles.emplace_back();
  for (CallOp call : calls) {
    operands += call->getNumOperands();
    if (operands > 2 * kMaxGroupInputs) {
      bundles.emplace_back();
      operands = call->getNumOperands();
    }
    bundles.back().push_back(call);
  }
}

namespace {
struct BundleCallsPass
    : Step<autotune::impl::BundleCallsBase<BundleCallsPass>> {
  LogicalResult run(ModuleOp module) override {
    SymbolTable symbols(module);
    SmallVector<SmallVector<CallOp>> bundles;
    for (auto function : module.getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      SmallVector<CallOp> early, late;
      for (auto call : function.front().getOps<CallOp>())
        if (canBeBundled(call, symbols.lookup<KernelOp>(call.getKernel())))
          (isFinalUpdate(call, function) ? late : early).push_back(call);
      for (CallOp call : late)
        call->moveBefore(function.front().getTerminator());
      divide(early, bundles);
      divide(late, bundles);
    }
    llvm::erase_if(bundles,
                   [](ArrayRef<CallOp> calls) { return calls.size() < 3; });

    SetVector<Operation *> replaced;
    int64_t count = 0;
    if (!bundles.empty()) {
      KernelTable kernels(module);
      for (ArrayRef<CallOp> calls : bundles) {
        for (CallOp call : calls)
          replaced.insert(symbols.lookup(call.getKernel()));
        count += std::ssize(calls);
        if (failed(bundle(calls, kernels)))
          return failure();
      }
    }
    module.walk([&](CallOp call) {
      call->removeAttr(kRelayoutAttrName);
      replaced.remove(symbols.lookup(call.getKernel()));
    });
    for (Operation *kernel : replaced)
      kernel->erase();
    AUTOTUNE_COUNT(calls, count);
    return success();
  }
};
} // namespace

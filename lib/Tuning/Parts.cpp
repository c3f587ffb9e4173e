//===- Parts.cpp - Kernels that are faster in parts -----------------------===//

#include "lib/Tuning/Parts.h"

#include "autotune/Tuning/Candidates.h"
#include "lib/Tuning/Unfused.h"

using namespace mlir;
using namespace autotune;

static SmallVector<CallOp> findCalls(KernelOp kernel) {
  SmallVector<CallOp> calls;
  kernel->getParentOp()->walk([&](CallOp call) {
    if (call.getKernel() == kernel.getName())
      calls.push_back(call);
  });
  return calls;
}

static SmallVector<KernelOp> findCallees(func::FuncOp function,
                                         ModuleOp module) {
  return llvm::map_to_vector(function.getOps<CallOp>(), [&](CallOp call) {
    return module.lookupSymbol<KernelOp>(call.getKernel());
  });
}

/// A call on memrefs may overlap its operands, and what is known of an
/// argument's values would not reach the parts.
static bool canReplace(KernelOp whole) {
  return !whole.isDynamic() && !whole.getArgAttrsAttr() &&
         llvm::all_of(findCalls(whole), [&](CallOp call) {
           return !call->hasAttr(kOnceAttrName) &&
                  llvm::equal(call.getInputs().getTypes(),
                              whole.getArgumentTypes()) &&
                  llvm::equal(call.getResultTypes(), whole.getResultTypes());
         });
}

void Parts::add(KernelOp whole, TargetAttr target,
                function_ref<bool(KernelOp)> canTune) {
  if (!canReplace(whole))
    return;
  Operation *last = &module.getBody()->back();
  OwningOpRef<func::FuncOp> function = outlineParts(whole, module);
  SmallVector<KernelOp> fresh = llvm::map_to_vector(
      llvm::make_range(std::next(last->getIterator()), module.end()),
      [](Operation &op) { return cast<KernelOp>(op); });
  auto prepare = [&](KernelOp part) {
    part->setLoc(whole.getLoc());
    part.setCandidatesAttr(CandidateAttr::getArray(
        part.getContext(),
        enumerateCandidates(*KernelStructure::analyze(part), target)));
    return canTune(part);
  };
  SmallVector<KernelOp> parts =
      function ? findCallees(*function, module) : SmallVector<KernelOp>();
  if (!function || llvm::is_contained(parts, whole) ||
      !llvm::all_of(fresh, prepare)) {
    for (KernelOp part : fresh)
      part.erase();
    return;
  }
  for (KernelOp part : SetVector<KernelOp>(llvm::from_range, parts))
    if (llvm::is_contained(fresh, part))
      part->moveBefore(whole);
  added.append(fresh);
  splits.push_back({whole, *function});
  SymbolTable(module).insert(function.release());
}

static KernelReport *findReport(Report &report, KernelOp kernel) {
  auto found = llvm::find_if(report.kernels, [&](const KernelReport &each) {
    return each.name == kernel.getName() && each.parts.empty();
  });
  return found == report.kernels.end() ? nullptr : &*found;
}

void Parts::replace(const Split &split, Report &report) {
  auto [whole, function] = split;
  for (CallOp call : findCalls(whole)) {
    IRRewriter rewriter(call);
    IRMapping mapping;
    mapping.map(function.getArguments(), call.getInputs());
    for (Operation &op : function.front().without_terminator())
      rewriter.clone(op, mapping);
    rewriter.replaceOp(
        call,
        llvm::map_to_vector(function.front().getTerminator()->getOperands(),
                            [&](Value each) { return mapping.lookup(each); }));
  }
  KernelReport &replaced = *findReport(report, whole);
  int64_t uses = std::exchange(replaced.uses, 0);
  for (KernelOp part : findCallees(function, module)) {
    replaced.parts.push_back(part.getName().str());
    // A kernel that came with its winner has no report.
    if (KernelReport *own = findReport(report, part))
      own->uses += uses;
  }
  whole.erase();
}

void Parts::settle(Report &report) {
  for (KernelOp part : added)
    if (KernelReport *own = findReport(report, part))
      own->uses = 0;
  for (Split &split : splits) {
    if (llvm::all_of(findCallees(split.function, module), [](KernelOp part) {
          return part.getWinner().has_value();
        }))
      replace(split, report);
    split.function.erase();
  }
  for (KernelOp part : added) {
    if (!findCalls(part).empty())
      continue;
    if (KernelReport *own = findReport(report, part))
      report.kernels.erase(report.kernels.begin() +
                           (own - report.kernels.data()));
    part.erase();
  }
  splits.clear();
  added.clear();
}

//===- Parts.cpp - Kernels that are faster in parts -----------------------===//

#include "lib/Tuning/Parts.h"

#include "autotune/Tuning/Candidates.h"
#include "lib/Tuning/Unfused.h"

using namespace mlir;
using namespace autotune;

/// A call on memrefs may overlap its operands, and what is known of an
/// argument's values would not reach the parts.
static bool canReplace(KernelOp whole, ArrayRef<CallOp> calls) {
  return !whole.isDynamic() && !whole.getArgAttrsAttr() &&
         llvm::all_of(calls, [&](CallOp call) {
           return llvm::equal(call.getInputs().getTypes(),
                              whole.getArgumentTypes()) &&
                  llvm::equal(call.getResultTypes(), whole.getResultTypes());
         });
}

static void replaceCall(CallOp call, func::FuncOp function) {
  IRRewriter rewriter(call);
  IRMapping mapping;
  mapping.map(function.getArguments(), call.getInputs());
  for (Operation &op : function.front().without_terminator()) {
    Operation *copy = rewriter.clone(op, mapping);
    if (Attribute once = call->getAttr(kOnceAttrName);
        once && isa<CallOp>(copy))
      copy->setAttr(kOnceAttrName, once);
  }
  rewriter.replaceOp(
      call,
      llvm::map_to_vector(function.front().getTerminator()->getOperands(),
                          [&](Value each) { return mapping.lookup(each); }));
}

SmallVector<KernelOp>
autotune::replaceByParts(KernelOp whole, TargetAttr target,
                         function_ref<bool(KernelOp)> canTune) {
  auto module = whole->getParentOfType<ModuleOp>();
  SmallVector<CallOp> calls;
  module.walk([&](CallOp call) {
    if (call.getKernel() == whole.getName())
      calls.push_back(call);
  });
  if (!canReplace(whole, calls))
    return {};

  Operation *last = &module.getBody()->back();
  OwningOpRef<func::FuncOp> function = outlineParts(whole, module);
  SmallVector<KernelOp> added(llvm::map_range(
      llvm::make_range(std::next(last->getIterator()), module.end()),
      [](Operation &op) { return cast<KernelOp>(op); }));
  auto prepare = [&](KernelOp part) {
    part->setLoc(whole.getLoc());
    part.setCandidatesAttr(CandidateAttr::getArray(
        part.getContext(),
        enumerateCandidates(*KernelStructure::analyze(part), target)));
    return canTune(part);
  };
  SmallVector<KernelOp> parts;
  if (function)
    for (auto call : function->getOps<CallOp>())
      parts.push_back(module.lookupSymbol<KernelOp>(call.getKernel()));
  if (!function || llvm::is_contained(parts, whole) ||
      !llvm::all_of(added, prepare)) {
    llvm::for_each(added, [](KernelOp part) { part.erase(); });
    return {};
  }
  for (CallOp call : calls)
    replaceCall(call, *function);
  for (KernelOp part : SetVector<KernelOp>(llvm::from_range, parts))
    if (llvm::is_contained(added, part))
      part->moveBefore(whole);
  whole.erase();
  return parts;
}

void autotune::noteParts(Report &report, StringRef whole,
                         ArrayRef<KernelOp> parts) {
  auto find = [&](StringRef name) {
    return llvm::find_if(report.kernels, [&](const KernelReport &each) {
      return each.name == name && each.parts.empty();
    });
  };
  KernelReport &replaced = *find(whole);
  for (KernelOp part : parts) {
    replaced.parts.push_back(part.getName().str());
    if (auto known = find(part.getName()); known != report.kernels.end()) {
      known->uses += replaced.uses;
      known->initUses += replaced.initUses;
    }
  }
  replaced.uses = replaced.initUses = 0;
}

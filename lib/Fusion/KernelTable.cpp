//===- KernelTable.cpp - Building kernels, once for each structure --------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/Fusion/BodyBuilder.h"
#include "lib/Fusion/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace autotune {
#define GEN_PASS_DEF_ORDERKERNELS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

Location autotune::getGroupLocation(ArrayRef<Operation *> members) {
  const auto *anchor = llvm::find_if(members, isAnchor);
  return (anchor == members.end() ? members.back() : *anchor)->getLoc();
}

KernelTable::KernelTable(ModuleOp module) : module(module) {
  for (auto kernel : module.getOps<KernelOp>())
    byHash[hashKernel(kernel)] = kernel;
}

/// The ops on scalars say how they take an integer, so its type need not.
static void dropSigns(KernelOp kernel) {
  auto drop = [](ValueRange values) {
    for (Value value : values)
      value.setType(makeSignless(value.getType()));
  };
  kernel.walk([&](Block *block) { drop(block->getArguments()); });
  kernel.walk([&](Operation *op) {
    drop(op->getResults());
    if (isSignCast(op))
      IRRewriter(op).replaceOp(op, op->getOperands());
  });
  kernel.setType(FunctionType::get(kernel.getContext(),
                                   kernel.front().getArgumentTypes(),
                                   kernel.getReturnedValues().getTypes()));
}

FailureOr<KernelTable::Outlined>
KernelTable::outline(const SetVector<Operation *> &members, ValueRange results,
                     ArrayRef<Value> updated) {
  OpBuilder builder(module.getContext());
  Location location = results.front().getLoc();
  OwningOpRef<KernelOp> kernel =
      KernelOp::create(builder, location, "", builder.getFunctionType({}, {}));
  SmallVector<Value> inputs = BodyBuilder(*kernel, members).build(results);
  dropSigns(*kernel);
  if (llvm::any_of(updated, [](Value each) { return each != nullptr; })) {
    auto ties = llvm::map_to_vector(updated, [&](Value each) -> int64_t {
      return each ? llvm::find(inputs, each) - inputs.begin() : -1;
    });
    (*kernel)->setAttr(kTiesAttrName, builder.getDenseI64ArrayAttr(ties));
    ScopedDiagnosticHandler silence(module.getContext(), [](Diagnostic &) {});
    if (failed(KernelStructure::analyze(*kernel)))
      (*kernel)->removeAttr(kTiesAttrName);
  }
  FailureOr<KernelOp> added = add(std::move(kernel));
  if (failed(added))
    return failure();
  return Outlined{*added, inputs};
}

/// A value that an integer takes: in the first iteration of the loops around.
static std::optional<int64_t> findSample(Value value) {
  return foldInteger(value, [](Value leaf) -> std::optional<int64_t> {
    if (auto loop = scf::getForInductionVarOwner(leaf))
      return findSample(loop.getLowerBound());
    if (auto loop = affine::getForInductionVarOwner(leaf);
        loop && loop.hasConstantLowerBound())
      return loop.getConstantLowerBound();
    return std::nullopt;
  });
}

LogicalResult KernelTable::outlineInPlace(Operation *program,
                                          ArrayRef<Operation *> prologue) {
  ImplicitLocOpBuilder builder(program->getLoc(), program->getContext());
  OwningOpRef<KernelOp> kernel =
      KernelOp::create(builder, "", builder.getFunctionType({}, {}));
  SmallVector<Operation *> effects =
      llvm::filter_to_vector(prologue, llvm::IsaPred<RequireOp>);
  effects.push_back(program);
  SetVector<Operation *> members(llvm::from_range, prologue);
  SmallVector<Value> inputs = BodyBuilder(*kernel, members).build({}, effects);
  widenAccumulators(*kernel, /*widensF32=*/false);
  for (auto [position, input] : llvm::enumerate(inputs))
    if (std::optional<int64_t> sample = findSample(input))
      kernel->setArgAttr(position, kSampleAttrName,
                         builder.getI64IntegerAttr(*sample));

  FailureOr<KernelOp> added = add(std::move(kernel));
  if (failed(added))
    return failure();
  builder.setInsertionPoint(program);
  CallOp::create(builder, TypeRange(), added->getName(), inputs,
                 llvm::filter_to_vector(inputs, [&](Value input) {
                   return isWrittenIn(input, program);
                 }));
  program->erase();
  return success();
}

FailureOr<KernelOp> KernelTable::add(OwningOpRef<KernelOp> kernel) {
  ++calls;
  KernelOp &known = byHash[hashKernel(*kernel)];
  if (known)
    return known;
  FailureOr<KernelStructure> structure = KernelStructure::analyze(*kernel);
  if (failed(structure))
    return failure();
  kernel->setName(KernelSketch::get(*structure).getName());
  (*kernel)->setAttr(kKindAttrName, StringAttr::get(module.getContext(),
                                                    getName(structure->kind)));
  known = kernel.release();

  unsigned counter = 0;
  auto isTaken = [&](StringRef name) {
    return module.lookupSymbol(name) != nullptr;
  };
  if (isTaken(known.getName()))
    known.setName(
        SymbolTable::generateSymbolName<64>(known.getName(), isTaken, counter));
  module.push_back(known);
  known->setLoc(UnknownLoc::get(module.getContext()));
  return known;
}

namespace {
struct OrderKernelsPass
    : Step<autotune::impl::OrderKernelsBase<OrderKernelsPass>> {
  LogicalResult run(ModuleOp module) override {
    SymbolTable symbols(module);
    SmallVector<CallOp> calls;
    module.walk([&](CallOp call) { calls.push_back(call); });
    SetVector<Operation *> ordered;
    for (CallOp call : calls)
      if (Operation *kernel = symbols.lookup(call.getKernel());
          isa<UnknownLoc>(kernel->getLoc()) && ordered.insert(kernel))
        kernel->setLoc(call.getLoc());
    for (Operation *kernel : llvm::reverse(ordered))
      kernel->moveBefore(module.getBody(), module.getBody()->begin());
    AUTOTUNE_COUNT(kernels, std::ssize(ordered));
    return success();
  }
};
} // namespace

//===- KernelTable.cpp - Building kernels, once for each structure --------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/CodeGen/Reference/Reference.h"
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

namespace {
/// Copies a group in an order that depends only on its structure, and not on
/// where its ops stood or which of them shared constants.
class BodyBuilder {
public:
  BodyBuilder(Block &body, const SetVector<Operation *> &members,
              Location location)
      : body(body), members(members),
        builder(ImplicitLocOpBuilder::atBlockEnd(location, &body)) {}

  SmallVector<Value> build(ValueRange results,
                           ArrayRef<Operation *> effects = {}) {
    llvm::for_each(effects, [&](Operation *op) { copy(op); });
    ReturnOp::create(builder, llvm::map_to_vector(results, [&](Value result) {
                       return copy(result);
                     }));
    return inputs;
  }

private:
  Value copy(Value value) {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<tensor::EmptyOp>(op))
      return builder.clone(*op)->getResult(0);
    if (TypedAttr constant; !isa<TensorType, BaseMemRefType>(value.getType()) &&
                            matchPattern(value, m_Constant(&constant)))
      return arith::ConstantOp::create(builder, constant);
    if (mapping.contains(value))
      return mapping.lookup(value);
    if (!members.contains(op)) {
      inputs.push_back(value);
      mapping.map(value, body.addArgument(value.getType(), value.getLoc()));
      return mapping.lookup(value);
    }

    copy(op);
    return mapping.lookup(value);
  }

  void copy(Operation *op) {
    SetVector<Value> captured;
    getUsedValuesDefinedAbove(op->getRegions(), captured);
    IRMapping local;
    for (Value used : captured)
      local.map(used, copy(used));
    SmallVector<Value> operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return copy(operand); });
    Operation *clone = builder.clone(*op, local);
    clone->setOperands(operands);
    // Front ends label their ops, which would keep equal kernels apart.
    if (isa<linalg::LinalgDialect, tensor::TensorDialect>(op->getDialect()))
      clone->walk([](Operation *each) {
        each->setDiscardableAttrs(DictionaryAttr::get(each->getContext()));
      });
    mapping.map(op->getResults(), clone->getResults());
  }

  Block &body;
  const SetVector<Operation *> &members;
  ImplicitLocOpBuilder builder;
  IRMapping mapping;
  SmallVector<Value> inputs;
};
} // namespace

Location autotune::getGroupLocation(ArrayRef<Operation *> members) {
  const auto *anchor = llvm::find_if(members, isAnchor);
  return (anchor == members.end() ? members.back() : *anchor)->getLoc();
}

KernelTable::KernelTable(ModuleOp module) : module(module) {
  for (auto kernel : module.getOps<KernelOp>())
    byHash[hashKernel(kernel)] = kernel;
}

FailureOr<KernelTable::Outlined>
KernelTable::outline(const SetVector<Operation *> &members,
                     ValueRange results) {
  OpBuilder builder(module.getContext());
  Location location = results.front().getLoc();
  OwningOpRef<KernelOp> kernel =
      KernelOp::create(builder, location, "", builder.getFunctionType({}, {}));
  Block &body = kernel->getBody().emplaceBlock();
  SmallVector<Value> inputs =
      BodyBuilder(body, members, location).build(results);
  kernel->setType(builder.getFunctionType(body.getArgumentTypes(), results));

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
  Block &body = kernel->getBody().emplaceBlock();
  SmallVector<Operation *> effects =
      llvm::filter_to_vector(prologue, llvm::IsaPred<RequireOp>);
  effects.push_back(program);
  SetVector<Operation *> members(llvm::from_range, prologue);
  SmallVector<Value> inputs =
      BodyBuilder(body, members, builder.getLoc()).build({}, effects);
  kernel->setType(builder.getFunctionType(body.getArgumentTypes(), {}));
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

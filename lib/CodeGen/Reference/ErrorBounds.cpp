//===- ErrorBounds.cpp - A bound for each element of a result -------------===//

#include "lib/CodeGen/Reference/ErrorBounds.h"

#include "lib/CodeGen/Reference/ErrorRules.h"
#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

Type autotune::getShadowType(Type type) {
  Builder builder(type.getContext());
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return memref.cloneWith(std::nullopt, builder.getF32Type());
  return builder.getF64Type();
}

Value autotune::allocateShadow(ImplicitLocOpBuilder &builder, Value memref) {
  auto type = cast<MemRefType>(getShadowType(memref.getType()));
  Location location = builder.getLoc();
  if (type.getLayout().isIdentity())
    return memref::AllocOp::create(
        builder, memref::getMixedSizes(builder, location, memref),
        type.getElementType(), type.getMemorySpace());
  auto layout = memref::ExtractStridedMetadataOp::create(builder, memref);
  SmallVector<OpFoldResult> sizes = layout.getConstifiedMixedSizes(),
                            strides = layout.getConstifiedMixedStrides();
  Value span = layout.getOffset();
  for (auto [size, stride] :
       llvm::zip_equal(layout.getSizes(), layout.getStrides()))
    span = arith::AddIOp::create(builder, span,
                                 arith::MulIOp::create(builder, size, stride));
  span = arith::AddIOp::create(builder, span,
                               arith::ConstantIndexOp::create(builder, 1));
  Value storage =
      memref::AllocOp::create(builder, ArrayRef<OpFoldResult>(span),
                              type.getElementType(), type.getMemorySpace());
  return memref::ReinterpretCastOp::create(builder, type, storage,
                                           layout.getConstifiedMixedOffset(),
                                           sizes, strides);
}

namespace {
class Shadower {
public:
  Shadower(func::FuncOp function, const Uncertainty &uncertainty,
           DenseMap<Value, Value> &shadows)
      : builder(function.getLoc(), function.getContext()), rules(builder),
        uncertainty(uncertainty), shadows(shadows) {}

  void visit(Region &region);

  /// Each op that has got more results, and its replacement.
  SmallVector<std::pair<Operation *, Operation *>> replaced;

private:
  SmallVector<Value> lookUp(ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return shadows.lookup(value); });
  }
  SmallVector<Value> pass(ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) {
      return rules.orZero(shadows.lookup(value));
    });
  }
  void visit(Operation *op);
  void visitAccess(Operation *op, Value memref, ValueRange indices);
  void cloneOnShadows(Operation *op);
  void carryThrough(Operation *op);

  ImplicitLocOpBuilder builder;
  ErrorRules rules;
  const Uncertainty &uncertainty;
  DenseMap<Value, Value> &shadows;
};
} // namespace

/// For an op that makes, views or frees a memref.
void Shadower::cloneOnShadows(Operation *op) {
  SmallVector<Value> operands = op->getOperands();
  for (Value &operand : operands)
    if (isa<BaseMemRefType>(operand.getType()) && uncertainty.contains(operand))
      operand = shadows.at(operand);
  Operation *copy =
      clone(builder, op,
            llvm::map_to_vector(op->getResultTypes(), getShadowType), operands);
  for (auto [result, shadow] :
       llvm::zip_equal(op->getResults(), copy->getResults()))
    shadows[result] = shadow;
}

void Shadower::visitAccess(Operation *op, Value memref, ValueRange indices) {
  Value shadow = shadows.lookup(memref);
  if (auto load = dyn_cast<memref::LoadOp>(op)) {
    Value stored =
        shadow
            ? rules.fromBound(memref::LoadOp::create(builder, shadow, indices))
            : Value();
    if (Value error = rules.spoil(stored, lookUp(indices)))
      shadows[load] = error;
    return;
  }
  if (!shadow)
    return;
  Value term = op->getOperand(0), error = shadows.lookup(term);
  if (isa<memref::StoreOp>(op)) {
    memref::StoreOp::create(builder, rules.toBound(error), shadow, indices);
    return;
  }
  Value old = op->getResult(0);
  Value growth = rules.boundUpdate(old, term, error,
                                   Slack::get(op).value_or(Slack()).result);
  memref::AtomicRMWOp::create(builder, arith::AtomicRMWKind::addf, growth,
                              shadow, indices);
  // What an update finds there depends on its turn.
  shadows[old] = rules.getUnknown();
}

/// Gives a loop or a branch a shadow after the values that it passes on.
void Shadower::carryThrough(Operation *op) {
  builder.setInsertionPoint(op);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes(), op->getAttrs());
  state.addOperands(pass(getCarriedOperands(op)));
  state.addTypes(llvm::map_to_vector(op->getResultTypes(), getShadowType));
  for (Region &region : op->getRegions()) {
    for (Value argument : llvm::to_vector(getCarriedArguments(region)))
      shadows[argument] =
          region.addArgument(getShadowType(argument.getType()), op->getLoc());
    visit(region);
    for (Block &block : region) {
      Operation *terminator = block.getTerminator();
      builder.setInsertionPoint(terminator);
      terminator->insertOperands(terminator->getNumOperands(),
                                 pass(getCarriedOperands(terminator)));
    }
    state.addRegion()->takeBody(region);
  }

  // The old op stays, without its regions, until nothing asks for its results.
  builder.setInsertionPoint(op);
  Operation *wider = builder.create(state);
  bool isBranch = isa<scf::IfOp, scf::IndexSwitchOp>(op);
  for (auto [result, shadow] :
       llvm::zip_equal(op->getResults(),
                       wider->getResults().drop_front(op->getNumResults())))
    shadows[result] = isBranch && !isa<BaseMemRefType>(shadow.getType())
                          ? rules.spoil(shadow, lookUp(op->getOperands()))
                          : shadow;
  replaced.emplace_back(op, wider);
}

void Shadower::visit(Operation *op) {
  auto isUncertain = [&](Value value) { return uncertainty.contains(value); };
  bool givesUncertain = llvm::any_of(op->getResults(), isUncertain);
  if (carriesValues(op) &&
      (givesUncertain || llvm::any_of(op->getRegions(), [&](Region &region) {
         return llvm::any_of(getCarriedArguments(region), isUncertain);
       })))
    return carryThrough(op);
  for (Region &region : op->getRegions())
    visit(region);
  if (!givesUncertain && llvm::none_of(op->getOperands(), isUncertain))
    return;

  builder.setInsertionPointAfter(op);
  TypeSwitch<Operation *>(op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp>(
          [&](auto access) {
            visitAccess(op, access.getMemref(), access.getIndices());
          })
      .Case<memref::AllocOp, memref::AllocaOp, memref::DeallocOp>(
          [&](auto) { cloneOnShadows(op); })
      .Case([&](memref::GetGlobalOp global) {
        shadows[global] = allocateShadow(builder, global);
      })
      .Default([&](Operation *) {
        if (isAlias(op) && givesUncertain)
          cloneOnShadows(op);
        else if (givesUncertain)
          if (Value error = rules.propagate(op, lookUp(op->getOperands())))
            shadows[op->getResult(0)] = error;
      });
}

void Shadower::visit(Region &region) {
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(region.getOps())))
    visit(op);
}

void autotune::carryErrorBounds(func::FuncOp function,
                                const Uncertainty &uncertainty,
                                DenseMap<Value, Value> &shadows) {
  Shadower shadower(function, uncertainty, shadows);
  shadower.visit(function.getBody());
  for (auto [old, wider] : shadower.replaced) {
    for (auto [result, replacement] :
         llvm::zip(old->getResults(), wider->getResults())) {
      Value shadow = shadows.at(result);
      shadows.erase(result);
      shadows[replacement] = shadow;
      result.replaceAllUsesWith(replacement);
    }
    old->erase();
  }
}

//===- Uncertainty.cpp - Which values can be inexact ----------------------===//

#include "lib/CodeGen/Reference/Uncertainty.h"

#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace autotune;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

bool autotune::carriesValues(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp>(op);
}

ValueRange autotune::getCarriedOperands(Operation *op) {
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return loop.getInits();
  if (auto condition = dyn_cast<scf::ConditionOp>(op))
    return condition.getArgs();
  return isa<scf::YieldOp>(op) ? ValueRange(op->getOperands()) : ValueRange();
}

ValueRange autotune::getCarriedArguments(Region &region) {
  return region.getArguments().drop_front(
      isa<scf::ForOp>(region.getParentOp()));
}

bool autotune::isAlias(Operation *op) {
  return isa<memref::SubViewOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
             memref::CastOp, memref::ReinterpretCastOp, memref::ReshapeOp,
             memref::TransposeOp, memref::AssumeAlignmentOp, arith::SelectOp>(
             op) &&
         isMemRef(op->getResult(0));
}

bool autotune::isPrint(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  return isa<vector::PrintOp>(op) ||
         (call && call.getCallee().starts_with("print") &&
          call.getNumResults() == 0 &&
          SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
              op, call.getCalleeAttr())
              .isExternal());
}

Uncertainty::Uncertainty(func::FuncOp function) {
  function.walk([&](Operation *op) {
    if (Slack::get(op))
      values.insert_range(op->getResults());
    if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op);
        atomic && Slack::get(op))
      values.insert(atomic.getMemref());
    // Knobs can change any of a launch, and a function's ops are not in view.
    auto call = dyn_cast<func::CallOp>(op);
    isUnderstood &=
        !isa<gpu::LaunchOp>(op) && op->getNumSuccessors() == 0 &&
        (!call || SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
                      op, call.getCalleeAttr())
                      .isExternal());
  });
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < values.size(); ++next)
    follow(values[next]);
}

void Uncertainty::addCarried(Operation *op) {
  auto addMemRefs = [&](ValueRange passed) {
    values.insert_range(llvm::make_filter_range(passed, isMemRef));
  };
  values.insert_range(op->getResults());
  addMemRefs(getCarriedOperands(op));
  for (Region &region : op->getRegions()) {
    values.insert_range(getCarriedArguments(region));
    for (Block &block : region)
      addMemRefs(getCarriedOperands(block.getTerminator()));
  }
}

void Uncertainty::follow(Value value) {
  for (OpOperand &use : value.getUses())
    follow(use);
  Operation *source = value.getDefiningOp();
  isUnderstood &= getElementTypeOrSelf(value).isIntOrIndexOrFloat() &&
                  !isa<VectorType, TensorType>(value.getType());
  if (!isMemRef(value)) {
    isUnderstood &=
        !source || carriesValues(source) || source->getNumResults() == 1;
    return;
  }
  Operation *owner = source ? source : value.getParentBlock()->getParentOp();
  if (carriesValues(owner))
    addCarried(owner);
  else if (isAlias(owner))
    values.insert_range(
        llvm::make_filter_range(owner->getOperands(), [&](Value each) {
          return isMemRef(each) &&
                 getElementTypeOrSelf(each) == getElementTypeOrSelf(value);
        }));
  else
    isUnderstood &= isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp,
                        func::FuncOp>(owner) &&
                    isa<MemRefType>(value.getType());
}

void Uncertainty::follow(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<scf::YieldOp, scf::ConditionOp>(user) &&
      carriesValues(user->getParentOp()))
    return addCarried(user->getParentOp());
  if (carriesValues(user))
    return addCarried(user);
  if (isa<memref::StoreOp, memref::AtomicRMWOp>(user)) {
    if (use.getOperandNumber() == 0)
      values.insert(user->getOperand(1));
    if (contains(user->getOperand(1)))
      values.insert_range(user->getResults());
    return;
  }
  // These read no element, or hand it out of the program.
  if (isa<memref::DimOp, memref::RankOp, memref::DeallocOp, func::ReturnOp>(
          user) ||
      isPrint(user))
    return;

  values.insert_range(user->getResults());
  if (isa<memref::LoadOp>(user) || isAlias(user) ||
      (isMemoryEffectFree(user) && user->getNumResults() > 0 &&
       !isMemRef(use.get())))
    return;
  isUnderstood = false;
  values.insert_range(llvm::make_filter_range(user->getOperands(), isMemRef));
}

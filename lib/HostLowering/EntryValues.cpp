//===- EntryValues.cpp - Sizes that a function knows at its start ---------===//

#include "lib/HostLowering/EntryValues.h"

#include "autotune/Analysis/Sizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

EntryValues::EntryValues(func::FuncOp function)
    : entry(&function.front()),
      builder(ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), entry)),
      end(arith::ConstantIndexOp::create(builder, 0)) {
  builder.setInsertionPoint(end);
}

EntryValues::~EntryValues() { end->erase(); }

/// Folds a new op, or replaces it with an equal one from before.
Value EntryValues::simplify(Operation *op) {
  SmallVector<OpFoldResult> folded;
  if (!op->hasTrait<OpTrait::ConstantLike>() && succeeded(op->fold(folded)) &&
      !folded.empty()) {
    if (auto value = dyn_cast<Value>(folded.front())) {
      op->erase();
      return value;
    }
    if (auto number = dyn_cast<IntegerAttr>(cast<Attribute>(folded.front()))) {
      op->erase();
      return make<arith::ConstantOp>(number);
    }
  }
  using Equivalence = OperationEquivalence;
  auto &similar = made[Equivalence::computeHash(
      op, Equivalence::directHashValue, Equivalence::ignoreHashValue,
      Equivalence::IgnoreLocations)];
  for (Operation *other : similar)
    if (Equivalence::isEquivalentTo(op, other, Equivalence::IgnoreLocations)) {
      op->erase();
      return other->getResult(0);
    }
  return similar.emplace_back(op)->getResult(0);
}

Value EntryValues::getI64(int64_t value) {
  return make<arith::ConstantIntOp>(value, 64U);
}

Value EntryValues::toI64(Value index) {
  return make<arith::IndexCastOp>(builder.getI64Type(), index);
}

Value EntryValues::choose(Value condition, Value ifTrue, Value ifFalse) {
  if (ifTrue == ifFalse)
    return ifTrue;
  condition = get(condition);
  return condition && ifTrue && ifFalse
             ? make<arith::SelectOp>(condition, ifTrue, ifFalse)
             : Value();
}

Value EntryValues::get(Value scalar) {
  if (auto known = answers.find({scalar, -1}); known != answers.end())
    return known->second;
  Value answer = compute(scalar);
  return answers[{scalar, -1}] = answer;
}

Value EntryValues::getIndex(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return get(value);
  return make<arith::ConstantIndexOp>(*getConstantIntValue(index));
}

Value EntryValues::compute(Value scalar) {
  if (!scalar.getType().isIntOrIndexOrFloat())
    return {};
  Operation *op = scalar.getDefiningOp();
  if (!op)
    return scalar.getParentBlock() == entry ? scalar : Value();
  unsigned number = cast<OpResult>(scalar).getResultNumber();
  if (auto read = dyn_cast<memref::DimOp>(op)) {
    std::optional<int64_t> dim = read.getConstantIndex();
    return dim ? getDim(read.getSource(), *dim) : Value();
  }
  if (auto metadata = dyn_cast<memref::ExtractStridedMetadataOp>(op)) {
    for (auto [dim, size] : llvm::enumerate(metadata.getSizes()))
      if (size == scalar)
        return getDim(metadata.getSource(), static_cast<int64_t>(dim));
    return {};
  }
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    Value ifTrue = get(branch.thenYield().getOperand(number));
    return choose(branch.getCondition(), ifTrue,
                  get(branch.elseYield().getOperand(number)));
  }
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !isMemoryEffectFree(op) ||
      !llvm::is_contained({"affine", "arith", "index", "math"},
                          op->getName().getDialectNamespace()))
    return {};

  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    if (!operands.emplace_back(get(operand)))
      return {};
  if (isa<arith::IndexCastUIOp>(op) && operands[0].getType().isIndex() &&
      scalar.getType().isInteger(64))
    return toI64(operands[0]);
  // A division now runs before whatever guarded it.
  if (!isSpeculatable(op) && operands.size() == 2 &&
      operands[1].getType().isIntOrIndex()) {
    auto constant = [&](int64_t value) {
      return make<arith::ConstantOp>(
          builder.getIntegerAttr(operands[1].getType(), value));
    };
    Value isZero =
        make<arith::CmpIOp>(arith::CmpIPredicate::eq, operands[1], constant(0));
    operands[1] = make<arith::SelectOp>(isZero, constant(1), operands[1]);
  }
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  // For the same reason it may overflow.
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(copy))
    copy->setAttr(flagged.getIntegerOverflowAttrName(),
                  builder.getAttr<arith::IntegerOverflowFlagsAttr>(
                      arith::IntegerOverflowFlags::none));
  return simplify(copy);
}

Value EntryValues::getDim(Value memref, int64_t dim) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || dim < 0 || dim >= type.getRank())
    return {};
  if (!type.isDynamicDim(dim))
    return make<arith::ConstantIndexOp>(type.getDimSize(dim));
  if (auto known = answers.find({memref, dim}); known != answers.end())
    return known->second;
  Value answer = computeDim(memref, dim);
  return answers[{memref, dim}] = answer;
}

/// Whether each iteration calls a kernel that fails unless two sizes are equal.
bool EntryValues::isEqualInEachStep(Operation *loop, Value a, Value b) {
  for (Region &region : loop->getRegions())
    for (auto call : region.getOps<CallOp>()) {
      auto kernel = SymbolTable::lookupNearestSymbolFrom<KernelOp>(
          call, call.getKernelAttr());
      if (kernel.getSymbols().empty())
        continue;
      SmallVector<Size> ofA, ofB;
      for (auto [input, argument] :
           llvm::zip_equal(call.getInputs(), kernel.getArguments())) {
        if (!isa<TensorType>(argument.getType()))
          continue;
        for (auto [dim, size] : llvm::enumerate(getSizes(argument)))
          if (Value given = getDim(input, static_cast<int64_t>(dim));
              given == a || given == b)
            (given == a ? ofA : ofB).push_back(size);
      }
      if (llvm::any_of(ofA, [&](const Size &size) {
            return llvm::is_contained(ofB, size);
          }))
        return true;
    }
  return false;
}

/// A loop keeps a dimension if an iteration that starts with the first size
/// also ends with it.
Value EntryValues::getCarriedDim(Value carried, Value first, Value next,
                                 int64_t dim) {
  Value size = getDim(first, dim);
  if (!size || varying.contains({carried, dim}))
    return {};
  auto before = answers;
  answers[{carried, dim}] = size;
  if (Value after = getDim(next, dim);
      after == size ||
      (after && isEqualInEachStep(carried.getParentRegion()->getParentOp(),
                                  size, after)))
    return size;
  answers = std::move(before);
  varying.insert({carried, dim});
  return {};
}

Value EntryValues::computeDim(Value memref, int64_t dim) {
  if (auto argument = dyn_cast<BlockArgument>(memref)) {
    Block *block = argument.getOwner();
    unsigned number = argument.getArgNumber();
    if (block == entry)
      return make<memref::DimOp>(memref, make<arith::ConstantIndexOp>(dim));
    if (auto loop = dyn_cast<scf::ForOp>(block->getParentOp()))
      return getCarriedDim(memref, loop.getTiedLoopInit(argument)->get(),
                           loop.getTiedLoopYieldedValue(argument)->get(), dim);
    auto loop = dyn_cast<scf::WhileOp>(block->getParentOp());
    if (!loop)
      return {};
    if (block == loop.getAfterBody())
      return getDim(loop.getConditionOp().getArgs()[number], dim);
    return getCarriedDim(memref, loop.getInits()[number],
                         loop.getYieldOp().getOperand(number), dim);
  }

  unsigned number = cast<OpResult>(memref).getResultNumber();
  auto type = cast<MemRefType>(memref.getType());
  auto either = [&](Value condition, Value a, Value b) {
    Value ifTrue = getDim(a, dim);
    return choose(condition, ifTrue, getDim(b, dim));
  };
  return TypeSwitch<Operation *, Value>(memref.getDefiningOp())
      .Case<memref::AllocOp, memref::AllocaOp>([&](auto op) {
        return get(op.getDynamicSizes()[type.getDynamicDimIndex(dim)]);
      })
      .Case([&](memref::ViewOp op) {
        return get(op.getSizes()[type.getDynamicDimIndex(dim)]);
      })
      .Case<memref::CastOp, memref::AssumeAlignmentOp>(
          [&](auto op) { return getDim(op->getOperand(0), dim); })
      .Case([&](memref::ReinterpretCastOp op) {
        return getIndex(op.getMixedSizes()[dim]);
      })
      .Case([&](memref::SubViewOp op) {
        // A dimension that is dropped has the static size 1.
        return get(op.getSizes()[type.getDynamicDimIndex(dim)]);
      })
      .Case([&](memref::TransposeOp op) {
        return getDim(op.getIn(), op.getPermutation().getDimPosition(dim));
      })
      .Case([&](memref::ExpandShapeOp op) {
        return getIndex(getMixedValues(op.getStaticOutputShape(),
                                       op.getOutputShape(), builder)[dim]);
      })
      .Case([&](memref::CollapseShapeOp op) -> Value {
        Value product = make<arith::ConstantIndexOp>(1);
        ReassociationIndices group = op.getReassociationIndices()[dim];
        for (int64_t part : group) {
          Value size = getDim(op.getSrc(), part);
          if (!size)
            return {};
          product = make<arith::MulIOp>(product, size);
        }
        return product;
      })
      .Case([&](arith::SelectOp op) {
        return either(op.getCondition(), op.getTrueValue(), op.getFalseValue());
      })
      .Case([&](scf::IfOp op) {
        return either(op.getCondition(), op.thenYield().getOperand(number),
                      op.elseYield().getOperand(number));
      })
      .Case([&](scf::ForOp op) {
        return getDim(op.getRegionIterArg(number), dim);
      })
      .Case([&](scf::WhileOp op) {
        return getDim(op.getAfterArguments()[number], dim);
      })
      .Default([](Operation *) { return Value(); });
}

FailureOr<SmallVector<Value>> EntryValues::getDynamicSizes(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  SmallVector<Value> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim) && !sizes.emplace_back(getDim(memref, dim)))
      return failure();
  return sizes;
}

Value EntryValues::getBytes(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  FailureOr<SmallVector<Value>> sizes = getDynamicSizes(memref);
  if (failed(sizes) || !type.getLayout().isIdentity())
    return {};
  int64_t factor = getByteSize(type.getElementType());
  for (int64_t size : type.getShape())
    factor *= ShapedType::isDynamic(size) ? 1 : size;
  Value bytes = getI64(factor);
  for (Value size : *sizes)
    bytes = make<arith::MulIOp>(toI64(size), bytes);
  return bytes;
}

Value EntryValues::getCondition(Block *block) {
  Value always = make<arith::ConstantIntOp>(1, 1U);
  if (block == entry)
    return always;
  Operation *owner = block->getParentOp();
  Value runs;
  if (auto branch = dyn_cast<scf::IfOp>(owner)) {
    runs = get(branch.getCondition());
    if (runs && block != branch.thenBlock())
      runs = make<arith::XOrIOp>(runs, always);
  } else if (auto loop = dyn_cast<scf::ForOp>(owner)) {
    Value low = get(loop.getLowerBound()), high = get(loop.getUpperBound());
    if (low && high)
      runs =
          make<arith::CmpIOp>(loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                    : arith::CmpIPredicate::slt,
                              low, high);
  } else if (isa<scf::WhileOp, memref::AllocaScopeOp>(owner) &&
             block == &owner->getRegion(0).front()) {
    runs = always;
  }
  Value outer = runs ? getCondition(owner->getBlock()) : Value();
  return outer ? make<arith::AndIOp>(outer, runs) : Value();
}

void autotune::resolveDimensions(func::FuncOp function) {
  SmallVector<memref::DimOp> reads;
  function.walk([&](memref::DimOp read) { reads.push_back(read); });
  EntryValues entry(function);
  for (memref::DimOp read : reads)
    if (Value size = entry.get(read))
      read.replaceAllUsesWith(size);
}

//===- Evaluator.cpp - Computing single elements of a kernel's tensors ----===//

#include "lib/CodeGen/Core/Evaluator.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Analysis/Sizes.h"
#include "autotune/CodeGen/Backend/Compiler.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

Type autotune::getWorkingType(Type type) {
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() < 32
             ? Float32Type::get(type.getContext())
             : type;
}

Type autotune::getAccumulatorType(GenericOp op, unsigned output) {
  Type type = op.getRegionOutputArgs()[output].getType();
  return getAccumulatingOps(op).empty() ? type : getWorkingType(type);
}

static void allow(Operation *op, arith::FastMathFlags flags) {
  if (auto interface = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(interface.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), flags));
}

Value Evaluator::getScalar(Value value) {
  if (Value known = bound.lookup(value))
    return known;
  if (auto constant = value.getDefiningOp<arith::ConstantOp>())
    return emitter.clone(*constant)->getResult(0);
  return arith::IndexCastOp::create(emitter, value.getType(),
                                    addressing.materialize(*findSize(value)));
}

Value Evaluator::evaluate(Value tensor, ArrayRef<AffineExpr> indices) {
  if (bound.contains(tensor) || !isa<TensorType>(tensor.getType()))
    return getScalar(tensor);
  AffineExpr offset = domain.linearize(indices, getSizes(tensor));
  return elements.getOrEmit(emitter, {tensor, offset}, [&] {
    auto buffer = buffers.find(tensor);
    if (buffer == buffers.end())
      return compute(tensor.getDefiningOp(), indices);
    return emitter.convertFloat(addressing.load(buffer->second, offset),
                                getElementTypeOrSelf(tensor));
  });
}

Value Evaluator::evaluateOperand(OpOperand &operand,
                                 ArrayRef<AffineExpr> loops) {
  auto op = cast<GenericOp>(operand.getOwner());
  return evaluate(operand.get(),
                  domain.apply(op.getMatchingIndexingMap(&operand), loops));
}

/// Gives `read()`, or `fallback` if the tensor has no element to read.
Value Evaluator::unlessEmpty(Value tensor, Value fallback,
                             function_ref<Value()> read) {
  if (hasNoElements(tensor))
    return fallback;
  Int isFilled;
  for (const Size &size : getSizes(tensor))
    if (!size.isAtLeast(1))
      isFilled = both(isFilled, addressing.materialize(size) >= 1);
  if (!isFilled)
    return read();
  return emitter
      .choose(isFilled, 2, fallback.getType(),
              [&](int64_t side) { return Values{side ? read() : fallback}; })
      .front();
}

/// The element of `piece` that the result has at `indices`, or `background`
/// where that is outside the piece or `condition` fails. It loads either way,
/// from a clamped position, since a branch would keep loads from overlapping.
Value Evaluator::overlay(OpOperand &piece, ArrayRef<AffineExpr> indices,
                         Int condition, Value background) {
  return unlessEmpty(piece.get(), background, [&] {
    Indices position = getOperandIndices(domain, piece, indices);
    for (auto [index, size] :
         llvm::zip_equal(position, getSizes(piece.get()))) {
      condition = both(condition, addressing.isInRange(index, size));
      index = addressing.clamp(index, size);
    }
    return emitter.select(condition, evaluate(piece.get(), position),
                          background);
  });
}

Value Evaluator::compute(Operation *op, ArrayRef<AffineExpr> indices) {
  if (auto generic = dyn_cast<GenericOp>(op)) {
    Indices loops = getLoopsAt(domain, *generic.getDpsInitOperand(0), indices);
    return step(generic, loops, start(generic, loops)).front();
  }
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return overlay(pad.getSourceMutable(), indices, Int(),
                   getScalar(pad.getConstantPaddingValue()));
  if (auto insert = dyn_cast<tensor::InsertSliceOp>(op)) {
    Int isInside;
    for (auto [dim, index, offset, stride] :
         llvm::enumerate(indices, *findSizes(insert.getMixedOffsets()),
                         insert.getStaticStrides())) {
      AffineExpr distance = index - domain.getExpr(offset);
      if (insert.getDroppedDims()[dim])
        isInside = both(isInside, addressing.isInRange(distance, 1));
      else if (stride > 1)
        isInside =
            both(isInside,
                 addressing.isInRange(domain.simplify(distance % stride), 1));
    }
    return overlay(insert.getSourceMutable(), indices, isInside,
                   evaluate(insert.getDest(), indices));
  }
  if (OpOperand *piece = findConcatPiece(domain, op, indices))
    return evaluate(piece->get(), getOperandIndices(domain, *piece, indices));
  if (isa<tensor::ConcatOp, tensor::EmptyOp>(op)) {
    Value element = emitter.getZero(getElementTypeOrSelf(op->getResult(0)));
    for (OpOperand &piece : op->getOpOperands())
      if (isa<TensorType>(piece.get().getType()))
        element = overlay(piece, indices, Int(), element);
    return element;
  }
  OpOperand &source = op->getOpOperand(0);
  return evaluate(source.get(), getOperandIndices(domain, source, indices));
}

AffineExpr Evaluator::toIndex(Value index, const Size &size) {
  Int last = size.isStatic()
                 ? emitter.getInt(size.getMax() - 1, index.getType())
                 : addressing.materialize(size - 1).to(index.getType());
  return addressing.addVariable(emitter.wrap(index).min(last).max(0), size);
}

/// An index that is out of range reads some other element, and never faults.
Value Evaluator::gather(tensor::ExtractOp extract) {
  Value source = extract.getTensor();
  return unlessEmpty(source, emitter.getZero(extract.getType()), [&] {
    Indices indices;
    for (auto [index, size] :
         llvm::zip_equal(extract.getIndices(), getSizes(source)))
      indices.push_back(toIndex(index, size));
    return evaluate(source, indices);
  });
}

/// Divides a bf16 by a constant, as a product in f32. No normal quotient lies
/// so near a tie that this rounds otherwise. Returns null for any other op.
static Value divideByConstant(Emitter &emitter, Operation &op,
                              const IRMapping &mapping) {
  FloatAttr divisor;
  if (!isa<arith::DivFOp>(op) || !op.getResult(0).getType().isBF16() ||
      !matchPattern(op.getOperand(1), m_Constant(&divisor)))
    return {};
  auto reciprocal = static_cast<float>(1 / divisor.getValueAsDouble());
  if (!std::isnormal(reciprocal))
    return {};
  Value product = arith::MulFOp::create(
      emitter,
      emitter.convertFloat(mapping.lookup(op.getOperand(0)),
                           emitter.getF32Type()),
      arith::ConstantOp::create(emitter, emitter.getF32FloatAttr(reciprocal)));
  return emitter.convertFloat(product, divisor.getType());
}

void Evaluator::allowReciprocalOf(GenericOp op) {
  for (auto [result, yielded] :
       llvm::zip_equal(op->getResults(), op.getBody()->back().getOperands()))
    if (yielded.getDefiningOp<arith::AddFOp>())
      rowSums.insert(bound.at(result));
}

/// Whether the value is computed from one row's sum and from constants.
bool Evaluator::hasReciprocal(Value divisor) const {
  while (!rowSums.contains(divisor)) {
    Operation *op = divisor.getDefiningOp();
    if (!op || !op->hasTrait<OpTrait::Elementwise>())
      return false;
    auto variables = llvm::make_filter_range(op->getOperands(), [](Value each) {
      return !matchPattern(each, m_Constant());
    });
    if (!llvm::hasSingleElement(variables))
      return false;
    divisor = *variables.begin();
  }
  return true;
}

void Evaluator::inlineOp(Operation &op, ArrayRef<AffineExpr> loops,
                         IRMapping &mapping) {
  if (auto found = bypassed.find(&op); found != bypassed.end())
    return mapping.map(op.getResult(0),
                       mapping.lookup(op.getOperand(found->second)));
  if (auto read = dyn_cast<tensor::ExtractOp>(op);
      read && !picked.empty() &&
      llvm::all_of(read.getIndices(),
                   [&](Value index) { return picked.contains(index); }))
    return mapping.map(
        read.getResult(),
        evaluate(read.getTensor(),
                 llvm::map_to_vector(read.getIndices(), [&](Value index) {
                   return picked.at(index);
                 })));
  if (&op == approximated) {
    Value power = emitter.approximateExp(emitter.convertFloat(
        mapping.lookup(op.getOperand(0)), emitter.getF32Type()));
    return mapping.map(op.getResult(0),
                       emitter.convertFloat(power, op.getResult(0).getType()));
  }
  if (Value quotient = divideByConstant(emitter, op, mapping))
    return mapping.map(op.getResult(0), quotient);
  Operation *copy = emitter.clone(op, mapping);
  if (auto quotient = dyn_cast<arith::DivFOp>(copy);
      quotient && hasReciprocal(quotient.getRhs()))
    copy->setAttr(kSharedDivisorAttrName, emitter.getUnitAttr());
  SmallVector<Operation *> placeholders;
  copy->walk([&](Operation *nested) {
    if (isa<linalg::IndexOp, tensor::ExtractOp>(nested))
      placeholders.push_back(nested);
    else if (allowsFastMath)
      allow(nested, arith::FastMathFlags::contract | arith::FastMathFlags::afn |
                        arith::FastMathFlags::arcp);
  });
  for (Operation *placeholder : placeholders) {
    OpBuilder::InsertionGuard guard(emitter);
    emitter.setInsertionPoint(placeholder);
    auto index = dyn_cast<linalg::IndexOp>(placeholder);
    Value value = index ? addressing.materialize(loops[index.getDim()])
                              .to(emitter.getIndexType())
                        : gather(cast<tensor::ExtractOp>(placeholder));
    if (placeholder == copy)
      mapping.map(op.getResult(0), value);
    placeholder->replaceAllUsesWith(ValueRange(value));
    placeholder->erase();
  }
}

Value Evaluator::inlineWide(Operation &op, const IRMapping &mapping,
                            const IRMapping &wide) {
  Values operands = llvm::map_to_vector(op.getOperands(), [&](Value operand) {
    return wide.contains(operand)
               ? wide.lookup(operand)
               : emitter.convertFloat(mapping.lookup(operand),
                                      getWorkingType(operand.getType()));
  });
  Operation *copy = mlir::clone(
      emitter, &op, getWorkingType(op.getResult(0).getType()), operands);
  allow(copy, arith::FastMathFlags::contract);
  return copy->getResult(0);
}

Value Evaluator::evaluateInBody(GenericOp op, Value value,
                                ArrayRef<AffineExpr> loops) {
  SetVector<Value> slice = getBodySlice(op, value);
  IRMapping mapping;
  for (Value source : slice)
    if (auto argument = dyn_cast<BlockArgument>(source);
        argument && argument.getOwner() == op.getBody())
      mapping.map(source,
                  evaluateOperand(*op.getMatchingOpOperand(argument), loops));
    else if (!op.getRegion().isAncestor(source.getParentRegion()) &&
             !isa<TensorType>(source.getType()))
      mapping.map(source, getScalar(source));
  for (Operation &each : *op.getBody())
    if (llvm::any_of(each.getResults(),
                     [&](Value result) { return slice.contains(result); }))
      inlineOp(each, loops, mapping);
  return mapping.lookup(value);
}

Values Evaluator::start(GenericOp op, ArrayRef<AffineExpr> loops) {
  Values accumulators;
  for (auto [position, output] : llvm::enumerate(op.getDpsInitsMutable())) {
    Type type = getAccumulatorType(op, position);
    accumulators.push_back(
        isRead(output)
            ? emitter.convertFloat(evaluateOperand(output, loops), type)
            : emitter.getZero(type));
  }
  return accumulators;
}

Values Evaluator::step(GenericOp op, ArrayRef<AffineExpr> loops,
                       ValueRange accumulators) {
  return runBody(op, loops, accumulators, {});
}

Values Evaluator::getIdentity(GenericOp op, const Combiner &combiner) {
  Values identity;
  for (auto [step, output] : llvm::zip_equal(combiner.ops, combiner.outputs)) {
    TypedAttr neutral = findNeutralElement(step);
    identity.push_back(
        emitter.convertFloat(arith::ConstantOp::create(emitter, neutral),
                             getAccumulatorType(op, output)));
  }
  return identity;
}

Values Evaluator::join(GenericOp op, const Combiner &combiner,
                       ValueRange earlier, ValueRange later) {
  Values joined;
  if (combiner.kind == Combiner::Kind::Separate) {
    for (auto [step, a, b] : llvm::zip_equal(combiner.ops, earlier, later))
      joined.push_back(
          mlir::clone(emitter, step, a.getType(), {a, b})->getResult(0));
    return joined;
  }
  Values all;
  for (unsigned output : llvm::seq(op->getNumResults()))
    all.push_back(emitter.getZero(getAccumulatorType(op, output)));
  for (auto [output, value] : llvm::zip_equal(combiner.outputs, earlier))
    all[output] = value;
  all = runBody(op, {}, all, later);
  for (unsigned output : combiner.outputs)
    joined.push_back(all[output]);
  return joined;
}

Values Evaluator::call(Block &body, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  mapScalarsFromAbove(*body.getParent(), mapping);
  for (Operation &op : body.without_terminator())
    inlineOp(op, {}, mapping);
  return llvm::map_to_vector(body.back().getOperands(),
                             [&](Value each) { return mapping.lookup(each); });
}

void Evaluator::mapScalarsFromAbove(Region &region, IRMapping &mapping) {
  visitUsedValuesDefinedAbove(region, region, [&](OpOperand *use) {
    if (!isa<TensorType>(use->get().getType()))
      mapping.map(use->get(), getScalar(use->get()));
  });
}

Values Evaluator::runBody(GenericOp op, ArrayRef<AffineExpr> loops,
                          ValueRange accumulators, ValueRange terms) {
  // A carried value has two forms: wide for the ops that accumulate, and
  // rounded to its own type for any others. Unused forms fold away.
  IRMapping mapping, wide;
  auto carry = [&](Value original, Value value) {
    wide.map(original, value);
    mapping.map(original, emitter.convertFloat(value, original.getType()));
  };
  for (auto [argument, value] :
       llvm::zip_equal(op.getRegionOutputArgs(), accumulators))
    carry(argument, value);
  for (auto [argument, value] : llvm::zip(op.getRegionInputArgs(), terms))
    carry(argument, value);
  for (OpOperand *input : op.getDpsInputOperands())
    if (terms.empty() && isRead(*input))
      mapping.map(op.getMatchingBlockArgument(input),
                  evaluateOperand(*input, loops));
  mapScalarsFromAbove(op.getRegion(), mapping);

  SmallPtrSet<Operation *, 4> accumulating = getAccumulatingOps(op);
  for (Operation &each : op.getBody()->without_terminator())
    if (accumulating.contains(&each))
      carry(each.getResult(0), inlineWide(each, mapping, wide));
    else
      inlineOp(each, loops, mapping);

  Values next;
  for (auto [yielded, before] :
       llvm::zip_equal(op.getBody()->back().getOperands(), accumulators))
    next.push_back(emitter.convertFloat(
        (wide.contains(yielded) ? wide : mapping).lookup(yielded),
        before.getType()));
  return next;
}

void Evaluator::finish(GenericOp op, ValueRange accumulators) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), accumulators))
    bind(result, emitter.convertFloat(value, getElementTypeOrSelf(result)));
}

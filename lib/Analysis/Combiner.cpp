//===- Combiner.cpp - Joining the partial results of a loop ---------------===//

#include "autotune/Analysis/Combiner.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

DenseSet<Value> autotune::findCarriedValues(GenericOp op) {
  SetVector<Value> carried(llvm::from_range, op.getRegionOutputArgs());
  for (size_t next = 0; next < carried.size(); ++next)
    for (Operation *user : carried[next].getUsers())
      carried.insert_range(
          op.getBody()->findAncestorOpInBlock(*user)->getResults());
  return {carried.begin(), carried.end()};
}

TypedAttr autotune::findNeutralElement(Operation *step) {
  auto type = step->getNumResults() == 1
                  ? dyn_cast<FloatType>(step->getResult(0).getType())
                  : FloatType();
  if (!type || APFloat::semanticsHasInf(type.getFloatSemantics()))
    return arith::getNeutralElement(step).value_or(TypedAttr());
  // Upstream's would ask for a value that the type lacks.
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  if (!APFloat::semanticsHasZero(semantics))
    return {};
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(step) ||
      (isa<arith::MaxNumFOp, arith::MinNumFOp>(step) &&
       !APFloat::semanticsHasNaN(semantics)))
    return FloatAttr::get(
        type, APFloat::getLargest(
                  semantics, isa<arith::MaximumFOp, arith::MaxNumFOp>(step)));
  return arith::getNeutralElement(step).value_or(TypedAttr());
}

static std::optional<Combiner> matchSeparate(GenericOp op,
                                             ArrayRef<unsigned> outputs) {
  DenseSet<Value> carried = findCarriedValues(op);
  Combiner combiner{Combiner::Kind::Separate, {outputs.begin(), outputs.end()}};
  for (unsigned output : outputs) {
    Value accumulator = op.getRegionOutputArgs()[output];
    Operation *step = op.getBody()->back().getOperand(output).getDefiningOp();
    if (!isa_and_present<arith::AddFOp, arith::MulFOp, arith::MaximumFOp,
                         arith::MinimumFOp, arith::MaxNumFOp, arith::MinNumFOp,
                         arith::AddIOp, arith::MulIOp, arith::AndIOp,
                         arith::OrIOp, arith::XOrIOp, arith::MaxSIOp,
                         arith::MinSIOp, arith::MaxUIOp, arith::MinUIOp>(
            step) ||
        !llvm::is_contained(step->getOperands(), accumulator) ||
        accumulator.getType().isIndex() || !findNeutralElement(step))
      return std::nullopt;
    Value term = step->getOperand(step->getOperand(0) == accumulator);
    if (carried.contains(term))
      return std::nullopt;
    combiner.ops.push_back(step);
    combiner.terms.push_back(term);
  }
  return combiner;
}

static std::optional<Combiner> matchDeclared(GenericOp op,
                                             ArrayRef<unsigned> outputs) {
  ValueRange inputs = op.getRegionInputArgs();
  if (!op->hasAttr(kAssociativeAttrName) || inputs.size() != outputs.size() ||
      op.hasIndexSemantics())
    return std::nullopt;
  for (auto [input, output] : llvm::zip_equal(inputs, outputs))
    if (input.getType() != op.getRegionOutputArgs()[output].getType() ||
        !input.getType().isIntOrIndexOrFloat())
      return std::nullopt;
  return Combiner{Combiner::Kind::Declared,
                  {outputs.begin(), outputs.end()},
                  {inputs.begin(), inputs.end()}};
}

std::optional<Combiner> Combiner::match(GenericOp op,
                                        ArrayRef<unsigned> outputs) {
  std::optional<Combiner> combiner = matchSeparate(op, outputs);
  bool isReduction = std::ssize(outputs) == op.getNumDpsInits();
  if (!combiner && isReduction)
    combiner = matchSelection(op);
  if (!combiner && isReduction)
    combiner = matchStatistics(op);
  return combiner ? combiner : matchDeclared(op, outputs);
}

std::optional<unsigned> autotune::findCountedLoop(Value value) {
  while (
      isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp,
                      arith::ExtUIOp, arith::TruncIOp>(value.getDefiningOp()) &&
      (value.getType().isIndex() ||
       value.getType().getIntOrFloatBitWidth() >= 32))
    value = value.getDefiningOp()->getOperand(0);
  if (auto index = value.getDefiningOp<linalg::IndexOp>())
    return index.getDim();
  auto argument = dyn_cast<BlockArgument>(value);
  auto op = argument
                ? dyn_cast<linalg::LinalgOp>(argument.getOwner()->getParentOp())
                : nullptr;
  if (!op || argument.getArgNumber() >= op.getNumDpsInputs())
    return std::nullopt;
  OpOperand *input = op.getMatchingOpOperand(argument);
  std::optional<unsigned> dim = findCountedDimension(input->get());
  auto loop = dim ? dyn_cast<AffineDimExpr>(
                        op.getMatchingIndexingMap(input).getResult(*dim))
                  : nullptr;
  return loop ? std::optional(loop.getPosition()) : std::nullopt;
}

std::optional<unsigned> autotune::findCountedDimension(Value tensor) {
  auto op = tensor.getDefiningOp<linalg::LinalgOp>();
  if (!op || op->getNumResults() != 1 ||
      !isVisitedOnce(*op.getDpsInitOperand(0)))
    return std::nullopt;
  std::optional<unsigned> loop =
      findCountedLoop(op.getBlock()->back().getOperand(0));
  return loop ? op.getIndexingMapsArray().back().getResultPosition(
                    getAffineDimExpr(*loop, op.getContext()))
              : std::nullopt;
}

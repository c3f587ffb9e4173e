//===- Selection.cpp - Reductions that pick one element -------------------===//
//
// Every front end writes an argmax in its own way, and they differ in ties and
// NaNs. So this matches no pattern. It runs the body three times, on a term
// that is less than the best so far, equal to it, and greater, and looks at
// which values come out. Rows with a NaN are left to the generator.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// An accumulator, the term that may replace it, or a condition.
struct Contender {
  static constexpr unsigned kCondition = ~0U;
  unsigned output;
  /// The accumulator is 0, and a term is -1, 0 or 1. A condition is 0 or 1.
  int rank;
  bool isTerm = false;
};

/// One run of the body, in which one output is the key.
class Comparison {
public:
  Comparison(GenericOp op, unsigned key, int rank)
      : terms(op.getNumDpsInits()), op(op), key(key), rank(rank),
        carried(findCarriedValues(op)) {}

  /// Fails unless the body only compares and chooses.
  bool run();
  const Contender &getYielded(unsigned output) const {
    return known.at(op.getBody()->back().getOperand(output));
  }

  SmallVector<Value> terms;
  bool isSigned = false, isUnsigned = false;

private:
  using Pair = std::pair<Contender, Contender>;
  std::optional<Pair> getPair(Value a, Value b, bool areCompared);
  std::optional<Contender> evaluate(Operation *step);

  mutable GenericOp op;
  unsigned key;
  int rank;
  DenseSet<Value> carried;
  DenseMap<Value, Contender> known;
};
} // namespace

/// A value that depends on no accumulator is the term of the one that it meets.
/// Other than the key's, a term can be compared only if it counts the steps.
std::optional<Comparison::Pair> Comparison::getPair(Value a, Value b,
                                                    bool areCompared) {
  for (auto [own, other] : {std::pair(a, b), std::pair(b, a)})
    if (!carried.contains(own) && !known.contains(own) &&
        known.contains(other)) {
      unsigned output = known.at(other).output;
      if (output == Contender::kCondition || terms[output])
        return std::nullopt;
      terms[output] = own;
      known[own] = {output, output == key ? rank : 1, /*isTerm=*/true};
    }
  if (!known.contains(a) || !known.contains(b) ||
      known.at(a).output != known.at(b).output)
    return std::nullopt;
  unsigned output = known.at(a).output;
  if (areCompared && output != key) {
    std::optional<unsigned> loop =
        output != Contender::kCondition && terms[output]
            ? findCountedLoop(terms[output])
            : std::nullopt;
    if (!loop || !llvm::equal(getSerialLoops(op), ArrayRef(*loop)))
      return std::nullopt;
  }
  return Pair{known.at(a), known.at(b)};
}

std::optional<Contender> Comparison::evaluate(Operation *step) {
  bool isMax =
      isa<arith::MaximumFOp, arith::MaxNumFOp, arith::MaxSIOp, arith::MaxUIOp>(
          step);
  bool isMin =
      isa<arith::MinimumFOp, arith::MinNumFOp, arith::MinSIOp, arith::MinUIOp>(
          step);
  bool compares = isMax || isMin || isa<arith::CmpFOp, arith::CmpIOp>(step);
  if (!compares &&
      !isa<arith::SelectOp, arith::AndIOp, arith::OrIOp, arith::XOrIOp>(step))
    return std::nullopt;
  ValueRange operands = step->getOperands().take_back(2);
  std::optional<Pair> pair = getPair(operands[0], operands[1], compares);
  if (!pair)
    return std::nullopt;
  auto [a, b] = *pair;
  auto answer = [](bool truth) {
    return Contender{Contender::kCondition, truth};
  };
  auto integers = dyn_cast<arith::CmpIOp>(step);
  if (a.output == key) {
    using enum arith::CmpIPredicate;
    arith::CmpIPredicate test = integers ? integers.getPredicate() : eq;
    isSigned |= isa<arith::MaxSIOp, arith::MinSIOp>(step) ||
                (test >= slt && test <= sge);
    isUnsigned |= isa<arith::MaxUIOp, arith::MinUIOp>(step) || test >= ult;
  }
  if (isMax || isMin)
    return (a.rank > b.rank) == isMax ? a : b;
  if (integers)
    return answer(arith::applyCmpPredicate(
        integers.getPredicate(), APInt(8, a.rank + 1), APInt(8, b.rank + 1)));
  if (auto floats = dyn_cast<arith::CmpFOp>(step))
    return answer(arith::applyCmpPredicate(floats.getPredicate(),
                                           APFloat(double(a.rank)),
                                           APFloat(double(b.rank))));
  if (isa<arith::SelectOp>(step)) {
    auto condition = known.find(step->getOperand(0));
    if (condition == known.end() ||
        condition->second.output != Contender::kCondition)
      return std::nullopt;
    return condition->second.rank ? a : b;
  }
  if (a.output != Contender::kCondition)
    return std::nullopt;
  return answer(isa<arith::AndIOp>(step)  ? a.rank & b.rank
                : isa<arith::OrIOp>(step) ? a.rank | b.rank
                                          : a.rank ^ b.rank);
}

bool Comparison::run() {
  for (auto [output, accumulator] : llvm::enumerate(op.getRegionOutputArgs()))
    known[accumulator] = {static_cast<unsigned>(output), 0};
  // A term may be used before it meets its accumulator, as in a test for NaN,
  // so an op can have to wait for a later one.
  for (size_t before = 0; before != known.size();) {
    before = known.size();
    for (Operation &step : op.getBody()->without_terminator())
      if (step.getNumResults() == 1 && !known.contains(step.getResult(0)) &&
          (carried.contains(step.getResult(0)) ||
           llvm::all_of(step.getOperands(),
                        [&](Value each) { return known.contains(each); })))
        if (std::optional<Contender> result = evaluate(&step))
          known[step.getResult(0)] = *result;
  }
  return !(isSigned && isUnsigned) &&
         llvm::all_of(
             op.getBody()->back().getOpOperands(), [&](OpOperand &each) {
               return known.contains(each.get()) &&
                      known.at(each.get()).output == each.getOperandNumber();
             });
}

static std::optional<Combiner> matchWithKey(GenericOp op, unsigned key) {
  Comparison less(op, key, -1), equal(op, key, 0), greater(op, key, 1);
  if (!less.run() || !equal.run() || !greater.run() || !greater.terms[key])
    return std::nullopt;
  Combiner combiner{.kind = Combiner::Kind::Selection,
                    .outputs = {key},
                    .terms = {greater.terms[key]},
                    .takesGreatest = greater.getYielded(key).isTerm,
                    .isUnsigned = greater.isUnsigned};
  for (unsigned output : llvm::seq(unsigned(op.getNumDpsInits()))) {
    if (greater.getYielded(output).isTerm != combiner.takesGreatest ||
        less.getYielded(output).isTerm == combiner.takesGreatest)
      return std::nullopt;
    if (output == key)
      continue;
    bool takesLast = equal.getYielded(output).isTerm;
    if (combiner.outputs.size() > 1 && takesLast != combiner.takesLast)
      return std::nullopt;
    combiner.takesLast = takesLast;
    combiner.outputs.push_back(output);
  }
  return combiner;
}

std::optional<Combiner> autotune::matchSelection(GenericOp op) {
  for (auto [key, accumulator] : llvm::enumerate(op.getRegionOutputArgs()))
    if (accumulator.getType().isIntOrFloat())
      if (std::optional<Combiner> combiner = matchWithKey(op, key))
        return combiner;
  return std::nullopt;
}

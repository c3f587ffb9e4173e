//===- Statistics.cpp - Welford's update and log-sum-exp ------------------===//
//
// Either can be written in many ways that are equal in real numbers. Between
// the branches of a maximum, the bodies here are analytic functions, and two of
// those that agree at a few arbitrary points are all but surely the same. So
// this runs the body on such points, and compares it with the textbook's
// formula.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// A term, the number of steps before it, and up to three accumulators.
struct Probe {
  double term, steps;
  std::array<double, 3> state;
};

/// Runs a body in doubles. What it cannot follow is NaN.
class Interpreter {
public:
  Interpreter(GenericOp op, ArrayRef<unsigned> outputs)
      : op(op), outputs(outputs), carried(findCarriedValues(op)) {}

  /// Whether the body gives `expected` at the probe.
  bool gives(const Probe &probe, std::array<double, 3> expected);

  /// The one value that is read and does not just count.
  Value term;

private:
  double evaluate(Value value);
  double apply(Operation *step);
  bool isComputed(Value value);

  GenericOp op;
  ArrayRef<unsigned> outputs;
  DenseSet<Value> carried;
  DenseMap<Value, double> numbers;
  Probe point{};
};
} // namespace

/// Whether the value comes from an accumulator, or from constants and the step.
bool Interpreter::isComputed(Value value) {
  Operation *source = value.getDefiningOp();
  return carried.contains(value) || matchPattern(value, m_Constant()) ||
         (source && source->getBlock() == op.getBody() &&
          llvm::all_of(source->getOperands(),
                       [&](Value each) { return isComputed(each); }));
}

double Interpreter::apply(Operation *step) {
  SmallVector<double> x = llvm::map_to_vector(
      step->getOperands(), [&](Value each) { return evaluate(each); });
  Type type = step->getResult(0).getType();
  if (!type.isIndex() && type.getIntOrFloatBitWidth() < 32)
    return NAN;
  return TypeSwitch<Operation *, double>(step)
      .Case<arith::AddFOp, arith::AddIOp>([&](auto) { return x[0] + x[1]; })
      .Case([&](arith::SubFOp) { return x[0] - x[1]; })
      .Case([&](arith::MulFOp) { return x[0] * x[1]; })
      .Case([&](arith::DivFOp) { return x[0] / x[1]; })
      .Case([&](arith::NegFOp) { return -x[0]; })
      .Case([&](math::FmaOp) { return x[0] * x[1] + x[2]; })
      .Case([&](math::ExpOp) { return std::exp(x[0]); })
      .Case<arith::SIToFPOp, arith::UIToFPOp, arith::IndexCastOp>(
          [&](auto) { return x[0]; })
      // The probes cover both sides of this maximum, and of no other.
      .Case<arith::MaximumFOp, arith::MaxNumFOp>([&](auto) {
        return std::ranges::is_permutation(
                   x, std::array{point.term, point.state[0]})
                   ? std::max(x[0], x[1])
                   : NAN;
      })
      .Case([&](linalg::IndexOp index) {
        return llvm::equal(getSerialLoops(op), std::array{index.getDim()})
                   ? point.steps
                   : NAN;
      })
      .Default(double{NAN});
}

double Interpreter::evaluate(Value value) {
  if (auto found = numbers.find(value); found != numbers.end())
    return found->second;
  double number = NAN;
  if (FloatAttr real; matchPattern(value, m_Constant(&real))) {
    number = real.getValueAsDouble();
  } else if (APInt whole; matchPattern(value, m_ConstantInt(&whole))) {
    number = whole.signedRoundToDouble();
  } else if (isComputed(value)) {
    number = value.getDefiningOp()->getNumRegions() == 0
                 ? apply(value.getDefiningOp())
                 : NAN;
  } else if (!term || term == value) {
    term = value;
    number = point.term;
  }
  return numbers[value] = number;
}

bool Interpreter::gives(const Probe &probe, std::array<double, 3> expected) {
  point = probe;
  numbers.clear();
  for (auto [output, number] : llvm::zip(outputs, probe.state))
    numbers[op.getRegionOutputArgs()[output]] = number;
  return llvm::all_of(llvm::zip(outputs, expected), [&](auto pair) {
    auto [output, number] = pair;
    return std::abs(evaluate(op.getBody()->back().getOperand(output)) -
                    number) < 1e-12 * std::abs(number);
  });
}

constexpr std::array kProbes{Probe{1.7361, 6, {0.4127, 2.9183, 11}},
                             Probe{-2.2819, 13, {3.0571, 0.6649, 4}},
                             Probe{0.3583, 2, {-1.1903, 7.4421, 29}},
                             Probe{-0.8117, 40, {-0.2749, 1.3337, 1}}};

static std::optional<Combiner> matchInOrder(GenericOp op,
                                            ArrayRef<unsigned> outputs) {
  Interpreter body(op, outputs);
  bool isWelford = llvm::all_of(kProbes, [&](const Probe &probe) {
    auto [mean, squares, count] = probe.state;
    count = (outputs.size() == 3 ? count : probe.steps) + 1;
    double offset = probe.term - mean;
    return body.gives(probe,
                      {mean + offset / count,
                       squares + offset * offset * (1 - 1 / count), count});
  });
  bool isLogSumExp =
      !isWelford && outputs.size() == 2 &&
      llvm::all_of(kProbes, [&](const Probe &probe) {
        double max = std::max(probe.state[0], probe.term);
        return body.gives(
            probe, {max, probe.state[1] * std::exp(probe.state[0] - max) +
                             std::exp(probe.term - max)});
      });
  if ((!isWelford && !isLogSumExp) || !isa<FloatType>(body.term.getType()) ||
      llvm::any_of(outputs.take_front(2), [&](unsigned output) {
        return op.getRegionOutputArgs()[output].getType() !=
               body.term.getType();
      }))
    return std::nullopt;
  return Combiner{isWelford ? Combiner::Kind::Moments
                            : Combiner::Kind::LogSumExp,
                  {outputs.begin(), outputs.end()},
                  {body.term}};
}

std::optional<Combiner> autotune::matchStatistics(GenericOp op) {
  auto outputs = llvm::to_vector(llvm::seq(unsigned(op.getNumDpsInits())));
  if (outputs.size() != 2 && outputs.size() != 3)
    return std::nullopt;
  for (bool isNew = true; isNew;
       isNew = std::ranges::next_permutation(outputs).found)
    if (std::optional<Combiner> combiner = matchInOrder(op, outputs))
      return combiner;
  return std::nullopt;
}

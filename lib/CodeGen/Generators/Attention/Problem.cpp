//===- Problem.cpp - What the generators of attention share ---------------===//
//
// Heads that share their keys come in two forms. Either K is repeated for each
// head, or the heads of a group are more rows of one product. Whichever the
// program has, a long sequence is best taken head by head, since its mask and
// its layout then are those of one head. A few queries are best taken together
// with the rest of their group, which reads K and V only once.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/Problem.h"

#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"

#include "mlir/Analysis/SliceAnalysis.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

/// With this many queries, a head fills tiles by itself.
constexpr int64_t kManyQueries = 64;

AffineExpr attention::addUnknown(KernelFunction &function, const Size &extent) {
  return function.addressing.addVariable(function.emit.getThreadIndex(),
                                         extent);
}

static bool isComputedFrom(ValueRange values, Value source) {
  BackwardSliceOptions options;
  options.inclusive = options.omitBlockArguments = true;
  options.omitUsesFromAbove = false;
  SetVector<Operation *> slice;
  for (Value value : values)
    if (Operation *op = value.getDefiningOp())
      (void)getBackwardSlice(op, &slice, options);
  return slice.contains(source.getDefiningOp());
}

/// Emits the values into a function that is then dropped. That sees through
/// whatever reshapes and gathers lie between them and the batch.
int64_t attention::countRepeats(
    const KernelStructure &structure, TargetAttr target, const Size &batches,
    function_ref<Values(KernelFunction &, AffineExpr)> values) {
  constexpr int64_t kMaxRepeats = 256;
  int64_t found = 1;
  CandidateBuilder(structure, target)
      .addLaunch({}, [&](KernelFunction &function) {
        auto isSameOver = [&](const Size &count, AffineExpr first) {
          AffineExpr rest = addUnknown(function, count);
          return !isComputedFrom(values(function, first + rest),
                                 function.addressing.materialize(rest));
        };
        if (batches == 1 ||
            isSameOver(batches,
                       function.addressing.getDomain().getConstant(0))) {
          found = 0;
          return;
        }
        for (int64_t count = kMaxRepeats; count > 1 && found == 1; --count)
          if (batches.isMultipleOf(count) &&
              isSameOver(count,
                         addUnknown(function, batches.ceilDiv(count)) * count))
            found = count;
      });
  return found;
}

/// Returns how many consecutive batches can be the rows of one tile.
static int64_t countSharingHeads(const Attention &attention,
                                 const KernelStructure &structure,
                                 TargetAttr target) {
  const Contraction &scores = attention.scores;
  SmallVector<Factor, 3> shared{{scores, /*isLhs=*/false},
                                {attention.output, /*isLhs=*/false}};
  if (attention.gate)
    shared.emplace_back(*attention.gate, /*isLhs=*/false);
  int64_t repeats = countRepeats(
      structure, target, scores.getBatches(),
      [&](KernelFunction &function, AffineExpr batch) {
        return llvm::map_to_vector(shared, [&](const Factor &factor) {
          return factor.evaluate(function,
                                 {batch, addUnknown(function, factor.sizeMN),
                                  addUnknown(function, factor.sizeK)});
        });
      });
  return repeats == 0 ? scores.getBatches().getDivisor() : repeats;
}

static std::unique_ptr<Attention> regroup(std::unique_ptr<Attention> attention,
                                          const KernelStructure &structure,
                                          TargetAttr target) {
  const Contraction &scores = attention->scores;
  Size batches = scores.getBatches(), rows = scores.getM();
  ArrayRef<unsigned> loops = scores.rowLoops;
  if (loops.size() > 1 &&
      scores.countPoints(loops.back()).getSample() >= kManyQueries) {
    batches = batches * scores.countPoints(loops.drop_back());
    rows = scores.countPoints(loops.back());
  } else if (rows.getSample() < kManyQueries) {
    int64_t heads = countSharingHeads(*attention, structure, target);
    batches = batches.ceilDiv(heads);
    rows = rows * heads;
  }
  if (rows == scores.getM())
    return attention;
  attention->scores.regroup(batches, rows);
  attention->output.regroup(batches, rows);
  if (attention->gate)
    attention->gate->regroup(batches, rows);
  return attention;
}

Problem::Problem(std::unique_ptr<Attention> matched,
                 const KernelStructure &structure, TargetAttr target)
    : attention(regroup(std::move(matched), structure, target)),
      output(attention->output), structure(structure), target(target) {
  products.emplace_back(attention->scores);
  if (attention->gate)
    products.emplace_back(*attention->gate);
}

bool Problem::isExactF32() const {
  auto mayRound = [&](const MatmulProblem &each) {
    return matmul::allowsTf32(each.product, target);
  };
  return isF32() && !(mayRound(output) && llvm::all_of(products, mayRound));
}

int64_t Problem::countMultiplies() const {
  int64_t count = output.product.columns;
  for (const MatmulProblem &each : products)
    count += each.product.depth;
  return count;
}

AffineExpr Problem::getRow(KernelFunction &function, const Coord &score) const {
  return score.batch * function.addressing.getDomain().getExpr(getQueries()) +
         function.addressing.clamp(score.row, getQueries());
}

Match attention::matchProblem(
    const KernelStructure &structure, TargetAttr target,
    function_ref<Match(std::unique_ptr<Problem>)> match) {
  std::unique_ptr<Attention> attention =
      structure.isCompound ? Attention::match(structure.kernel) : nullptr;
  if (!attention)
    return Match::decline("the kernel is not an attention");
  if (structure.mayBeEmpty())
    return Match::decline("one of its tensors may be empty");
  if (!isSmallEnough(attention->output, target))
    return Match::decline("the attention is too large for this target's tiles");
  return match(
      std::make_unique<Problem>(std::move(attention), structure, target));
}

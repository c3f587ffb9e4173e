//===- ResultWriter.cpp - Storing a kernel's results ----------------------===//

#include "lib/CodeGen/Core/CandidateBuilder.h"

#include "lib/Analysis/Ties.h"
#include "lib/CodeGen/Core/ScatterProblem.h"

using namespace mlir;
using namespace autotune;

ResultWriter::ResultWriter(const KernelStructure &structure,
                           KernelFunction &function)
    : structure(structure), function(function),
      stores(structure.kernel.getNumResults()) {}

Int ResultWriter::isZero(AffineExpr index) {
  if (index.getKind() != AffineExprKind::FloorDiv)
    return function.addressing.isInRange(index, 1);
  auto quotient = cast<AffineBinaryOpExpr>(index);
  return function.addressing.isInRange(
      quotient.getLHS(),
      function.addressing.getDomain().getLimit(quotient.getRHS()));
}

Int ResultWriter::requireBoth(Int a, Int b) {
  return conditions.getOrEmit(function.emit, {a, b},
                              [&] { return both(a, b); });
}

void ResultWriter::add(ArrayRef<AffineExpr> loops, Int condition) {
  Addressing &addressing = function.addressing;
  for (auto [result, value, elements] : llvm::enumerate(
           structure.getComputedValues(),
           structure.getOwnedElements(addressing.getDomain(), loops)))
    for (auto [position, zeros] : elements) {
      Int exists = condition;
      for (AffineExpr zero : zeros)
        exists = requireBoth(exists, isZero(zero));
      if (!zeros.empty())
        for (auto [index, size] : llvm::zip_equal(position, getSizes(value)))
          index = addressing.clamp(index, size);
      add(result, position, exists);
    }
}

/// Gives the place of an element of the updates, and whether it stays there.
Store ResultWriter::locate(ScatterOp scatter, ArrayRef<AffineExpr> position) {
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  ScatterProblem problem(scatter);
  AffineExpr update = problem.getUpdate(domain, position);
  Int target = problem.getTarget(function, update);
  Int stays = target < addressing.materialize(problem.slices);
  for (int64_t later : llvm::seq<int64_t>(1, problem.updates.getMax()))
    stays =
        stays &
        ((addressing.materialize(update) < later) &
         problem.getTarget(function, domain.getConstant(later)).equals(target))
            .equals(0);

  Indices indices = problem.getElement(
      domain, addressing.addVariable(target, problem.slices + 1), position);
  return {domain.linearize(indices, getSizes(scatter)), Value(), stays};
}

void ResultWriter::add(unsigned result, ArrayRef<AffineExpr> position,
                       Int condition) {
  auto scatter =
      structure.kernel.getReturnedValues()[result].getDefiningOp<ScatterOp>();
  Store store = isTiedUpdate(scatter)
                    ? locate(scatter, position)
                    : Store{structure.getResultOffset(
                          function.addressing.getDomain(), result, position)};
  store.value = function.evaluator.evaluate(
      structure.getComputedValues()[result], position);
  store.condition = both(condition, store.condition);
  stores[result].push_back(store);
}

void ResultWriter::flush() {
  unsigned first = structure.kernel.getNumArguments();
  for (auto [result, pending] : llvm::enumerate(stores)) {
    function.addressing.store(function.buffers[first + result], pending);
    pending.clear();
  }
}

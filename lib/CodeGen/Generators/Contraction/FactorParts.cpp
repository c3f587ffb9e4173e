//===- FactorParts.cpp - Factors that are a row of parts ------------------===//

#include "lib/CodeGen/Generators/Contraction/Factor.h"

using namespace mlir;
using namespace autotune;

/// Each part has its own copy of the code that loads it.
constexpr size_t kMaxParts = 4;

void Factor::makeAlike(ArrayRef<Factor *> factors) {
  if (llvm::all_equal(llvm::map_range(factors, [](const Factor *each) {
        return std::tuple(each->isInMemory, each->isKMajor, each->run,
                          each->sourceBits, each->matrix.has_value(),
                          each->getParts().size());
      })))
    return;
  for (Factor *each : factors) {
    each->isInMemory = false;
    each->isKMajor = factors.front()->isKMajor;
    each->run = 1;
    each->sourceBits = factors.front()->sourceBits;
    each->matrix.reset();
    each->parts = nullptr;
  }
}

void Factor::divide() {
  linalg::GenericOp anchor = product->structure->anchor;
  if (routing || product->columnLoops.size() != 1 || !sizeMN.isStatic())
    return;
  AffineExpr column =
      getAffineDimExpr(product->columnLoops.front(), type.getContext());
  for (Value value : getBodySlice(anchor, getValue())) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument || argument.getOwner() != anchor.getBody())
      continue;
    OpOperand *input = anchor.getMatchingOpOperand(argument);
    auto concat = input->get().getDefiningOp<tensor::ConcatOp>();
    if (!concat || concat->getNumOperands() > kMaxParts ||
        anchor.getMatchingIndexingMap(input).getResult(concat.getDim()) !=
            column)
      continue;
    std::vector<Factor> found;
    int64_t first = 0;
    for (Value piece : concat.getInputs()) {
      int64_t width = getShape(piece)[concat.getDim()];
      if (width <= 0 || width % kPartColumns != 0)
        return;
      Factor &part = found.emplace_back(*product, isLhs, result);
      part.matrix.reset();
      part.firstMN = std::exchange(first, first + width);
      part.sizeMN = width;
      part.analyze();
    }
    makeAlike(llvm::to_vector(llvm::make_pointer_range(found)));
    *this = found.front();
    sizeMN = first;
    for (const Factor &part : llvm::drop_begin(found))
      sourceElements += part.sourceElements;
    parts = std::make_shared<std::vector<Factor>>(std::move(found));
    return;
  }
}

void Factor::divideAlike(ArrayRef<Factor *> factors) {
  auto divided = llvm::to_vector<2>(llvm::make_pointee_range(factors));
  auto divide = [](Factor &factor) {
    factor.divide();
    return llvm::map_to_vector(factor.getParts(),
                               [](const Factor &part) { return part.firstMN; });
  };
  if (!llvm::all_equal(llvm::map_to_vector(divided, divide)))
    return;
  for (auto [factor, own] : llvm::zip_equal(factors, divided))
    *factor = own;
  makeAlike(factors);
}

Values Factor::inPart(KernelFunction &function, const Coord &tile,
                      TypeRange types, PartBody body) const {
  if (!parts)
    return body(0, tile);
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  // This keeps the column's alignment in sight.
  LinearForm form = addressing.getDomain().decompose(tile.column);
  int64_t step = std::gcd(form.getStep(), form.constant);
  Int number = emit.getI32(0);
  for (const Factor &part : llvm::drop_begin(*parts)) {
    step = std::gcd(step, part.firstMN);
    number = number + (addressing.materialize(tile.column) >= part.firstMN)
                          .to(emit.getI32Type());
  }
  return emit.choose(number, std::ssize(*parts), types, [&](int64_t each) {
    const Factor &part = (*parts)[each];
    Coord inside = tile;
    inside.column =
        addressing.addVariable(
            (addressing.materialize(tile.column) - part.firstMN) / step,
            part.sizeMN.ceilDiv(step)) *
        step;
    return body(each, inside);
  });
}

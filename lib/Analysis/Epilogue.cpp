//===- Epilogue.cpp - The ops after an anchor -----------------------------===//

#include "autotune/Analysis/Epilogue.h"

#include "autotune/Analysis/Sizes.h"
#include "autotune/Dialect/Autotune.h"

using namespace mlir;
using namespace autotune;

EpilogueTracker::EpilogueTracker(const IndexDomain &domain,
                                 linalg::GenericOp anchor,
                                 ArrayRef<AffineExpr> loops, bool maySpread)
    : domain(domain), maySpread(maySpread) {
  for (OpResult result : anchor->getResults())
    owned[result] = {
        {domain.apply(anchor.getIndexingMapMatchingResult(result), loops)}};
}

bool EpilogueTracker::reaches(Operation *op) const {
  auto check = [&](Operation *user) {
    return llvm::any_of(user->getOperands(),
                        [&](Value operand) { return contains(operand); })
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return op->walk(check).wasInterrupted();
}

std::optional<OwnedElements>
EpilogueTracker::passThrough(Operation *op, bool isVerified) const {
  std::optional<OwnedElements> elements;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!contains(operand.get()))
      continue;
    OwnedElements next = getElements(operand.get());
    for (OwnedElement &element : next) {
      std::optional<Indices> position =
          getResultIndices(domain, operand, element.position);
      if (!position)
        return std::nullopt;
      element.position = *position;
    }
    if (elements && !isVerified &&
        !std::ranges::is_permutation(*elements, next))
      return std::nullopt;
    elements = next;
  }
  return elements;
}

/// Adds the condition in its lowest terms. Returns false if it never holds.
bool EpilogueTracker::requireZero(OwnedElement &element,
                                  AffineExpr expr) const {
  LinearForm form = domain.decompose(expr);
  auto [low, high] = domain.getRange(form);
  if (low >= 0 && high <= 0)
    return true;
  if (low > 0 || high < 0 || form.constant % form.getStep() != 0)
    return false;
  expr = domain.simplify(domain.compose(form).floorDiv(form.getStep()));
  if (!llvm::is_contained(element.zeros, expr))
    element.zeros.push_back(expr);
  return true;
}

std::optional<OwnedElements>
EpilogueTracker::cut(tensor::ExtractSliceOp slice) const {
  if (slice->getNumOperands() > 1 || !contains(slice.getSource()) ||
      hasNoElements(slice) || *llvm::min_element(slice.getStaticStrides()) < 1)
    return std::nullopt;
  OwnedElements elements;
  for (const OwnedElement &whole : getElements(slice.getSource())) {
    OwnedElement part{{}, whole.zeros};
    bool isInside = true;
    for (auto [dim, index, extent, offset, size, stride] :
         llvm::enumerate(whole.position, getShape(slice.getSource()),
                         slice.getStaticOffsets(), slice.getStaticSizes(),
                         slice.getStaticStrides())) {
      AffineExpr distance = index - offset;
      if (size != extent)
        isInside &= requireZero(part, distance % stride) &&
                    requireZero(part, distance.floorDiv(size * stride));
      if (!slice.getDroppedDims()[dim])
        part.position.push_back(domain.simplify(distance.floorDiv(stride)));
    }
    if (isInside)
      elements.push_back(part);
  }
  return elements;
}

std::optional<OwnedElements>
EpilogueTracker::join(tensor::ConcatOp concat) const {
  OwnedElements elements;
  Size offset;
  for (Value piece : concat.getInputs()) {
    if (!contains(piece))
      return std::nullopt;
    for (OwnedElement element : getElements(piece)) {
      AffineExpr &index = element.position[concat.getDim()];
      index = domain.simplify(index + domain.getExpr(offset));
      elements.push_back(element);
    }
    offset = offset + getSizes(piece)[concat.getDim()];
  }
  return elements;
}

LogicalResult EpilogueTracker::follow(Operation *op, bool isVerified) {
  // Each element has its own copy of the code.
  constexpr size_t kMaxElements = 8;
  for (Region &region : op->getRegions())
    if (llvm::any_of(region.getOps(),
                     [&](Operation &nested) { return reaches(&nested); }))
      return failure();
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  std::optional<OwnedElements> elements = maySpread && slice ? cut(slice)
                                          : maySpread && concat
                                              ? join(concat)
                                              : passThrough(op, isVerified);
  if (!elements || (elements->size() > kMaxElements && !isVerified))
    return failure();
  // Where an element does not exist, its position may be anything.
  for (OwnedElement &element : *elements)
    for (auto [index, size] :
         llvm::zip_equal(element.position, getShape(op->getResult(0))))
      if (size == 1 && maySpread)
        index = domain.getConstant(0);
  owned[op->getResult(0)] = *elements;
  return success();
}

bool autotune::isSmallUpdate(Operation *op) {
  // Each is compared with those after it, since the last one stays.
  constexpr int64_t kMaxUpdates = 8;
  auto scatter = dyn_cast_if_present<ScatterOp>(op);
  if (!scatter)
    return isa_and_present<tensor::InsertSliceOp>(op);
  Block &body = scatter.getCombiner().front();
  Size updates = getSizes(scatter.getIndices().front()).getProduct();
  return body.back().getOperand(0) == body.getArgument(1) &&
         updates.isStatic() && updates.getMax() <= kMaxUpdates;
}

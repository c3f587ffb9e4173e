//===- Cuts.cpp - Keeping kernels within their limits ---------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Softmax.h"

using namespace mlir;
using namespace autotune;

/// Makes a tree of a concat that has more pieces than a kernel can take.
static void splitConcat(tensor::ConcatOp concat) {
  constexpr size_t kPieces = 32;
  OpBuilder builder(concat);
  while (concat.getInputs().size() > kMaxGroupInputs) {
    SmallVector<Value> parts;
    for (ValueRange rest = concat.getInputs(); !rest.empty();
         rest = rest.drop_front(std::min(kPieces, rest.size())))
      parts.push_back(tensor::ConcatOp::create(builder, concat.getLoc(),
                                               concat.getDimAttr().getInt(),
                                               rest.take_front(kPieces)));
    concat.getInputsMutable().assign(parts);
  }
}

bool autotune::dividesIndices(linalg::GenericOp op) {
  bool divides = false;
  for (AffineMap map : op.getIndexingMapsArray())
    map.walkExprs([&](AffineExpr expr) {
      divides |=
          isa<AffineBinaryOpExpr>(expr) && expr.getKind() > AffineExprKind::Mul;
    });
  return divides;
}

/// Whether the element that an op reads has other indices than it writes.
static bool movesElements(OpOperand &operand) {
  // To take pairs apart or put them together leaves indices as simple as they
  // were.
  if (isa<tensor::ExtractSliceOp, tensor::ConcatOp>(operand.getOwner()) &&
      isa<TensorType>(operand.get().getType())) {
    ArrayRef<int64_t> from = getShape(operand.get()),
                      to = getShape(operand.getOwner()->getResult(0));
    return from.empty() || from.size() != to.size() ||
           from.drop_back() != to.drop_back() ||
           std::min(from.back(), to.back()) != 1 ||
           std::max(from.back(), to.back()) != 2;
  }
  auto generic = dyn_cast<linalg::GenericOp>(operand.getOwner());
  return !generic || generic.getMatchingIndexingMap(&operand) !=
                         generic.getIndexingMapsArray().back();
}

namespace {
/// The longest way from a tensor in memory to a value. A *shuffle* is a reshape
/// and then a move, which keeps the next reshape from undoing it.
struct Path {
  unsigned shuffles = 0;
  bool endsInReshape = false;

  friend auto operator<=>(const Path &, const Path &) = default;
};
} // namespace

static Path extend(Path path, OpOperand &operand) {
  if (isReshape(operand.getOwner()))
    return {path.shuffles, true};
  if (!movesElements(operand))
    return path;
  auto generic = dyn_cast<linalg::GenericOp>(operand.getOwner());
  return {path.shuffles +
          (path.endsInReshape || (generic && dividesIndices(generic)))};
}

static void cutAfter(Value value) {
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  auto cut =
      tensor::CastOp::create(builder, value.getLoc(), value.getType(), value);
  value.replaceAllUsesExcept(cut, cut);
}

static bool isInAttention(linalg::GenericOp product) {
  return llvm::any_of(*product->getBlock(), [&](Operation &op) {
    std::unique_ptr<Attention> attention =
        isFusible(&op) ? Attention::match(&op) : nullptr;
    return attention && attention->ops.contains(product);
  });
}

/// A tile has the elements of one batch. If a transposition makes neighbours of
/// the batches, as `einsum("ikc,jkc->ijc")` does, it is far faster by itself.
static void cutInterleavedBatches(linalg::GenericOp op) {
  constexpr int64_t kTile = 32, kManyBatches = 8;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(loops);
  if (!product || product->batches < kManyBatches || product->isConvolution() ||
      std::min({product->rows, product->columns, product->depth}) < kTile)
    return;
  IndexDomain domain(op.getContext());
  Indices point = domain.addVariables(loops.sizes);
  auto interleaves = [&](AffineExpr offset) {
    return llvm::any_of(product->batchLoops, [&](unsigned loop) {
      return domain.decompose(offset).getCoefficient(point[loop]) == 1;
    });
  };
  for (OpOperand *input : op.getDpsInputOperands())
    if (auto [origin, offset] = findOrigin(domain, *input, point);
        offset && origin != skipReshapes(input->get()) && interleaves(offset))
      cutAfter(skipReshapes(input->get()));

  EpilogueTracker tracker(domain, op, point);
  for (Value value = op.getResult(0); value.hasOneUse();) {
    Operation *user = *value.user_begin();
    if (!isFusible(user) || failed(tracker.follow(user)))
      return;
    Value next = user->getResult(0);
    if (interleaves(
            domain.linearize(tracker.getPosition(next), getSizes(next)))) {
      if (!isInAttention(op))
        cutAfter(value);
      return;
    }
    value = next;
  }
}

void autotune::addCuts(Block &block) {
  for (auto concat : block.getOps<tensor::ConcatOp>())
    if (!findObstacleWithSymbols(concat))
      splitConcat(concat);

  for (auto op : block.getOps<linalg::GenericOp>())
    if (isFusible(op) && isAnchor(op))
      cutInterleavedBatches(op);

  DenseMap<Value, Path> paths;
  for (Operation &op : block) {
    if (!isFusible(&op) || isAnchor(&op))
      continue;
    Path longest;
    for (OpOperand &operand : op.getOpOperands())
      longest = std::max(longest, extend(paths.lookup(operand.get()), operand));
    Value result = op.getResult(0);
    paths[result] = longest;
    if (longest.shuffles >= kMaxShuffles)
      cutAfter(result);
  }
}

bool autotune::isCut(Operation *op) {
  auto cast = dyn_cast<tensor::CastOp>(op);
  return cast && cast.getType() == cast.getSource().getType();
}

void autotune::removeCuts(Block &block) {
  IRRewriter rewriter(block.getParentOp());
  for (auto cut : llvm::make_early_inc_range(block.getOps<tensor::CastOp>()))
    if (isCut(cut))
      rewriter.replaceOp(cut, cut.getSource());
}

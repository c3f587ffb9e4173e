//===- JoinProducts.cpp - Products that share a factor --------------------===//
//
// Those whose results meet are paired. Those that go separate ways become one
// wider product:
//
//   x Wq + bq, x Wk + bk   ->   slices of x [Wq Wk] + [bq bk]
//
// No weights are copied for either. Tiles read them where they are.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Fusion/Passes.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

namespace autotune {
#define GEN_PASS_DEF_JOINPRODUCTS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// A wider product keeps more results alive, and takes more code.
constexpr size_t kMaxJoined = 3;

/// Whether the tensor's readers can take it as a slice, with no copy, and would
/// not have been part of its epilogue.
static bool maySlice(Value tensor, bool isOnlyPath = true) {
  isOnlyPath &= tensor.hasOneUse();
  return llvm::all_of(tensor.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isMove(user))
      return maySlice(user->getResult(0), isOnlyPath);
    if (isa<GenericOp>(user) && !isAnchor(user) && isOnlyPath &&
        isVisitedOnce(use))
      return false;
    return isFusible(user) || isa<ScatterOp>(user);
  });
}

static std::optional<ProductChain> matchJoinable(const Product &product) {
  std::optional<ProductChain> chain = ProductChain::match(product);
  GenericOp op = product.op;
  if (!chain || op.hasIndexSemantics() ||
      !getLoopSizes(op)[product.column].isMultipleOf(kPartColumns) ||
      !(hasFewRows(op) || maySlice(chain->getResult())))
    return std::nullopt;
  return chain;
}

/// Whether the chains differ only in their columns.
static bool areAlike(const ProductChain &one, const ProductChain &other) {
  Value own, theirs;
  return llvm::equal(one, other, [&](auto first, auto second) {
    auto [a, column] = first;
    GenericOp b = second.first;
    if (column != second.second || a.getIndexingMaps() != b.getIndexingMaps() ||
        a.getIteratorTypes() != b.getIteratorTypes() ||
        !OperationEquivalence::isRegionEquivalentTo(
            &a.getRegion(), &b.getRegion(),
            OperationEquivalence::IgnoreLocations))
      return false;
    Shape sizes = getLoopSizes(a), otherSizes = getLoopSizes(b);
    otherSizes[column] = sizes[column];
    bool isSame =
        llvm::equal(sizes, otherSizes) &&
        llvm::equal(a->getOpOperands(), b->getOpOperands(),
                    [&](OpOperand &x, OpOperand &y) {
                      if (x.get() == own || y.get() == theirs)
                        return x.get() == own && y.get() == theirs;
                      return a.getMatchingIndexingMap(&x).isFunctionOfDim(
                                 column) ||
                             readSame(x, y, sizes);
                    });
    own = a.getResult(0);
    theirs = b.getResult(0);
    return isSame;
  });
}

/// Builds the chains' ops as wide ones, before the first product.
static void widen(ArrayRef<ProductChain> chains) {
  GenericOp front = chains.front().front().first;
  ImplicitLocOpBuilder builder(front.getLoc(), front);
  Value previous, wide;
  unsigned dim = 0;
  for (auto [step, link] : llvm::enumerate(chains.front())) {
    auto [op, column] = link;
    builder.setLoc(op.getLoc());
    SmallVector<Value> operands;
    for (OpOperand &operand : op->getOpOperands()) {
      dim = *findDimension(operand, column);
      SmallVector<Value> pieces =
          llvm::map_to_vector(chains, [&](const ProductChain &each) {
            return each[step].first->getOperand(operand.getOperandNumber());
          });
      if (operand.get() == previous) {
        operands.push_back(wide);
      } else if (!op.getMatchingIndexingMap(&operand).isFunctionOfDim(column)) {
        operands.push_back(operand.get());
      } else if (isRead(operand) && !llvm::all_of(pieces, isAllZeros)) {
        operands.push_back(tensor::ConcatOp::create(builder, dim, pieces));
      } else {
        SmallVector<OpFoldResult> sizes = createSizes(builder, operand.get());
        sizes[dim] = builder.getIndexAttr(llvm::sum_of(llvm::map_range(
            pieces, [&](Value piece) { return getShape(piece)[dim]; })));
        Type type = getElementTypeOrSelf(operand.get());
        operands.push_back(
            isRead(operand)
                ? createPointwise(builder, sizes, type,
                                  {{arith::ConstantOp::create(
                                      builder, builder.getZeroAttr(type))}})
                : tensor::EmptyOp::create(builder, sizes, type));
      }
    }
    previous = op.getResult(0);
    wide = mlir::clone(builder, op, operands.back().getType(), operands)
               .getResult(0);
  }

  size_t rank = getShape(wide).size();
  SmallVector<OpFoldResult> offsets(rank, builder.getIndexAttr(0)),
      strides(rank, builder.getIndexAttr(1)),
      sizes = createSizes(builder, wide);
  int64_t offset = 0;
  for (const ProductChain &chain : chains) {
    Value result = chain.getResult();
    offsets[dim] = builder.getIndexAttr(offset);
    sizes[dim] = builder.getIndexAttr(getShape(result)[dim]);
    offset += getShape(result)[dim];
    result.replaceAllUsesWith(tensor::ExtractSliceOp::create(
        builder, cast<RankedTensorType>(result.getType()), wide, offsets, sizes,
        strides));
  }
}

/// Moves what the chain needs from outside before `place`, unless it needs
/// that.
static bool hoistOperands(const ProductChain &chain, Operation *place) {
  SmallVector<Value> needed;
  Value previous;
  for (GenericOp op : llvm::make_first_range(chain)) {
    for (Value operand : getUsedValues(op))
      if (operand != previous)
        needed.push_back(operand);
    previous = op.getResult(0);
  }
  IRRewriter rewriter(place);
  return succeeded(moveValueDefinitions(rewriter, needed, place));
}

/// Gives the products one copy of their left factor whose rows are whole
/// vectors. Tensor cores would have each of them make its own.
static void alignRows(Value factor, ArrayRef<Product> products) {
  constexpr int64_t kVectorBytes = 16, kLarge = 1 << 24, kManyColumns = 256;
  auto type = dyn_cast<RankedTensorType>(factor.getType());
  auto isWide = [](const Product &each) {
    return getLoopSizes(each.op)[each.column].isAtLeast(kManyColumns);
  };
  if (!type || !type.hasStaticShape() || type.getNumElements() < kLarge ||
      !isa<FloatType>(type.getElementType()) ||
      type.getElementTypeBitWidth() != 16 ||
      type.getShape().back() < kManyColumns ||
      llvm::count_if(products, isWide) < 2)
    return;
  int64_t missing = llvm::mod(-type.getShape().back(), kVectorBytes / 2);
  if (missing == 0)
    return;
  ImplicitLocOpBuilder builder(factor.getLoc(), factor.getContext());
  builder.setInsertionPointAfterValue(factor);
  SmallVector<OpFoldResult> zeros(type.getRank(), builder.getIndexAttr(0)),
      ones(type.getRank(), builder.getIndexAttr(1)), highs = zeros;
  highs.back() = builder.getIndexAttr(missing);
  Value zero = arith::ConstantOp::create(
      builder, builder.getZeroAttr(type.getElementType()));
  auto padded =
      tensor::PadOp::create(builder, Type(), factor, zeros, highs, zero);
  padded->setAttr(kRelayoutAttrName, builder.getUnitAttr());
  Value same = tensor::ExtractSliceOp::create(
      builder, padded, zeros,
      getAsIndexOpFoldResult(builder.getContext(), type.getShape()), ones);
  factor.replaceUsesWithIf(same, [](OpOperand &use) {
    return isMove(use.getOwner()) || isAnchor(use.getOwner());
  });
}

/// Returns how many products it has joined.
static int64_t join(SmallVector<Product> products) {
  int64_t count = 0;
  while (!products.empty()) {
    Product first = products.front();
    products.erase(products.begin());
    if (pairSlices(first)) {
      ++count;
      continue;
    }
    if (auto *partner = llvm::find_if(products,
                                      [&](const Product &each) {
                                        return pairProducts(first.op, each.op);
                                      });
        partner != products.end()) {
      products.erase(partner);
      count += 2;
      continue;
    }
    std::optional<ProductChain> own = matchJoinable(first);
    if (!own || products.empty() || !hoistOperands(*own, first.op))
      continue;
    SmallVector<ProductChain> chains{*own};
    llvm::erase_if(products, [&](const Product &each) {
      std::optional<ProductChain> chain =
          chains.size() < kMaxJoined ? matchJoinable(each) : std::nullopt;
      if (!chain || !areAlike(*own, *chain) || !hoistOperands(*chain, first.op))
        return false;
      chains.push_back(*chain);
      return true;
    });
    // One that another needs has been hoisted, and must stay apart.
    llvm::erase_if(chains, [&](const ProductChain &chain) {
      return chain.front().first->isBeforeInBlock(first.op);
    });
    if (chains.size() > 1) {
      widen(chains);
      count += std::ssize(chains);
    }
  }
  return count;
}

namespace {
struct JoinProductsPass
    : Step<autotune::impl::JoinProductsBase<JoinProductsPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop)) {
      eraseDeadOps(*block);
      llvm::MapVector<Value, SmallVector<Product>> bySource;
      for (auto op : block->getOps<GenericOp>())
        if (std::optional<Product> product = Product::match(op))
          bySource[product->source].push_back(*product);
      for (auto &[source, products] : bySource) {
        alignRows(source, products);
        count += join(products);
      }
      eraseDeadOps(*block);
    }
    AUTOTUNE_COUNT(productsJoined, count);
    return success();
  }
};
} // namespace

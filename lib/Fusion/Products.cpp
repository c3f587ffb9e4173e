//===- Products.cpp - Products that may be joined -------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Contraction.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

std::pair<Value, AffineExpr> autotune::findOrigin(const IndexDomain &domain,
                                                  OpOperand &input,
                                                  ArrayRef<AffineExpr> loops) {
  Value value = input.get();
  if (!isa<TensorType>(value.getType()))
    return {value, AffineExpr()};
  Indices indices = domain.apply(
      cast<GenericOp>(input.getOwner()).getMatchingIndexingMap(&input), loops);
  while (isMove(value.getDefiningOp())) {
    OpOperand *source = getMovedOperand(value.getDefiningOp());
    if (!isa<TensorType>(source->get().getType()))
      return {source->get(), AffineExpr()};
    indices = getOperandIndices(domain, *source, indices);
    value = source->get();
  }
  return {value, domain.linearize(indices, getSizes(value))};
}

bool autotune::readSame(OpOperand &a, OpOperand &b, const Shape &sizes) {
  IndexDomain domain(a.get().getContext());
  Indices loops = domain.addVariables(sizes);
  return findOrigin(domain, a, loops) == findOrigin(domain, b, loops);
}

std::optional<Product> Product::match(GenericOp op) {
  if (!isFusible(op) || !isAnchor(op) || op->use_empty())
    return std::nullopt;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(loops);
  if (!product || product->columnLoops.size() != 1 || product->isConvolution())
    return std::nullopt;
  IndexDomain domain(op.getContext());
  Indices point = domain.addVariables(loops.sizes);
  SetVector<Value> left = getBodySlice(op, product->lhs.value);
  for (OpOperand *input : op.getDpsInputOperands())
    if (left.contains(op.getMatchingBlockArgument(input)))
      return {{op, product->columnLoops.front(),
               findOrigin(domain, *input, point).first}};
  return std::nullopt;
}

std::optional<unsigned> autotune::findDimension(OpOperand &operand,
                                                unsigned loop) {
  AffineMap map =
      cast<GenericOp>(operand.getOwner()).getMatchingIndexingMap(&operand);
  if (!map.isFunctionOfDim(loop))
    return map.getNumResults();
  if (llvm::count_if(map.getResults(), [&](AffineExpr index) {
        return index.isFunctionOfDim(loop);
      }) > 1)
    return std::nullopt;
  return map.getResultPosition(getAffineDimExpr(loop, map.getContext()));
}

SmallVector<OpFoldResult> autotune::createSizes(ImplicitLocOpBuilder &builder,
                                                Value tensor) {
  return tensor::getMixedSizes(builder, builder.getLoc(),
                               createEmptyLike(builder, tensor));
}

static bool usesPlainly(GenericOp op, unsigned loop) {
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
    return findDimension(operand, loop).has_value();
  });
}

std::optional<ProductChain> ProductChain::match(const Product &product) {
  if (!getLoopSizes(product.op)[product.column].isStatic() ||
      !usesPlainly(product.op, product.column))
    return std::nullopt;
  ProductChain chain;
  chain.emplace_back(product.op, product.column);
  while (chain.getResult().hasOneUse()) {
    auto [last, column] = chain.back();
    OpOperand &use = *chain.getResult().use_begin();
    auto next = dyn_cast<GenericOp>(use.getOwner());
    if (!isFusible(next) || isAnchor(next) || isMove(next) ||
        next->getBlock() != last->getBlock() || !next.isDpsInput(&use) ||
        !next.getMatchingIndexingMap(&use).isPermutation())
      break;
    column = next.getMatchingIndexingMap(&use).getDimPosition(
        *findDimension(*last.getDpsInitOperand(0), column));
    if (next.hasIndexSemantics() || !usesPlainly(next, column))
      break;
    chain.emplace_back(next, column);
  }
  return chain;
}

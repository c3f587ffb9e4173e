//===- FactorTypes.cpp - Types for tensor cores ---------------------------===//

#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"

#include "lib/CodeGen/Core/Evaluator.h"

using namespace mlir;
using namespace autotune;

static bool isSmallInteger(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() <= 8;
}

static Multiplicand skipConversion(const Multiplicand &factor) {
  Operation *op = factor.value.getDefiningOp();
  if (!factor.value.getType().isF32() ||
      !isa_and_present<arith::SIToFPOp, arith::UIToFPOp>(op) ||
      !isSmallInteger(op->getOperand(0).getType()))
    return factor;
  return {op->getOperand(0), isa<arith::UIToFPOp>(op)};
}

bool matmul::unifyTypes(Contraction &product) {
  Type sum = getAccumulatorType(product.structure->anchor, 0);
  std::array factors{skipConversion(product.lhs), skipConversion(product.rhs)};
  Builder builder(sum.getContext());
  auto unify = [&](Type common) {
    if (!llvm::all_of(factors, [&](const Multiplicand &factor) {
          Type type = factor.value.getType();
          return type == common || isSmallInteger(type) ||
                 (isMinifloat(type) && !isa<Float8E8M0FNUType>(type));
        }))
      return false;
    factors[0].widened = factors[1].widened = common;
    std::tie(product.lhs, product.rhs) = std::tuple_cat(factors);
    return true;
  };
  if (sum.isInteger(32))
    return unify(builder.getI8Type());
  return sum.isF32() &&
         (unify(builder.getF16Type()) || unify(builder.getBF16Type()));
}

static bool isFloat8(const Multiplicand &factor) {
  return isa<Float8E4M3FNType, Float8E5M2Type>(factor.value.getType());
}

/// Whether a value of the body is the same for each aligned block along K.
static bool isBlockScale(const Contraction &product, Value value) {
  using matmul::kScaleBlock;
  linalg::GenericOp anchor = product.structure->anchor;
  IndexDomain domain(anchor.getContext());
  AffineExpr inBlock = domain.addVariable(kScaleBlock);
  AffineExpr block = domain.addVariable(product.getK().ceilDiv(kScaleBlock));
  Indices loops = product.getLoops(
      domain, domain.addVariable(product.getBatches()),
      domain.addVariable(product.getM()), domain.addVariable(product.getN()),
      block * kScaleBlock + inBlock);
  return llvm::none_of(getBodySlice(anchor, value), [&](Value source) {
    auto argument = dyn_cast<BlockArgument>(source);
    if (!argument || argument.getOwner() != anchor.getBody())
      return source.getDefiningOp<linalg::IndexOp>() != nullptr;
    return llvm::any_of(
        domain.apply(anchor.getMatchingIndexingMap(
                         anchor.getMatchingOpOperand(argument)),
                     loops),
        [](AffineExpr index) { return index.isFunctionOfDim(0); });
  });
}

static Multiplicand splitScale(const Contraction &product,
                               const Multiplicand &factor) {
  auto scaling = factor.value.getDefiningOp<arith::MulFOp>();
  if (scaling && scaling.getType().isF32())
    for (unsigned side : {0, 1}) {
      Multiplicand own =
          skipWidening(product.structure->anchor, scaling.getOperand(side));
      own.scale = scaling.getOperand(1 - side);
      if (isFloat8(own) && isBlockScale(product, own.scale))
        return own;
    }
  return factor;
}

bool matmul::splitFloat8(Contraction &product) {
  Multiplicand lhs = splitScale(product, product.lhs),
               rhs = splitScale(product, product.rhs);
  if (!isFloat8(lhs) || !isFloat8(rhs) ||
      !getAccumulatorType(product.structure->anchor, 0).isF32())
    return false;
  product.lhs = lhs;
  product.rhs = rhs;
  return true;
}

//===- FactorTypes.cpp - Types for tensor cores ---------------------------===//

#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"

#include "autotune/Analysis/Numerics.h"
#include "lib/CodeGen/Core/Evaluator.h"

using namespace mlir;
using namespace autotune;

static bool isSmallInteger(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() <= 8;
}

static SmallVector<Multiplicand> listFactors(const Contraction &product) {
  SmallVector<Multiplicand> factors{product.lhs, product.rhs};
  factors.append(product.siblings);
  return factors;
}

static void setFactors(Contraction &product, ArrayRef<Multiplicand> factors) {
  product.lhs = factors[0];
  product.rhs = factors[1];
  product.siblings.assign(factors.drop_front(2));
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
  SmallVector<Multiplicand> factors =
      llvm::map_to_vector(listFactors(product), skipConversion);
  Builder builder(sum.getContext());
  auto unify = [&](Type common) {
    if (!llvm::all_of(factors, [&](const Multiplicand &factor) {
          Type type = factor.value.getType();
          return type == common || isSmallInteger(type) ||
                 (isMinifloat(type) && !isa<Float8E8M0FNUType>(type));
        }))
      return false;
    for (Multiplicand &factor : factors)
      factor.widened = common;
    setFactors(product, factors);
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
  SmallVector<Multiplicand> factors =
      llvm::map_to_vector(listFactors(product), [&](const Multiplicand &each) {
        return splitScale(product, each);
      });
  if (!llvm::all_of(factors, isFloat8) ||
      factors[1].getType() != factors.back().getType() ||
      !getAccumulatorType(product.structure->anchor, 0).isF32())
    return false;
  setFactors(product, factors);
  return true;
}

bool matmul::hasF32Factors(const Contraction &product) {
  return product.lhs.getType().isF32() && product.rhs.getType().isF32() &&
         getAccumulatorType(product.structure->anchor, 0).isF32();
}

bool matmul::hasF64Factors(const Contraction &product) {
  return llvm::all_of(listFactors(product),
                      [](const Multiplicand &factor) {
                        return factor.getType().isF64();
                      }) &&
         getAccumulatorType(product.structure->anchor, 0).isF64();
}

bool matmul::allowsTf32(const Contraction &product, TargetAttr target) {
  return target.allows("tf32") || isMarkedTf32(product.structure->anchor);
}

//===- PackWeights.cpp - Several narrow constants to a byte ---------------===//

#include "lib/Preprocess/Preprocess.h"

#include "lib/Analysis/Pointwise.h"
#include "lib/Preprocess/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_PACKWEIGHTS
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Gives a byte for each element, or nothing.
static ArrayRef<char> getElementBytes(Attribute constant) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(constant))
    return resource.getData();
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant);
  return dense ? dense.getRawData() : ArrayRef<char>();
}

/// Earlier elements get the lower bits.
static bool packConstant(arith::ConstantOp constant) {
  constexpr int64_t kFewestElements = 1 << 18;
  auto type = dyn_cast<RankedTensorType>(constant.getType());
  if (!type || !type.getElementType().isSignlessIntOrFloat() ||
      type.getNumElements() <= kFewestElements)
    return false;
  int64_t bits = type.getElementTypeBitWidth(), count = 8 / bits;
  ArrayRef<char> elements = getElementBytes(constant.getValue());
  if ((bits != 2 && bits != 4) || type.getShape().back() % count != 0 ||
      std::ssize(elements) != type.getNumElements())
    return false;
  std::vector<uint8_t> bytes(elements.size() / count);
  for (int64_t index : llvm::seq(std::ssize(elements)))
    bytes[index / count] |= (elements[index] & llvm::maxUIntN(bits))
                            << index % count * bits;

  ImplicitLocOpBuilder builder(constant.getLoc(), constant);
  Type i8 = builder.getI8Type();
  SmallVector<int64_t> shape(type.getShape());
  shape.back() /= count;
  Value packed = arith::ConstantOp::create(
      builder, DenseElementsAttr::get(RankedTensorType::get(shape, i8),
                                      ArrayRef(bytes)));
  shape.push_back(count);
  auto unpack = [&](ImplicitLocOpBuilder &body, ValueRange byte,
                    ValueRange position) {
    Value shift = arith::MulIOp::create(
        body, arith::IndexCastOp::create(body, i8, position.back()),
        arith::ConstantIntOp::create(body, i8, bits));
    return body.createOrFold<arith::BitcastOp>(
        type.getElementType(),
        arith::TruncIOp::create(body, body.getIntegerType(bits),
                                arith::ShRUIOp::create(body, byte[0], shift)));
  };
  Value parts = createPointwise(
      builder, getAsIndexOpFoldResult(builder.getContext(), shape),
      type.getElementType(),
      {{packed, getDims(builder.getContext(), type.getRank())}}, unpack);
  SmallVector<ReassociationIndices> groups;
  for (int64_t dim : llvm::seq(type.getRank()))
    groups.push_back({dim});
  groups.back().push_back(type.getRank());
  IRRewriter(constant).replaceOp(
      constant, tensor::CollapseShapeOp::create(builder, parts, groups));
  return true;
}

namespace {
struct PackWeightsPass
    : Step<autotune::impl::PackWeightsBase<PackWeightsPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop))
      count += llvm::count_if(
          llvm::to_vector(block->getOps<arith::ConstantOp>()), packConstant);
    AUTOTUNE_COUNT(constantsPacked, count);
    return success();
  }
};
} // namespace

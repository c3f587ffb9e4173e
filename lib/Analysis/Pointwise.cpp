//===- Pointwise.cpp - Building a pointwise op ----------------------------===//

#include "lib/Analysis/Pointwise.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace autotune;

SmallVector<AffineExpr> autotune::getDims(MLIRContext *context, size_t count,
                                          size_t first) {
  return llvm::map_to_vector(llvm::seq(first, first + count), [&](size_t dim) {
    return getAffineDimExpr(dim, context);
  });
}

Value autotune::createPointwise(ImplicitLocOpBuilder &builder,
                                ArrayRef<OpFoldResult> sizes, Type elementType,
                                ArrayRef<MappedInput> inputs,
                                ElementBuilder body) {
  SmallVector<Value> tensors;
  SmallVector<AffineMap> maps;
  for (const MappedInput &input : inputs) {
    tensors.push_back(input.tensor);
    maps.push_back(
        AffineMap::get(sizes.size(), 0, input.indices, builder.getContext()));
  }
  maps.push_back(builder.getMultiDimIdentityMap(sizes.size()));
  Value empty = tensor::EmptyOp::create(builder, sizes, elementType);
  auto build = [&](OpBuilder &nested, Location location, ValueRange elements) {
    ImplicitLocOpBuilder inner(location, nested);
    SmallVector<Value> indices;
    for (size_t dim : llvm::seq(sizes.size()))
      indices.push_back(linalg::IndexOp::create(inner, dim));
    linalg::YieldOp::create(
        inner, body ? body(inner, elements.drop_back(), indices) : elements[0]);
    for (Value index : indices)
      if (index.use_empty())
        index.getDefiningOp()->erase();
  };
  return linalg::GenericOp::create(
             builder, empty.getType(), tensors, empty, maps,
             SmallVector<utils::IteratorType>(sizes.size(),
                                              utils::IteratorType::parallel),
             build)
      .getResult(0);
}

SmallVector<Value> autotune::inlineBody(OpBuilder &builder, Block &body,
                                        ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &op : llvm::drop_end(body))
    builder.clone(op, mapping);
  return llvm::map_to_vector(body.back().getOperands(), [&](Value each) {
    return mapping.lookupOrDefault(each);
  });
}

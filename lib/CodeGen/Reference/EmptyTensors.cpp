//===- EmptyTensors.cpp - Pieces without elements -------------------------===//
//
// Upstream bufferizes a pad or a concat into a view for each piece. An empty
// piece at the end then has an offset that the verifier rejects, as does any
// slice of an empty dimension.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Reference/EmptyTensors.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace autotune;

Value autotune::createZero(ImplicitLocOpBuilder &builder, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Value zero = createZero(builder, complex.getElementType());
    return complex::CreateOp::create(builder, type, zero, zero);
  }
  return arith::ConstantOp::create(builder, builder.getZeroAttr(type));
}

static SmallVector<Value> getDynamicSizes(OpBuilder &builder, Operation *op) {
  ReifiedRankedShapedTypeDims shapes;
  (void)reifyResultShapes(builder, op, shapes);
  SmallVector<Value> sizes;
  for (auto [declared, size] :
       llvm::zip_equal(getShape(op->getResult(0)), shapes.front()))
    if (ShapedType::isDynamic(declared))
      sizes.push_back(
          getValueOrCreateConstantIndexOp(builder, op->getLoc(), size));
  return sizes;
}

static void rewriteConcat(tensor::ConcatOp concat) {
  SmallVector<Value> pieces =
      llvm::filter_to_vector(concat.getInputs(), [&](Value piece) {
        return getShape(piece)[concat.getDim()] != 0;
      });
  IRRewriter rewriter(concat);
  if (!pieces.empty() && llvm::none_of(pieces, hasNoElements))
    concat.getInputsMutable().assign(pieces);
  else
    rewriter.replaceOpWithNewOp<tensor::EmptyOp>(
        concat, concat.getType(), getDynamicSizes(rewriter, concat));
}

static void rewritePad(tensor::PadOp pad) {
  IRRewriter rewriter(pad);
  auto padding = tensor::GenerateOp::create(
      rewriter, pad.getLoc(), pad.getType(), getDynamicSizes(rewriter, pad));
  padding.getBody().takeBody(pad.getRegion());
  rewriter.replaceOp(pad, padding);
}

/// There is no nearest element to read.
static void rewriteGather(tensor::ExtractOp gather) {
  ImplicitLocOpBuilder builder(gather.getLoc(), gather);
  IRRewriter(gather).replaceOp(gather, createZero(builder, gather.getType()));
}

void autotune::dropEmptyPieces(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<tensor::ConcatOp, tensor::ExtractOp, tensor::ExtractSliceOp,
             tensor::InsertSliceOp, tensor::PadOp>(op) ||
        op->getParentOfType<KernelOp>())
      return;
    if (auto concat = dyn_cast<tensor::ConcatOp>(op))
      rewriteConcat(concat);
    else if (auto gather = dyn_cast<tensor::ExtractOp>(op);
             gather && hasNoElements(gather.getTensor()) &&
             makeSignless(gather.getType()) == gather.getType())
      rewriteGather(gather);
    else if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
             slice && hasNoElements(slice))
      IRRewriter(op).replaceOpWithNewOp<tensor::EmptyOp>(op, slice.getType(),
                                                         slice.getSizes());
    else if (auto insert = dyn_cast<tensor::InsertSliceOp>(op);
             insert && hasNoElements(insert.getSource()))
      IRRewriter(op).replaceOp(op, insert.getDest());
    else if (auto pad = dyn_cast<tensor::PadOp>(op);
             pad && hasNoElements(pad.getSource()))
      rewritePad(pad);
  });
}

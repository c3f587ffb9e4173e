//===- Elements.cpp - Complex numbers, and integers with a sign -----------===//

#include "lib/Import/Elements.h"

#include "autotune/Analysis/Fusible.h"
#include "lib/Analysis/Pointwise.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

static void passPartsOfScalars(linalg::GenericOp op) {
  ImplicitLocOpBuilder outside(op.getLoc(), op);
  auto inside = ImplicitLocOpBuilder::atBlockBegin(op.getLoc(), op.getBody());
  auto rebuild = [&](Value scalar) -> Value {
    Value real = outside.createOrFold<complex::ReOp>(scalar);
    return complex::CreateOp::create(
        inside, scalar.getType(), real,
        outside.createOrFold<complex::ImOp>(scalar));
  };
  for (OpOperand *input : op.getDpsInputOperands())
    if (auto type = dyn_cast<ComplexType>(input->get().getType())) {
      BlockArgument argument = op.getMatchingBlockArgument(input);
      argument.replaceAllUsesWith(input->get());
      argument.setType(type.getElementType());
      input->set(outside.createOrFold<complex::ReOp>(input->get()));
    }
  op.walk([&](complex::ConstantOp constant) { constant->moveBefore(op); });
  inside.setInsertionPointToStart(op.getBody());
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op.getRegion(), captured);
  for (Value scalar : captured)
    if (isa<ComplexType>(scalar.getType()))
      replaceAllUsesInRegionWith(scalar, rebuild(scalar), op.getRegion());
}

void autotune::exposeComplexOps(Operation *root) {
  root->walk([](linalg::LinalgOp op) {
    IRRewriter rewriter(op);
    if (llvm::any_of(op->getOperands(), holdsComplex))
      if (auto general = linalg::generalizeNamedOp(rewriter, op);
          succeeded(general))
        op = *general;
    if (auto generic = dyn_cast<linalg::GenericOp>(*op))
      passPartsOfScalars(generic);
  });
}

void autotune::lowerSignCast(RewriterBase &rewriter, Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
  Value source = op->getOperand(0);
  Type type = getElementTypeOrSelf(op->getResult(0));
  rewriter.replaceOp(
      op,
      createPointwise(
          builder, tensor::getMixedSizes(builder, op->getLoc(), source), type,
          {{source, getDims(op->getContext(), getShape(source).size())}},
          [&](ImplicitLocOpBuilder &inner, ValueRange read, ValueRange) {
            return UnrealizedConversionCastOp::create(inner, type, read)
                .getResult(0);
          }));
}

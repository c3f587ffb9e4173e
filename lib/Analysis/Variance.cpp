//===- Variance.cpp - A mean, and then the squares around it --------------===//

#include "autotune/Analysis/Reduction.h"

#include "autotune/Analysis/KernelStructure.h"
#include "lib/Analysis/Scalar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace autotune;

bool autotune::isVariance(const Reduction &sum, const Reduction &squares) {
  Type type = sum.getTerm().getType();
  if (!sum.combiner.is<arith::AddFOp>() ||
      !squares.combiner.is<arith::AddFOp>() ||
      !isAllZeros(sum.op.getOutputs().front()) ||
      type != squares.getTerm().getType() ||
      type.getIntOrFloatBitWidth() < 32 || !sum.getColumns().isStatic())
    return false;
  IndexDomain domain(type.getContext());
  AffineExpr row = domain.addVariable(sum.getRows()),
             column = domain.addVariable(sum.getColumns());
  Scalar square(domain, squares, row, column);
  if (!square.getOp<arith::MulFOp>())
    return false;
  Scalar offset = square.getOperand(0), other = square.getOperand(1);
  if (offset != other || !offset.getOp<arith::SubFOp>())
    return false;
  Scalar x = offset.getOperand(0), mean = offset.getOperand(1),
         term(domain, sum, row, column);
  if (x != term || !mean.getOp<arith::DivFOp>())
    return false;
  Scalar total = mean.getOperand(0);
  std::optional<Reduction> source = total.getReduction(row);
  FloatAttr count;
  return source && source->op == sum.op &&
         mean.getOperand(1).isConstant(m_Constant(&count)) &&
         count.getValueAsDouble() == double(sum.columns) &&
         llvm::none_of(ArrayRef{square, offset, other, x, term, mean, total},
                       std::mem_fn(&Scalar::isRounded));
}

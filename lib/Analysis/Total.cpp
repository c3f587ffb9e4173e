//===- Total.cpp - Bodies that give a result for any data -----------------===//

#include "lib/Analysis/Total.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

void autotune::makeTotal(Operation *structured) {
  structured->getRegion(0).walk([&](Operation *op) {
    ImplicitLocOpBuilder builder(op->getLoc(), op),
        outside(op->getLoc(), structured);
    auto constant = [&](Type type, int64_t value) -> Value {
      return arith::ConstantOp::create(builder,
                                       builder.getIntegerAttr(type, value));
    };
    if (isa<cf::AssertOp>(op))
      return op->erase();
    if (auto gather = dyn_cast<tensor::ExtractOp>(op);
        gather && !structured->isAncestor(
                      gather.getTensor().getParentRegion()->getParentOp())) {
      for (auto [dim, index] : llvm::enumerate(gather.getIndicesMutable())) {
        Value size =
            outside.createOrFold<tensor::DimOp>(gather.getTensor(), dim);
        Value last =
            arith::SubIOp::create(builder, size, constant(size.getType(), 1));
        index.set(arith::MaxSIOp::create(
            builder, arith::MinSIOp::create(builder, index.get(), last),
            constant(size.getType(), 0)));
      }
    } else if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp,
                   arith::RemUIOp, arith::FloorDivSIOp, arith::CeilDivSIOp,
                   arith::CeilDivUIOp>(op) &&
               op->getResult(0).getType().isIntOrIndex()) {
      Value divisor = op->getOperand(1);
      Value isZero =
          arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, divisor,
                                constant(divisor.getType(), 0));
      op->setOperand(1, arith::SelectOp::create(builder, isZero,
                                                constant(divisor.getType(), 1),
                                                divisor));
    }
  });
}

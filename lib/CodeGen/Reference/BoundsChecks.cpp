//===- BoundsChecks.cpp - Stopping at an access out of bounds -------------===//

#include "lib/CodeGen/Reference/BoundsChecks.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"

using namespace mlir;

void autotune::addBoundsChecks(gpu::GPUModuleOp module) {
  SmallVector<RuntimeVerifiableOpInterface> accesses;
  module.walk([&](RuntimeVerifiableOpInterface op) {
    if (isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp, memref::LoadOp,
            memref::StoreOp, memref::SubViewOp>(op))
      accesses.push_back(op);
  });
  std::string mark = "out of bounds";
  for (RuntimeVerifiableOpInterface op : accesses) {
    OpBuilder builder(op);
    op.generateRuntimeVerification(
        builder, op.getLoc(), [&](Operation *, StringRef) { return mark; });
  }
  // An assertion would print a line for each thread.
  module.walk([&](cf::AssertOp check) {
    if (check.getMsg() != mark)
      return;
    ImplicitLocOpBuilder builder(check.getLoc(), check);
    auto branch =
        scf::IfOp::create(builder, check.getArg(), /*withElseRegion=*/true);
    builder.setInsertionPoint(branch.elseYield());
    LLVM::Trap::create(builder);
    check.erase();
  });
}

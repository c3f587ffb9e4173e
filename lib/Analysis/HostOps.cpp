//===- HostOps.cpp - The ops outside of kernels ---------------------------===//

#include "lib/Analysis/HostOps.h"

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace autotune;

bool autotune::isLinalg(Operation *op) {
  return isa_and_present<linalg::LinalgDialect>(op->getDialect());
}

bool autotune::isParallelLoop(Operation *op) {
  return isa<scf::ForallOp, scf::ParallelOp, affine::AffineParallelOp>(op);
}

SmallVector<Operation *>
autotune::listHostOps(Operation *root,
                      function_ref<bool(Operation *)> isClosed) {
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<KernelOp, gpu::LaunchOp, gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    ops.push_back(op);
    return isLinalg(op) || (isClosed && isClosed(op)) ? WalkResult::skip()
                                                      : WalkResult::advance();
  });
  return ops;
}

SmallVector<Block *>
autotune::listHostBlocks(ModuleOp module,
                         function_ref<bool(Operation *)> isClosed) {
  SmallVector<Block *> blocks;
  for (auto function : module.getOps<func::FuncOp>()) {
    size_t first = blocks.size();
    for (Operation *op : listHostOps(function, isClosed))
      if (!isLinalg(op) &&
          !isa_and_present<tensor::TensorDialect>(op->getDialect()) &&
          !(isClosed && isClosed(op)))
        for (Region &region : op->getRegions())
          llvm::append_range(blocks, llvm::make_pointer_range(region));
    std::reverse(blocks.begin() + first, blocks.end());
  }
  return blocks;
}

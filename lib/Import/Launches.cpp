//===- Launches.cpp - Taking in hand-written launches ---------------------===//

#include "lib/Import/Launches.h"

#include "autotune/Dialect/Autotune.h"
#include "autotune/Input/Files.h"
#include "lib/Import/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"

namespace autotune {
#define GEN_PASS_DEF_IMPORTLAUNCHES
#include "lib/Import/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Inlines the device functions that a kernel calls, unless they recurse.
static void inlineCallees(Operation *function) {
  constexpr int kMaxDepth = 16;
  // The gpu dialect does not say that a region may be inlined into its ops.
  struct Interface : InlinerInterface {
    using InlinerInterface::InlinerInterface;
    using InlinerInterface::isLegalToInline;
    bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
      return true;
    }
  } interface(function->getContext());
  InlinerConfig config;
  for (int depth = 0; depth < kMaxDepth; ++depth) {
    SmallVector<func::CallOp> calls;
    function->walk([&](func::CallOp call) { calls.push_back(call); });
    for (func::CallOp call : calls) {
      auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
          call, call.getCalleeAttr());
      if (callee && !callee.isExternal() &&
          succeeded(inlineCall(interface, config.getCloneCallback(), call,
                               callee, &callee.getBody())))
        call.erase();
    }
  }
}

/// Turns shared memory that is declared as a global into an attribution.
template <typename Kernel>
static void adoptSharedGlobals(Kernel kernel) {
  llvm::StringMap<Value> adopted;
  kernel.walk([&](memref::GetGlobalOp read) {
    MemRefType type = read.getType();
    if (type.getNumElements() == 0 ||
        !(gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type) ||
          nvgpu::NVGPUDialect::hasSharedMemoryAddressSpace(type)))
      return;
    Value &memory = adopted[read.getName()];
    if (!memory)
      memory = kernel.addWorkgroupAttribution(type, read.getLoc());
    read.replaceAllUsesWith(memory);
    read.erase();
  });
}

static void inlineKernel(RewriterBase &rewriter, gpu::LaunchFuncOp op,
                         gpu::GPUFuncOp function) {
  auto toIndex = [&](Value size) {
    return getValueOrCreateCastToIndexLike(rewriter, op.getLoc(),
                                           rewriter.getIndexType(), size);
  };
  gpu::KernelDim3 grid = op.getGridSizeOperandValues(),
                  block = op.getBlockSizeOperandValues();
  auto launch = gpu::LaunchOp::create(
      rewriter, op.getLoc(), toIndex(grid.x), toIndex(grid.y), toIndex(grid.z),
      toIndex(block.x), toIndex(block.y), toIndex(block.z),
      op.getDynamicSharedMemorySize(), Type(), ValueRange(),
      ValueRange(function.getWorkgroupAttributions()).getTypes(),
      ValueRange(function.getPrivateAttributions()).getTypes());
  IRMapping mapping;
  mapping.map(function.getArguments(), op.getKernelOperands());
  mapping.map(function.getWorkgroupAttributions(),
              launch.getWorkgroupAttributions());
  mapping.map(function.getPrivateAttributions(),
              launch.getPrivateAttributions());
  function.getBody().cloneInto(&launch.getBody(), mapping);
  rewriter.mergeBlocks(mapping.lookup(&function.front()),
                       &launch.getBody().front());
  for (auto exit : llvm::to_vector(launch.getBody().getOps<gpu::ReturnOp>())) {
    rewriter.setInsertionPoint(exit);
    rewriter.replaceOpWithNewOp<gpu::TerminatorOp>(exit);
  }
  rewriter.eraseOp(op);
}

/// Ops run in program order, which satisfies every dependency between them.
static void dropTokens(RewriterBase &rewriter, gpu::AsyncOpInterface op) {
  if (Value token = op.getAsyncToken(); token && !token.use_empty())
    token.replaceAllUsesWith(
        ub::PoisonOp::create(rewriter, op.getLoc(), token.getType(), nullptr));
}

static LogicalResult makeSynchronous(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  Location location = op->getLoc();
  if (auto async = dyn_cast<gpu::AsyncOpInterface>(op))
    dropTokens(rewriter, async);
  if (auto call = dyn_cast<gpu::LaunchFuncOp>(op)) {
    auto function = SymbolTable::lookupNearestSymbolFrom<gpu::GPUFuncOp>(
        call, call.getKernel());
    if (!function || call.hasClusterSize())
      return emitError(
          location, "only a gpu.func, launched without clusters, can be tuned");
    inlineCallees(function);
    adoptSharedGlobals(function);
    WalkResult reference =
        function.walk([](SymbolUserOpInterface user) -> WalkResult {
          return emitError(
              user.getLoc(),
              "a kernel can refer only to functions that can be inlined");
        });
    if (reference.wasInterrupted())
      return failure();
    inlineKernel(rewriter, call, function);
    return success();
  }
  auto launch = dyn_cast<gpu::LaunchOp>(op);
  if (launch) {
    inlineCallees(launch);
    adoptSharedGlobals(launch);
  }
  // A kernel takes a global as an operand.
  if (auto read = dyn_cast<memref::GetGlobalOp>(op);
      read && !read.getType().getMemorySpace()) {
    Block &entry = op->getParentOfType<func::FuncOp>().front();
    if (op->getBlock() != &entry)
      op->moveBefore(&entry.front());
    return success();
  }
  if (launch && launch.getAsyncToken()) {
    launch.getAsyncDependenciesMutable().clear();
    OperationState state(location, op->getName(), op->getOperands(), {},
                         op->getAttrs());
    state.addRegion()->takeBody(launch.getBody());
    rewriter.create(state);
  } else if (launch) {
    launch.getAsyncDependenciesMutable().clear();
    return success();
  } else if (auto allocation = dyn_cast<gpu::AllocOp>(op)) {
    allocation.getMemref().replaceAllUsesWith(memref::AllocOp::create(
        rewriter, location, allocation.getType(), allocation.getDynamicSizes(),
        allocation.getSymbolOperands()));
  } else if (auto release = dyn_cast<gpu::DeallocOp>(op)) {
    memref::DeallocOp::create(rewriter, location, release.getMemref());
  } else if (auto copy = dyn_cast<gpu::MemcpyOp>(op)) {
    memref::CopyOp::create(rewriter, location, copy.getSrc(), copy.getDst());
  } else if (auto fill = dyn_cast<gpu::MemsetOp>(op)) {
    linalg::FillOp::create(rewriter, location, fill.getValue(), fill.getDst());
  } else if (!isa<gpu::WaitOp, gpu::HostRegisterOp, gpu::HostUnregisterOp>(
                 op)) {
    return success();
  }
  rewriter.eraseOp(op);
  return success();
}

LogicalResult autotune::prepareLaunches(ModuleOp module) {
  if (isTuned(module))
    return success();
  IRRewriter rewriter(module.getContext());
  for (auto function : module.getOps<func::FuncOp>())
    if (function
            .walk([&](Operation *op) {
              return WalkResult(makeSynchronous(rewriter, op));
            })
            .wasInterrupted())
      return failure();
  for (auto kernels :
       llvm::make_early_inc_range(module.getOps<gpu::GPUModuleOp>()))
    kernels.erase();
  module.walk([](ub::PoisonOp token) {
    if (token.use_empty())
      token.erase();
  });
  return success();
}

namespace {
struct ImportLaunchesPass
    : ModulePass<autotune::impl::ImportLaunchesBase<ImportLaunchesPass>> {
  LogicalResult run(ModuleOp module) override {
    // This is the first pass, and the later ones recurse into regions.
    if (failed(verifyDepth(module)) ||
        (!isTuned(module) && failed(prepareLaunches(module))))
      return failure();
    AUTOTUNE_COUNT(launches, countOps<gpu::LaunchOp>(module));
    return success();
  }
};
} // namespace

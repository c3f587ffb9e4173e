//===- Lowering.cpp - From the LLVM dialect to machine code ---------------===//

#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Passes/PassBuilder.h"

using namespace mlir;
using namespace autotune;

void autotune::optimize(llvm::Module &module, llvm::TargetMachine &machine,
                        bool unrolls) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = unrolls;
  tuning.SLPVectorization = true;
  // LLVM 22 vectorizes a masked `a[i % 8]` as if the index never wrapped.
  tuning.LoopVectorization = false;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(cycles);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);
  llvm::ModulePassManager passes;
  // At a copy of an array as a value, the fast instruction selector gives up.
  if (machine.getOptLevel() == llvm::CodeGenOptLevel::None)
    cantFail(builder.parsePassPipeline(
        passes, "function(sroa,instsimplify,early-cse,memcpyopt,dce)"));
  else
    passes = builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3);
  passes.run(module, modules);
}

FailureOr<std::string>
autotune::emitMachineCode(Operation *module, llvm::TargetMachine &machine,
                          function_ref<llvm::Error(llvm::Module &)> link) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  std::unique_ptr<llvm::Module> code = translateModuleToLLVMIR(module, context);
  if (!code)
    return failure();
  code->setTargetTriple(machine.getTargetTriple());
  code->setDataLayout(machine.createDataLayout());
  if (llvm::Error error = link ? link(*code) : llvm::Error::success())
    return emitError(module->getLoc(), toString(std::move(error)));
  optimize(*code, machine);

  SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  machine.addPassesToEmitFile(passes, stream, nullptr,
                              machine.getTargetTriple().isNVPTX()
                                  ? llvm::CodeGenFileType::AssemblyFile
                                  : llvm::CodeGenFileType::ObjectFile);
  passes.run(*code);
  return bytes.str().str();
}

void autotune::addScalarExpansion(OpPassManager &passes, bool isForGpu) {
  passes.addPass(createConvertLinalgToLoopsPass());
  passes.addPass(createConvertVectorToSCFPass());
  passes.addPass(createForallToForLoopPass());
  passes.addPass(memref::createExpandStridedMetadataPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(createExpandScalarOps(isForGpu));
  passes.addPass(createSCFToControlFlowPass());
}

void autotune::expandCollectives(gpu::GPUModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isa<gpu::AllReduceOp, gpu::SubgroupReduceOp, gpu::GlobalIdOp,
            gpu::SubgroupIdOp>(op))
      ops.push_back(op);
  });
  RewritePatternSet patterns(module.getContext());
  populateGpuAllReducePatterns(patterns);
  populateGpuGlobalIdPatterns(patterns);
  populateGpuSubgroupIdPatterns(patterns);
  populateGpuLowerSubgroupReduceToShufflePatterns(patterns,
                                                  /*subgroupSize=*/32);
  if (!ops.empty())
    (void)applyPatternsGreedily(module, std::move(patterns));
}

void autotune::lowerCopies(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](memref::CopyOp copy) {
    rewriter.setInsertionPoint(copy);
    if (isa<MemRefType>(copy.getSource().getType()) &&
        isa<MemRefType>(copy.getTarget().getType()))
      rewriter.replaceOpWithNewOp<linalg::CopyOp>(copy, copy.getSource(),
                                                  copy.getTarget());
  });
}

static void lowerSplit(memref::ExpandShapeOp op) {
  IRRewriter rewriter(op);
  auto source = memref::ExtractStridedMetadataOp::create(rewriter, op.getLoc(),
                                                         op.getSrc());
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape(), strides = sizes;
  AffineExpr a, b;
  bindSymbols(op.getContext(), a, b);
  for (auto [group, outer] : llvm::zip_equal(
           op.getReassociationIndices(), source.getConstifiedMixedStrides())) {
    OpFoldResult stride = outer;
    for (int64_t dim : llvm::reverse(group)) {
      strides[dim] = stride;
      stride = affine::makeComposedFoldedAffineApply(
          rewriter, op.getLoc(), a * b, {stride, sizes[dim]});
    }
  }
  Value view = memref::ReinterpretCastOp::create(
      rewriter, op.getLoc(), source.getBaseBuffer(),
      source.getConstifiedMixedOffset(), sizes, strides);
  rewriter.replaceOpWithNewOp<memref::CastOp>(op, op.getType(), view);
}

void autotune::lowerDynamicSplits(Operation *root) {
  root->walk([](memref::ExpandShapeOp op) {
    auto isDynamic = [&](int64_t dim) {
      return op.getType().isDynamicDim(dim);
    };
    if (llvm::any_of(op.getReassociationIndices(),
                     [&](ArrayRef<int64_t> group) {
                       return llvm::count_if(group, isDynamic) > 1;
                     }))
      lowerSplit(op);
  });
}

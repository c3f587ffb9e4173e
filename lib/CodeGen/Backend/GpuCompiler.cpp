//===- GpuCompiler.cpp - From a gpu.module to a cubin ---------------------===//
//
// Upstream's `gpu-module-to-binary` is not used: it drops ptxas's log, and
// takes a cubin that a full disk cut short for a success.
//
//===----------------------------------------------------------------------===//

#include "autotune/Target/Toolchain.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "runtime/Tuner/Process/MemoryFile.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace mlir;
using namespace autotune;

/// `gpu.func` cannot say this, so it is added after the lowering.
static void passTensorMapsByValue(gpu::GPUModuleOp module,
                                  const LaunchPlan &plan) {
  Builder builder(module.getContext());
  auto bytes =
      LLVM::LLVMArrayType::get(builder.getI8Type(), sizeof(EncodedTensorMap));
  for (const Launch &launch : plan.launches) {
    auto function = module.lookupSymbol<LLVM::LLVMFuncOp>(launch.entry);
    for (BlockArgument map :
         function.getArguments().take_back(launch.tensorMaps.size()))
      function.setArgAttrs(
          map.getArgNumber(),
          {builder.getNamedAttr(LLVM::LLVMDialect::getByValAttrName(),
                                TypeAttr::get(bytes)),
           builder.getNamedAttr(
               LLVM::LLVMDialect::getAlignAttrName(),
               builder.getI64IntegerAttr(alignof(EncodedTensorMap))),
           builder.getNamedAttr(NVVM::NVVMDialect::getGridConstantAttrName(),
                                builder.getUnitAttr())});
  }
}

/// libdevice has no power of integers. Upstream's pass adds one to the outer
/// module, where kernels cannot reach it until it is moved.
static LogicalResult expandIntegerPowers(ModuleOp container,
                                         gpu::GPUModuleOp module) {
  if (!module.walk([](math::IPowIOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    return success();
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  passes.addPass(createConvertMathToFuncs());
  if (failed(passes.run(container)))
    return failure();
  for (auto helper :
       llvm::make_early_inc_range(container.getOps<func::FuncOp>()))
    helper->moveBefore(&module.getBody()->front());
  return success();
}

/// libdevice asks for its settings by calls, which LLVM answers with zero. That
/// is right for flushing subnormals, but would make square roots approximate.
static void askForExactRoots(llvm::Module &module) {
  llvm::Function *reflect = module.getFunction("__nvvm_reflect");
  if (!reflect)
    return;
  for (llvm::User *call : llvm::make_early_inc_range(reflect->users()))
    if (StringRef setting;
        llvm::getConstantStringInfo(call->getOperand(0), setting) &&
        setting.starts_with("__CUDA_PREC_")) {
      call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), 1));
      cast<llvm::Instruction>(call)->eraseFromParent();
    }
}

static llvm::Error linkLibdevice(llvm::Module &module, StringRef path) {
  if (llvm::none_of(module, [](const llvm::Function &function) {
        return function.getName().starts_with("__nv_");
      }))
    return llvm::Error::success();
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> library =
      llvm::getLazyIRFileModule(path, problem, module.getContext());
  if (!library)
    return llvm::createStringError(path + ": " + problem.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  auto internalize = [](llvm::Module &linked, const llvm::StringSet<> &added) {
    llvm::internalizeModule(linked, [&](const llvm::GlobalValue &value) {
      return !added.contains(value.getName());
    });
  };
  if (llvm::Linker::linkModules(module, std::move(library),
                                llvm::Linker::LinkOnlyNeeded, internalize))
    return llvm::createStringError("cannot link " + path);
  askForExactRoots(module);
  // Such a call assembles, and gives garbage.
  for (const llvm::Function &function : module)
    for (const llvm::User *user : function.users())
      if (const auto *call = dyn_cast<llvm::CallBase>(user);
          call && call->getCalledOperand() == &function &&
          call->getFunctionType() != function.getFunctionType())
        return llvm::createStringError(function.getName() +
                                       " does not take these types");
  return llvm::Error::success();
}

/// The largest number that comes just before `unit` in ptxas's log.
static int64_t findLargest(StringRef log, StringRef unit) {
  int64_t largest = 0;
  for (StringRef before : llvm::split(log.rsplit(unit).first, unit))
    if (int64_t number = 0; llvm::to_integer(before.rsplit(' ').second, number))
      largest = std::max(largest, number);
  return largest;
}

static llvm::Expected<CompiledKernel> assemble(const CudaToolkit &toolkit,
                                               StringRef ptx, StringRef arch,
                                               GeneratedKernel &kernel,
                                               StageObserver observer) {
  if (observer)
    observer("candidate.ptx", ptx);
  MemoryFile input(ptx), output;
  // A reference runs once.
  const char *level = kernel.isReference ? "-O0" : "-O3";
  llvm::Expected<std::string> run =
      runTool({toolkit.ptxas, "-arch=" + arch.str(), level, "-v", "-o",
               output.getPath(), input.getPath()});
  bool hasFailed = !run;
  std::string log = hasFailed ? toString(run.takeError()) : *run;
  if (observer)
    observer("ptxas.log", log);
  // With serialized instructions it would be right, at a fraction of its speed.
  if (hasFailed ||
      StringRef(log).contains("wgmma.mma_async instructions are serialized"))
    return llvm::createStringError(StringRef(log).trim());
  return CompiledKernel{std::move(kernel.plan),
                        output.read(),
                        {findLargest(log, " registers"),
                         findLargest(log, " bytes spill stores")}};
}

/// The built-in generators write only such ops.
static bool hasOnlyScalarOps(gpu::GPUModuleOp module) {
  return !module
              .walk([](Operation *op) {
                bool isScalar = llvm::is_contained(
                    {"arith", "gpu", "llvm", "math", "nvvm", "scf"},
                    op->getName().getDialectNamespace());
                return isScalar && !isa<scf::ForallOp>(op)
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              })
              .wasInterrupted();
}

FailureOr<CompiledKernel> autotune::compileForGpu(GeneratedKernel &kernel,
                                                  StringRef arch,
                                                  StageObserver observer) {
  // Upstream's lowering and translation look at the enclosing module.
  gpu::GPUModuleOp module = kernel.module.release();
  OwningOpRef<ModuleOp> container = ModuleOp::create(module.getLoc());
  container->push_back(module);
  FailureOr<CudaToolkit> toolkit =
      orDiagnose(module.getLoc(), CudaToolkit::find());
  if (failed(toolkit))
    return failure();

  if (failed(expandIntegerPowers(*container, module)))
    return failure();
  // The result is verified once, rather than after each pass.
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  // A pass with nothing to lower still walks and folds everything.
  if (hasOnlyScalarOps(module)) {
    passes.addPass(createExpandScalarOps(/*isForGpu=*/true));
    passes.addPass(createSCFToControlFlowPass());
  } else {
    passes.addPass(createConvertNVGPUToNVVMPass());
    addScalarExpansion(passes, /*isForGpu=*/true);
  }
  passes.addNestedPass<gpu::GPUModuleOp>(createConvertGpuOpsToNVVMOps());
  // libdevice lacks a few, such as those that count bits.
  passes.addPass(createConvertMathToLLVMPass());
  // The first pass also leaves transfers and contractions of vectors as they
  // are.
  if (module
          .walk([](VectorUnrollOpInterface op) {
            return isa<vector::VectorDialect>(op->getDialect())
                       ? WalkResult::interrupt()
                       : WalkResult::advance();
          })
          .wasInterrupted()) {
    passes.addPass(createConvertVectorToLLVMPass());
    passes.addPass(createConvertToLLVMPass());
  }
  passes.addPass(createConvertNVVMToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  if (failed(passes.run(*container)) || failed(verify(*container)))
    return failure();
  passTensorMapsByValue(module, kernel.plan);

  FailureOr<std::string> ptx =
      emitMachineCode(module, *createGpuMachine(arch), [&](llvm::Module &code) {
        return linkLibdevice(code, toolkit->libdevice);
      });
  if (failed(ptx))
    return failure();
  return orDiagnose(module.getLoc(),
                    assemble(*toolkit, *ptx, arch, kernel, observer));
}

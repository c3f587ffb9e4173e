//===- Machines.cpp - LLVM's target machines ------------------------------===//

#include "lib/Target/Machines.h"

#include "autotune/Target/Targets.h"

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace autotune;

std::string autotune::getHostFeatures() {
  SmallVector<std::string> features;
  for (const auto &[name, isPresent] : llvm::sys::getHostCPUFeatures()) {
    // Their conversion to bf16 flushes subnormal numbers to zero.
    bool isInexact = name == "avx512bf16" || name == "avxneconvert";
    features.push_back((isPresent && !isInexact ? "+" : "-") + name.str());
  }
  llvm::sort(features);
  return llvm::join(features, ",");
}

static std::unique_ptr<llvm::TargetMachine>
createMachine(const llvm::Triple &triple, StringRef chip, StringRef features,
              bool isJit = false) {
  [[maybe_unused]] static const bool isInitialized = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return !llvm::InitializeNativeTarget() &&
           !llvm::InitializeNativeTargetAsmPrinter();
  }();
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    llvm::reportFatalUsageError(Twine(error));
  llvm::TargetOptions options;
  options.UseInitArray = true;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, chip, features, options, llvm::Reloc::PIC_, std::nullopt,
      llvm::CodeGenOptLevel::Aggressive, isJit));
}

std::unique_ptr<llvm::TargetMachine> autotune::createHostMachine() {
  return createMachine(llvm::Triple(llvm::sys::getProcessTriple()),
                       llvm::sys::getHostCPUName(), getHostFeatures());
}

std::unique_ptr<llvm::TargetMachine> autotune::createJitMachine() {
  return createMachine(llvm::Triple(llvm::sys::getProcessTriple()),
                       llvm::sys::getHostCPUName(), getHostFeatures(),
                       /*isJit=*/true);
}

std::unique_ptr<llvm::TargetMachine> autotune::createPortableMachine() {
  return createMachine(llvm::Triple(llvm::sys::getProcessTriple()), "", "");
}

std::unique_ptr<llvm::TargetMachine>
autotune::createGpuMachine(StringRef arch) {
  return createMachine(llvm::Triple("nvptx64-nvidia-cuda"), arch,
                       getPtxFeature(arch));
}

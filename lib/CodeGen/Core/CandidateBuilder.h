//===- CandidateBuilder.h - A candidate's functions and plan ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_CANDIDATEBUILDER_H
#define AUTOTUNE_LIB_CODEGEN_CORE_CANDIDATEBUILDER_H

#include "autotune/CodeGen/Core/Generator.h"
#include "lib/CodeGen/Core/Evaluator.h"

namespace autotune {

/// The inside of one kernel function, while it is being built.
struct KernelFunction {
  KernelFunction(mlir::gpu::GPUFuncOp op, mlir::Type indexType,
                 bool allowsFastMath);
  KernelFunction(const KernelFunction &) = delete;

  /// Where launches overlap, this waits until the kernels ahead have ended.
  /// Every thread must pass it before it touches global memory, though it may
  /// prefetch. A function that never calls this waits at its start.
  void waitForEarlierKernels();
  /// Says that the evaluator reads an argument only once.
  void stream(mlir::BlockArgument argument);

  mlir::gpu::GPUFuncOp op;
  bool startsEarly = false;
  /// Set by a generator whose every block keeps a processor busy for
  /// microseconds, however few elements the kernel has.
  bool hasBusyBlocks = false;
  Emitter emit;
  Addressing addressing;
  /// Has the kernel's arguments bound.
  Evaluator evaluator;
  /// The kernel's arguments and results, then the scratch buffers. A scalar or
  /// a memref is itself the `pointer`.
  llvm::SmallVector<Buffer> buffers;
  /// The launch's own scalars, which follow the kernel's symbols.
  Values scalars;
  Values tensorMaps;
};

class CandidateBuilder {
public:
  CandidateBuilder(const KernelStructure &structure, TargetAttr target);

  /// Positions in `KernelFunction::buffers`. All scratch buffers must be added
  /// before the first launch.
  unsigned getResultBuffer(unsigned result) const;
  unsigned
  addScratch(mlir::Type elementType, const Size &elements,
             LaunchPlan::Contents contents = LaunchPlan::Contents::Any);

  /// Adds a function, and a launch of it after those so far. `launch.entry` is
  /// a suffix for its name. The kernel's symbols become its first scalars.
  void addLaunch(Launch launch,
                 llvm::function_ref<void(KernelFunction &)> body);

  /// Launches the last function again, with other scalars of its own.
  void repeatLaunch(const Size &blocks, llvm::ArrayRef<Size> scalars);

  void setVendorCall(const VendorCall &call) {
    generated.plan.vendorCall = call;
  }
  void setCycles(const Size &cycles) { generated.plan.cycles = cycles; }

  /// For a generator that runs a user's code, and has emitted an error.
  void fail() { hasFailed = true; }
  mlir::FailureOr<GeneratedKernel> finish();

private:
  mlir::Type chooseIndexType() const;
  bool mayCrowd(const Launch &launch, bool hasBusyBlocks) const;

  const KernelStructure &structure;
  TargetAttr target;
  GeneratedKernel generated;
  bool hasFailed = false;
  /// The arguments, the results and the scratch buffers. Only a tensor has a
  /// number of elements.
  llvm::SmallVector<mlir::Type> types;
  Shape elementCounts;
};

/// Collects the results of a kernel at points of its loops, and then stores
/// them together. Loads thus come before stores, as working in place needs.
class ResultWriter {
public:
  ResultWriter(const KernelStructure &structure, KernelFunction &function);

  /// Runs the epilogue. With an anchor, its results must have been bound.
  void add(llvm::ArrayRef<mlir::AffineExpr> loops, Int condition);
  /// The same for one element of one result.
  void add(unsigned result, llvm::ArrayRef<mlir::AffineExpr> position,
           Int condition);
  void flush();
  /// Neighbours get the same value, which lets their stores merge.
  Int requireBoth(Int a, Int b);

private:
  Int isZero(mlir::AffineExpr index);
  Store locate(ScatterOp scatter, llvm::ArrayRef<mlir::AffineExpr> position);

  const KernelStructure &structure;
  KernelFunction &function;
  llvm::SmallVector<llvm::SmallVector<Store>> stores;
  ScopedCache<std::pair<mlir::Value, mlir::Value>, Int> conditions;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_CANDIDATEBUILDER_H

//===- Original.h - Running an untuned program ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_EXECUTION_ORIGINAL_H
#define AUTOTUNE_LIB_EXECUTION_ORIGINAL_H

#include "autotune/Execution/Program.h"

namespace autotune {

/// An entry on tensors or memrefs, lowered plainly with wide sums. With a
/// `gpuArch`, its large ops run on the GPU. Each form is compiled at its first
/// run, from a copy of the module.
class Original {
public:
  Original(mlir::func::FuncOp entry, llvm::StringRef gpuArch,
           llvm::StringRef allow);

  /// The positions of the arguments that are memrefs.
  llvm::ArrayRef<unsigned> getWritableArguments() const { return writable; }

  /// Also gives error bounds, if they can be carried through the program.
  mlir::FailureOr<Observations> run(llvm::ArrayRef<Array> arguments);
  /// Errs on purpose, as far as a right program could in the last `run`.
  mlir::FailureOr<Observations> runPerturbed(std::vector<Array> arguments,
                                             int64_t seed);

private:
  mlir::FailureOr<Observations>
  runAs(std::unique_ptr<Program> &program, llvm::ArrayRef<Array> arguments,
        llvm::function_ref<void(mlir::func::FuncOp)> instrument);

  mlir::func::FuncOp entry;
  std::string gpuArch, allow;
  llvm::SmallVector<unsigned> writable;
  std::unique_ptr<Program> bounded, perturbed;
  unsigned runs = 0;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_EXECUTION_ORIGINAL_H

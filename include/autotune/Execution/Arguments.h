//===- Arguments.h - The values that an entry is run with -------*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_ARGUMENTS_H
#define AUTOTUNE_EXECUTION_ARGUMENTS_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Input/Settings.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// The public functions, but for the `NAME_init` of the device ABI.
llvm::SmallVector<mlir::func::FuncOp> listEntries(mlir::ModuleOp module);

/// The function `name`, or without one `main`, or else the only public one.
mlir::FailureOr<mlir::func::FuncOp> findEntry(mlir::ModuleOp module,
                                              llvm::StringRef name);

/// Whether `autotune-apply` gave the function the device ABI.
bool hasDeviceAbi(mlir::func::FuncOp function);

/// The arguments that the function had before its ABI was changed.
mlir::ValueRange getInputs(mlir::func::FuncOp function);

/// Makes a value for each input. Those not given are random, in a way that
/// suits their use in `function`.
mlir::FailureOr<std::vector<Array>>
makeArguments(mlir::func::FuncOp function, const ArgumentOptions &options);

} // namespace autotune

#endif // AUTOTUNE_EXECUTION_ARGUMENTS_H

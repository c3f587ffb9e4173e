//===- Arguments.h - The values that an entry is run with -------*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_ARGUMENTS_H
#define AUTOTUNE_EXECUTION_ARGUMENTS_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Execution/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// What the user says about one argument, as `FUNC:ARG=VALUE`.
struct ArgumentSetting {
  static llvm::Expected<ArgumentSetting> parse(llvm::StringRef text);

  std::string function;
  unsigned position = 0;
  std::string value;
};

llvm::Error parseSettings(llvm::ArrayRef<std::string> texts,
                          std::vector<ArgumentSetting> &settings);

/// Parses `4x512`.
llvm::Expected<llvm::SmallVector<int64_t>> parseShape(llvm::StringRef text);

/// The public functions, but for the `NAME_init` of the device ABI.
llvm::SmallVector<mlir::func::FuncOp> listEntries(mlir::ModuleOp module);

/// The function `name`, or without one `main`, or else the only public one.
mlir::FailureOr<mlir::func::FuncOp> findEntry(mlir::ModuleOp module,
                                              llvm::StringRef name);

/// Whether `autotune-apply` gave the function the device ABI.
bool hasDeviceAbi(mlir::func::FuncOp function);

/// The arguments that the function had before its ABI was changed.
mlir::ValueRange getInputs(mlir::func::FuncOp function);

struct ArgumentOptions {
  std::vector<ArgumentSetting> shapes;
  /// Each value is a number or the path of a `.npy` file.
  std::vector<ArgumentSetting> inputs;
  uint64_t seed = 0;
  bool onlyPositive = false;
  Draw draw = Draw::Usual;
};

/// Reads a `.npy` file that must hold elements of `type`.
llvm::Expected<Array> readArray(llvm::StringRef path, ElementType type);

/// Makes a value for each input. Those not given are random, in a way that
/// suits their use in `function`.
mlir::FailureOr<std::vector<Array>>
makeArguments(mlir::func::FuncOp function, const ArgumentOptions &options);

} // namespace autotune

#endif // AUTOTUNE_EXECUTION_ARGUMENTS_H

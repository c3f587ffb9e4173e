//===- CInterface.h - The C functions for one tuned function ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_EXECUTION_CINTERFACE_H
#define AUTOTUNE_LIB_EXECUTION_CINTERFACE_H

#include "lib/HostLowering/HostLowering.h"

namespace autotune {

class CInterface {
public:
  /// A call takes the arguments, the results, the dynamic dimensions, the
  /// dynamic strides, any scratch memory and any stream. A query takes the same
  /// scalars, dimensions and strides, and then the place for its answer.
  enum class Kind : uint8_t {
    Call,
    CallWithScratch,
    ResultShapes,
    ScratchBytes
  };

  /// Emits an error if C cannot pass one of the function's arguments.
  static mlir::LogicalResult checkTypes(mlir::func::FuncOp function);

  /// If the function needs scratch memory, it gains arguments for the caller's.
  CInterface(mlir::func::FuncOp function, bool isDeviceAbi,
             RuntimeCalls &builder);

  /// Whether an argument or a result has a dynamic size or stride.
  bool isDynamic() const;
  bool has(Kind kind) const;

  /// Gives `wrapper` its arguments and its body, which returns a status. The
  /// builder must be in that body. Returns the parameters as C declares them.
  std::string define(mlir::func::FuncOp wrapper, Kind kind);

private:
  mlir::Value addParameter(mlir::Type type, const llvm::Twine &declaration);
  mlir::Value addArray(unsigned position);
  llvm::SmallVector<mlir::Value> addNumbers(unsigned position,
                                            llvm::StringRef what,
                                            llvm::ArrayRef<int64_t> declared);
  llvm::SmallVector<mlir::Value> takeArguments(bool isQuery);
  void checkPointer(unsigned position, mlir::Value pointer, mlir::Value array);
  void answer(Kind kind, mlir::ValueRange sizes, mlir::Value into);
  void continueUnlessFailed();

  mlir::func::FuncOp function;
  /// Null for a function that an earlier release tuned.
  mlir::func::FuncOp sizeFunction;
  bool isDeviceAbi;
  RuntimeCalls &builder;
  /// Of the function's inputs and results, without the stream.
  llvm::SmallVector<mlir::Type> types;
  unsigned inputCount = 0;
  bool takesScratch = false;

  /// These belong to the wrapper that is being defined.
  mlir::func::FuncOp current;
  std::string parameters;
  llvm::SmallVector<mlir::Value> pointers;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_EXECUTION_CINTERFACE_H

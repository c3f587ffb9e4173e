//===- RuntimeCalls.h - Emitting launches and runtime calls -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TRANSFORMS_APPLY_RUNTIMECALLS_H
#define AUTOTUNE_LIB_TRANSFORMS_APPLY_RUNTIMECALLS_H

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace autotune {

/// Whether `module` is an output of `autotune-apply` that uses the device.
bool isTuned(mlir::ModuleOp module);

/// The property of a binary that lists the liberties that it may have taken.
constexpr llvm::StringLiteral kAllowProperty = "allow";

/// Wraps a compiled kernel for the module that launches it.
mlir::gpu::BinaryOp createBinary(mlir::OpBuilder &builder,
                                 mlir::Location location, llvm::StringRef name,
                                 TargetAttr target, llvm::StringRef binary);

/// Emits the calls of runtime/Launch/Runtime.h, and declares what they need in
/// the module. Device memory and streams are `!llvm.ptr`.
class RuntimeCalls : public mlir::ImplicitLocOpBuilder {
public:
  explicit RuntimeCalls(mlir::ModuleOp module);

  mlir::Type getPointerType() { return getType<mlir::LLVM::LLVMPointerType>(); }
  mlir::Value getI64(int64_t value);
  /// Of the memref's first element.
  mlir::Value getAddress(mlir::Value memref);
  mlir::Value getAddressAsInteger(mlir::Value memref);
  /// The bytes from the memref's first element to the end of its last.
  mlir::Value getSpanBytes(mlir::Value memref);

  /// Returns null if `result` is.
  mlir::Value call(llvm::StringRef name, mlir::Type result,
                   mlir::ValueRange arguments);

  mlir::Value getThreadStream();
  mlir::Value allocate(mlir::Value bytes, mlir::Value stream);
  /// Waits for the stream first.
  void release(mlir::Value pointer, mlir::Value stream);
  void copy(mlir::Value to, mlir::Value from, mlir::Value bytes,
            mlir::Value stream);
  void wait(mlir::Value stream);

  /// The address of a word that starts as null, for the runtime's own use.
  mlir::Value getSlot(mlir::SymbolOpInterface owner, llvm::StringRef purpose);
  /// Device memory that is allocated at its first use, and kept for `owner`.
  mlir::Value getScratch(mlir::SymbolOpInterface owner, int64_t bytes);
  /// The device's copy of a constant, which is uploaded at its first use. A
  /// splat is uploaded as one element.
  mlir::Value getConstant(mlir::memref::GlobalOp global);

  /// `params` are the kernel's operands, then its scratch buffers. A `shape`
  /// replaces the launch's: the grid, the block, and any shared memory.
  void launch(llvm::StringRef kernel, const Launch &launch,
              mlir::ValueRange params, mlir::Value stream,
              mlir::ValueRange shape = {});

  mlir::SymbolTable &getSymbols() { return symbols; }

private:
  /// Returns the global that `make` built at the first request for this
  /// subject and purpose. Its name is no key, since users choose names too.
  template <typename Make>
  auto getGlobal(mlir::Attribute subject, llvm::StringRef purpose, Make make);
  mlir::Value getPersistent(mlir::SymbolOpInterface owner, int64_t bytes,
                            mlir::Value pattern, int64_t patternBytes);
  mlir::Value encode(const TensorMap &map, mlir::Value buffer);

  mlir::SymbolTable symbols;
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::StringAttr>,
                 mlir::Operation *>
      globals;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_TRANSFORMS_APPLY_RUNTIMECALLS_H

//===- RuntimeCalls.h - Emitting launches and runtime calls -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_RUNTIMECALLS_H
#define AUTOTUNE_LIB_HOSTLOWERING_RUNTIMECALLS_H

#include "autotune/Dialect/Autotune.h"
#include "lib/CodeGen/Backend/CallBuilder.h"
#include "runtime/Tuner/Plan/FollowPlan.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace autotune {

/// The property of a binary that lists the relaxations that it may have taken.
constexpr llvm::StringLiteral kAllowProperty = "allow";

/// The runtime's functions that later steps look for.
constexpr llvm::StringLiteral kCheckSizeName = "mgpuCheckSize";
constexpr llvm::StringLiteral kScratchName = "mgpuMemScratch";

bool isCallOf(mlir::Operation *op, llvm::StringRef name);

/// The call that gets the scratch memory of a function of the device ABI, or
/// null if it needs none. Only arithmetic and checks come before it.
mlir::LLVM::CallOp findScratchCall(mlir::Block &entry);

/// Wraps a compiled kernel for the module that launches it.
mlir::gpu::BinaryOp createBinary(mlir::OpBuilder &builder,
                                 mlir::Location location, llvm::StringRef name,
                                 TargetAttr target, llvm::StringRef binary);

/// Emits the calls of runtime/Shipped/Launch/Runtime.h, and declares what they
/// need in the module. Device memory and streams are `!llvm.ptr`.
class RuntimeCalls : public CallBuilder {
public:
  using CallBuilder::CallBuilder;

  /// Of the memref's first element.
  mlir::Value getAddress(mlir::Value memref);
  mlir::Value getAddressAsInteger(mlir::Value memref);
  /// The bytes from the memref's first element to the end of its last.
  mlir::Value getSpanBytes(mlir::Value memref);

  /// A memref whose first element is at `pointer`. It takes an `i64` for each
  /// dynamic size and, unless the layout is the identity, each dynamic stride.
  mlir::Value viewAsArray(mlir::Value pointer, mlir::MemRefType type,
                          mlir::ValueRange sizes,
                          mlir::ValueRange strides = {});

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
  /// The same memory, which grows if it has less than `bytes`.
  mlir::Value growScratch(mlir::SymbolOpInterface owner, mlir::Value bytes);
  /// The device's copy of a constant, which is uploaded at its first use. A
  /// splat is uploaded as one element.
  mlir::Value getConstant(mlir::memref::GlobalOp global);

  /// Clears `bytes` at `pointer`, rounded up to whole words.
  void zero(mlir::Value pointer, mlir::Value bytes, mlir::Value stream);
  /// Fails at run time unless `min <= size <= max` and `divisor` divides it.
  /// The message begins with `subject`.
  mlir::LLVM::CallOp checkSize(const llvm::Twine &subject, mlir::Value size,
                               mlir::Value min, mlir::Value max,
                               int64_t divisor = 1);
  /// Fails at run time if one of the dynamic `sizes` of an array is negative,
  /// or if no memory could hold the array.
  void checkShape(const llvm::Twine &array, mlir::MemRefType type,
                  mlir::ValueRange sizes);
  /// Fails at run time unless the `i1` holds.
  void checkCondition(llvm::StringRef message, mlir::Value holds);
  /// The address of a C string.
  mlir::Value getText(const llvm::Twine &text);

  /// Lets the next launch start early, by `mgpuOrderNextLaunch`.
  void startNextEarly(llvm::ArrayRef<int64_t> footprint);

  void multiply(const VendorProduct &product, mlir::ValueRange buffers,
                mlir::Value stream);

  using BoundLaunch = Launcher<mlir::Value>::BoundLaunch;
  /// A `shape` replaces the launch's: the grid, the block, and any shared
  /// memory.
  void launch(llvm::StringRef kernel, const BoundLaunch &bound,
              mlir::Value stream, mlir::ValueRange shape = {});
  /// The address of a new array of the words, each of 64 bits.
  mlir::Value putOnStack(llvm::ArrayRef<mlir::Value> words);

private:
  /// The address of constant words.
  mlir::Value getTable(llvm::ArrayRef<int64_t> words, llvm::StringRef name);
  mlir::Value getPersistent(mlir::SymbolOpInterface owner, int64_t bytes,
                            mlir::Value pattern, int64_t patternBytes);
  mlir::Value encode(const Launcher<mlir::Value>::BoundTensorMap &bound);
};

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_RUNTIMECALLS_H

//===- HostLowering.h - The steps of autotune-apply -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H
#define AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H

#include "autotune/Input/Settings.h"
#include "lib/HostLowering/EntryValues.h"
#include "lib/HostLowering/RuntimeCalls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Bufferizes, and frees the buffers that this creates where their end is
/// known.
mlir::LogicalResult bufferizeProgram(mlir::ModuleOp module);

/// Frees the buffer, unless it is freed already or is of use after its block.
/// No callee may keep it. Returns whether it did.
bool freeAfterLastUse(mlir::Value buffer);

/// If `value` is all of an allocation in `block`, makes `destination`, which
/// has the type of `value`, take that allocation's place. The allocation is
/// left without uses.
bool computeInPlace(mlir::Value value, mlir::Value destination,
                    mlir::Block *block, EntryValues &entry);

/// Makes the function write its results to new arguments, and return nothing.
mlir::LogicalResult moveResultsToArguments(mlir::func::FuncOp function,
                                           RuntimeCalls &runtime);

/// Checks the dynamic sizes of the function's allocations, views and copies, as
/// far as they are known at its start. With the device ABI, it checks every
/// slice.
void addSizeChecks(mlir::func::FuncOp function, RuntimeCalls &runtime,
                   bool isDeviceAbi);

/// Marks the check of a dynamic dimension of a result, whose bounds are that
/// dimension's size.
constexpr llvm::StringLiteral kResultSizeAttrName = "result_size";

/// Declares the function's *size function*, which `autotune-hoist-checks` later
/// defines. It takes the function's inputs, reads only their dimensions and the
/// scalars, and makes the function's checks. It returns, as `i64`s, the bytes
/// of scratch memory and then each dynamic dimension of each result.
void declareSizeFunction(mlir::func::FuncOp function, RuntimeCalls &runtime);
/// Returns null if the function has none.
mlir::func::FuncOp findSizeFunction(mlir::func::FuncOp function);

/// Replaces the function's calls of `kernels` with launches and copies.
mlir::LogicalResult placeData(mlir::func::FuncOp function,
                              RuntimeCalls &runtime,
                              const mlir::SymbolTable &kernels,
                              bool isDeviceAbi);

/// Whether the global is a constant, or the result of such a call.
bool staysOnDevice(mlir::memref::GlobalOp global);

/// Whether a function of the device ABI does nothing but call several kernels.
/// Once its data is placed, it can then replay as a CUDA graph.
bool isWorthReplaying(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H

//===- KernelAbi.h - How memrefs are passed to kernels ----------*- C++ -*-===//
//
// A memref is passed as the address of its first element, then an `i64` for
// each of its dynamic sizes, then one for each of its dynamic strides.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_DIALECT_KERNELABI_H
#define AUTOTUNE_DIALECT_KERNELABI_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace autotune {

/// The parameters for arguments of `types`. A tensor is just its address.
llvm::SmallVector<mlir::Type> getParameterTypes(mlir::TypeRange types);

/// Takes the parameters of one argument off `params`, and returns the memref or
/// scalar that they stand for.
mlir::Value takeArgument(mlir::ImplicitLocOpBuilder &builder, mlir::Type type,
                         mlir::ValueRange &params);

/// A memref of the static `type` whose storage starts at `pointer`.
mlir::Value viewAsMemRef(mlir::ImplicitLocOpBuilder &builder,
                         mlir::Value pointer, mlir::MemRefType type);

/// The parameters that follow the address of `memref`.
llvm::SmallVector<mlir::Value>
getDynamicParameters(mlir::ImplicitLocOpBuilder &builder, mlir::Value memref);

} // namespace autotune

#endif // AUTOTUNE_DIALECT_KERNELABI_H

//===- Autotune.h - The autotune dialect ------------------------*- C++ -*-===//

#ifndef AUTOTUNE_DIALECT_AUTOTUNE_H
#define AUTOTUNE_DIALECT_AUTOTUNE_H

#include "runtime/Tuner/Plan/Candidate.h"
#include "runtime/Tuner/Plan/LaunchPlan.h"
#include "runtime/Tuner/Plan/Signature.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace autotune {
/// The largest value of a symbol that declares none.
constexpr int64_t kMaxSymbol = int64_t{1} << 40;
} // namespace autotune

#define GET_ATTRDEF_CLASSES
#include "autotune/Dialect/AutotuneAttrs.h.inc"

#include "autotune/Dialect/AutotuneDialect.h.inc"

#define GET_OP_CLASSES
#include "autotune/Dialect/AutotuneOps.h.inc"

namespace autotune {

constexpr llvm::StringLiteral kTargetAttrName = "autotune.target";
constexpr llvm::StringLiteral kOnHostAttrName = "autotune.on_host";

/// Marks a call whose inputs are constant, and whose results only kernels read.
constexpr llvm::StringLiteral kOnceAttrName = "autotune.once";
constexpr llvm::StringLiteral kSampleAttrName = "autotune.sample";
constexpr llvm::StringLiteral kScheduleAttrName = "autotune.schedule";

/// Marks a move of data that is worth doing ahead of the kernels that
/// read it, and not on their way in.
constexpr llvm::StringLiteral kRelayoutAttrName = "autotune.relayout";

/// Marks a reduction or a scan whose body combines its accumulators with as
/// many inputs, and is associative.
constexpr llvm::StringLiteral kAssociativeAttrName = "autotune.associative";
/// On an `arith.mulf` in a contraction, allows what `--allow=tf32` does.
constexpr llvm::StringLiteral kTf32AttrName = "autotune.tf32";
/// The passes of `autotune-apply` leave these for each other: on a kernel, the
/// symbol of its code; on a function, that of the function to run once before
/// it, and that it is worth replaying as a CUDA graph.
constexpr llvm::StringLiteral kBinaryAttrName = "autotune.binary";
constexpr llvm::StringLiteral kPrecomputationAttrName =
    "autotune.precomputation";
constexpr llvm::StringLiteral kReplayAttrName = "autotune.replay";

/// The parts of a kernel's contract, which `autotune.kernel` describes.
constexpr llvm::StringLiteral kSymbolsAttrName = "autotune.symbols";
constexpr llvm::StringLiteral kShapeAttrName = "autotune.shape";
constexpr llvm::StringLiteral kTiesAttrName = "autotune.ties";
constexpr llvm::StringLiteral kKindAttrName = "autotune.kind";
constexpr llvm::StringLiteral kVariantsAttrName = "autotune.variants";
constexpr llvm::StringLiteral kLimitAttrName = "autotune.limit";
constexpr llvm::StringLiteral kSizeAttrName = "autotune.size";
/// On a function's argument, an `#autotune.range` for each dimension, or one
/// for an integer.
constexpr llvm::StringLiteral kRangesAttrName = "autotune.ranges";

/// A chain of reductions over the same rows is a `Reduction`. A `Scatter` is an
/// `autotune.scatter`, or has loops that do not give each element of its output
/// one accumulator.
enum class KernelKind : uint8_t {
  Pointwise,
  Reduction,
  Contraction,
  Attention,
  Scatter,
  Nest,
  HandWritten,
  Scan,
  Sort,
};

inline llvm::ArrayRef<llvm::StringLiteral> getNames(KernelKind) {
  static constexpr llvm::StringLiteral names[] = {
      "pointwise", "reduction",    "contraction", "attention", "scatter",
      "nest",      "hand-written", "scan",        "sort"};
  return names;
}

/// The argument that a result of a kernel or of a call is tied to.
std::optional<unsigned> getTiedArgument(mlir::Operation *op, unsigned result);

/// Whether `module` is an output of `autotune-apply` that uses the device.
bool isTuned(mlir::ModuleOp module);

/// Whether a kernel that works in place can take a value of `type`.
bool isInPlaceArgument(mlir::Type type);

/// Nothing if kernels cannot take or give elements of `type`.
std::optional<ElementType> getElementType(mlir::Type type);

/// Whether the type, or that of its elements, is a float of at most eight bits.
/// Processors only convert these, and LLVM knows them as integers.
bool isMinifloat(mlir::Type type);

/// The bits that one element takes in memory. Its type must be one that kernels
/// take.
int64_t getStorageBits(mlir::Type elementType);

/// The bytes that a scalar, or a static tensor or memref, takes in memory. Its
/// element type must be one that kernels take.
int64_t getByteSize(mlir::Type type);

/// Takes the sign from an integer type, or from the elements of an array.
mlir::Type makeSignless(mlir::Type type);

/// Whether the op only says that integers are signed, unsigned or signless.
bool isSignCast(mlir::Operation *op);

/// The tensor type that a kernel sees for a memref. Other types are unchanged.
mlir::Type getKernelType(mlir::Type type);

} // namespace autotune

#endif // AUTOTUNE_DIALECT_AUTOTUNE_H

//===- Instructions.h - Hopper's instructions, by their purpose -*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_INSTRUCTIONS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_INSTRUCTIONS_H

#include "lib/CodeGen/NVGPU/GlobalMatrix.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

#include <variant>

namespace autotune::hopper {

constexpr int64_t kWarpgroupThreads = 128;
/// One wgmma computes this many rows, over this much of the depth.
constexpr int64_t kWgmmaRows = 64;
constexpr int64_t kWgmmaK = 16;
/// Tiles in shared memory are made of swizzled lines of this size.
constexpr int64_t kLineBytes = 128;
constexpr int64_t kLineElements = 64;
constexpr int64_t kBarrierBytes = 8;

/// For a matrix of 16-bit elements, in boxes of `lines` by `kLineElements`.
TensorMap getTensorMap(const GlobalMatrix &matrix, int64_t lines);
Values getPosition(const GlobalMatrix &matrix, Int batch, Int line,
                   Int element);

/// An operand of wgmma in shared memory.
struct MatrixDescriptor {
  Int bits;
  /// Whether its lines run along the depth.
  bool isKMajor;

  /// The same matrix from `steps` times `kWgmmaK` further along the depth.
  MatrixDescriptor advance(int64_t steps) const;
  MatrixDescriptor moveBy(Int bytes) const;
};

/// The factors of one wgmma.
struct Term {
  /// In shared memory, or in four registers as mma.sync has it.
  std::variant<MatrixDescriptor, mlir::ValueRange> lhs;
  MatrixDescriptor rhs;
};

/// Shared memory is addressed by byte offsets into the dynamic allocation.
class Instructions {
public:
  Instructions(Emitter &emit, const SharedMemory &shared)
      : emit(emit), shared(shared) {}

  /// The same in a whole warp, in a way that ptxas can see.
  Int getWarpgroupIndex();
  void setRegisterCount(unsigned count, bool isIncrease);
  void syncBlock();
  /// These meet at a named barrier. One that signals does not wait.
  void syncWarpgroups(Int barrier, int64_t count);
  void signalWarpgroups(Int barrier, int64_t count);
  void syncCluster();

  void initBarrier(Int barrier, int64_t arrivals);
  void publishBarriers();
  void waitBarrier(Int barrier, Int parity);
  void arrive(Int barrier);
  void arriveInBlock(Int barrier, Int rank);
  void arriveExpecting(Int barrier, int64_t bytes);
  /// Arrives once the thread's cp.async so far are done.
  void arriveAfterCopies(Int barrier);
  void waitForCopies();

  void prefetchTensorMap(mlir::Value map);
  /// Copies a box to the same place in each of the cluster's first `blocks`.
  void loadBox(Int to, mlir::Value map, mlir::ValueRange position, Int barrier,
               int64_t blocks);
  void storeBox(mlir::Value map, Int from, mlir::ValueRange position);
  /// Waits until all but `pending` of the thread's stores have read their data.
  void waitForStores(unsigned pending);
  /// Writes four 8 by 8 matrices, given as a pair of elements per thread.
  void storeMatrices(Int line, llvm::ArrayRef<mlir::Value> elements);
  /// Makes ordinary writes to shared memory visible to the copy engine and
  /// wgmma.
  void publishToAsyncProxy();

  /// `start` is in a swizzled tile of this `depth`.
  MatrixDescriptor describe(Int start, bool isKMajor,
                            int64_t depth = kLineElements);
  /// Its contents are undefined.
  mlir::Value makeAccumulator(int64_t columns);
  /// For an accumulator that a loop carries. If that starts undefined, ptxas
  /// before 12.9 serializes the loop's wgmmas.
  mlir::Value makeZeroAccumulator(int64_t columns);
  void beginMultiplies();
  /// Sums the terms in the accumulator, on top of its contents if `adds`.
  mlir::Value multiply(llvm::ArrayRef<Term> terms, mlir::Type elementType,
                       mlir::Value accumulator, Int adds);
  void commitMultiplies();
  void waitForMultiplies(unsigned pending);
  /// Keeps LLVM from moving uses of the registers across this point. Without it
  /// after the last wait, ptxas serializes the wgmmas.
  mlir::Value pin(mlir::Value accumulator);
  Values getSums(mlir::Value accumulator);

private:
  /// Runs `text` on the accumulator's registers in place, and on more operands.
  mlir::Value update(mlir::Value accumulator, llvm::StringRef text,
                     mlir::ValueRange operands, llvm::StringRef constraints);
  mlir::Value getAddress(Int offset) const { return shared.getAddress(offset); }

  Emitter &emit;
  const SharedMemory &shared;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_INSTRUCTIONS_H

//===- Sorter.h - Sorting rows of integers ----------------------*- C++ -*-===//
//
// An *entry* is an unsigned integer with a key in its high bits and the key's
// position in its low ones. No two in a row are equal, so any network sorts
// them stably, and a step of it is a minimum and a maximum.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORTER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORTER_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune::sort {

class EntryFormat {
public:
  EntryFormat(mlir::MLIRContext *context, unsigned keyBits, const Size &length);

  /// `key` is taken as unsigned.
  Int pack(Int key, Int position) const {
    return (key.to(type) << positionBits) | position.to(type);
  }
  Int getKey(Int entry) const { return entry >> positionBits; }
  Int getPosition(Int entry) const {
    return entry ^ (getKey(entry) << positionBits);
  }
  /// An entry that comes after all others.
  Int getPadding(Emitter &emit) const { return emit.getInt(-1, type); }

  mlir::IntegerType type;

private:
  unsigned positionBits;
};

/// An entry, and where it is in its sorted row. It exists only if `isInside`.
struct Ranked {
  mlir::AffineExpr rank;
  Int entry, isInside;
};

struct SortShape {
  Size countTiles() const { return length.ceilDiv(tile); }
  int64_t getThreads() const { return tile / items; }
  /// Short rows share a block.
  int64_t getTeams() const { return std::max<int64_t>(128 / getThreads(), 1); }
  int64_t getSharedBytes(mlir::Type entry) const {
    return getThreads() > kWarpThreads ? getTeams() * tile * getByteSize(entry)
                                       : 0;
  }

  /// Only the first `count` of each sorted row are wanted.
  Size rows, length, count;
  /// The entries that one team sorts, and that one of its threads holds. Both
  /// are powers of two.
  int64_t tile, items;
};

class Sorter {
public:
  using Reader = llvm::function_ref<Int(KernelFunction &, mlir::AffineExpr row,
                                        mlir::AffineExpr position)>;
  using Writer = llvm::function_ref<void(KernelFunction &, mlir::AffineExpr row,
                                         llvm::ArrayRef<Ranked>)>;

  /// Adds the scratch, and so must come before any launch. A tile is made no
  /// larger than the longest row needs.
  Sorter(CandidateBuilder &candidate, SortShape shape, EntryFormat format);

  void addLaunches(llvm::StringRef suffix, Reader read, Writer write);

private:
  void sortTiles(KernelFunction &function, Reader read, Writer write);
  void merge(KernelFunction &function, Int pass, Writer write);
  void finish(KernelFunction &function, Int half, mlir::AffineExpr row,
              mlir::AffineExpr first, mlir::ValueRange entries, Writer write);
  mlir::AffineExpr getRowStart(KernelFunction &function, Int half,
                               mlir::AffineExpr row) const;

  CandidateBuilder &candidate;
  SortShape shape;
  EntryFormat format;
  /// If a row may have several tiles: room for two copies of all of them.
  std::optional<unsigned> scratch;
};

/// The shape with its tile cut down to what the longest row needs.
SortShape fitTile(SortShape shape);

} // namespace autotune::sort

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORTER_H

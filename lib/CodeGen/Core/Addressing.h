//===- Addressing.h - From indices to loads and stores ----------*- C++ -*-===//
//
// Indices stay symbolic until they reach memory. That shows which elements are
// neighbours, so generators read and write scalars, and get vector accesses.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_ADDRESSING_H
#define AUTOTUNE_LIB_CODEGEN_CORE_ADDRESSING_H

#include "autotune/Analysis/IndexDomain.h"
#include "lib/CodeGen/Core/Emitter.h"

namespace autotune {

/// Smaller weights may stay in L2 from one call to the next.
constexpr int64_t kStreamedBytes = 4 << 20;

/// A dense array in global memory, aligned to 16 bytes.
struct Buffer {
  mlir::Value pointer;
  mlir::Type elementType;
  /// If their number is known only at run time, this divides it.
  int64_t elements = 0;
  /// Whether it is read only once, and so should be the first to leave L2.
  bool isStreamed = false;
};

struct Store {
  mlir::AffineExpr offset;
  mlir::Value value;
  /// Null for always.
  Int condition;
};

/// Remembers values that were emitted, and reuses those that are in scope.
template <typename Key, typename Result = mlir::Value>
class ScopedCache {
public:
  template <typename Make>
  Result getOrEmit(Emitter &emitter, const Key &key, Make make) {
    if (auto found = entries.find(key); found != entries.end())
      if (found->second.first->isAncestor(
              emitter.getInsertionBlock()->getParent()))
        return found->second.second;
    Result result = make();
    entries[key] = {emitter.getInsertionBlock()->getParent(), result};
    return result;
  }

private:
  llvm::DenseMap<Key, std::pair<mlir::Region *, Result>> entries;
};

class Addressing {
public:
  /// `indexType` must hold every offset and index in the kernel.
  Addressing(Emitter &emitter, mlir::Type indexType)
      : emitter(emitter), domain(emitter.getContext()), indexType(indexType) {}

  const IndexDomain &getDomain() const { return domain; }
  mlir::Type getIndexType() const { return indexType; }

  /// Gives the value of each of the kernel's symbols.
  void setSymbols(mlir::ValueRange values);
  Int materialize(const Size &size) {
    return materialize(domain.getExpr(size));
  }

  /// Names a value that is known to be in `[0, extent)`.
  mlir::AffineExpr addVariable(Int value, const Size &extent);
  Int materialize(mlir::AffineExpr expr);

  /// Whether `index` is in `[0, extent)`; null if it always is.
  Int isInRange(mlir::AffineExpr index, const Size &extent);
  /// `index` where that is in `[0, extent)`, and elsewhere some index that is.
  mlir::AffineExpr clamp(mlir::AffineExpr index, const Size &extent);

  mlir::Value getAddress(const Buffer &buffer, mlir::AffineExpr offset) {
    return getAddress(buffer, domain.decompose(offset));
  }
  /// The element must exist, and the buffer must not change while the value is
  /// in scope.
  mlir::Value load(const Buffer &buffer, mlir::AffineExpr offset);
  /// The same for an element that is known to be in `[0, extent)`, as an index.
  mlir::AffineExpr loadIndex(const Buffer &buffer, mlir::AffineExpr offset,
                             const Size &extent);
  /// Neighbouring elements under the same condition are stored together.
  void store(const Buffer &buffer, llvm::ArrayRef<Store> stores);

private:
  /// Neighbours that are in or out of range together, and so share one test.
  struct Groups {
    mlir::AffineExpr index;
    Size count;
    int64_t width;
  };
  Groups group(mlir::AffineExpr index, const Size &extent) const;
  mlir::Value getAddress(const Buffer &buffer, LinearForm offset);

  Emitter &emitter;
  IndexDomain domain;
  mlir::Type indexType;
  llvm::SmallVector<Int> variables, symbols;
  using Bounded = std::pair<mlir::AffineExpr, mlir::AffineExpr>;
  ScopedCache<mlir::AffineExpr, Int> materialized;
  ScopedCache<Bounded, Int> conditions;
  ScopedCache<Bounded, mlir::AffineExpr> clamped;
  ScopedCache<std::pair<mlir::Value, mlir::AffineExpr>> loaded;
  ScopedCache<std::pair<mlir::Value, mlir::AffineExpr>, mlir::AffineExpr>
      indices;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_ADDRESSING_H

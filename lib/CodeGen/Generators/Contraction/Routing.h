//===- Routing.h - Rows that each pick their weights ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_ROUTING_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_ROUTING_H

#include "autotune/Analysis/Contraction.h"
#include "lib/CodeGen/NVGPU/TileScheduler.h"

namespace autotune {

/// A grouped product, in which each row takes its right factor from a table, as
/// a token does from a mixture of experts:
///
///   out[m, n] += lhs[m, k] * table[group[m], k, n]
///
/// As a `Contraction`, that is a batch of products with one row each. Two
/// launches deal the rows out to tiles that each have one group, and the main
/// launch takes those tiles as its batches.
class Routing {
public:
  /// It keeps the reference.
  static std::optional<Routing> match(const Contraction &product);

  /// Counts the tiles that there can be, whatever the groups are.
  Size countTiles() const;
  MatmulShape::List getList() const { return {listBuffer, groups}; }

  void addScratch(CandidateBuilder &candidate);
  void addLaunches(CandidateBuilder &candidate) const;

  /// Gives the product's row at a place in a tile. An empty place gets the
  /// last.
  mlir::AffineExpr getRow(KernelFunction &function, mlir::AffineExpr tile,
                          mlir::AffineExpr place) const;
  Int hasRow(KernelFunction &function, mlir::AffineExpr tile,
             mlir::AffineExpr place) const;
  /// Gives each index of the right factor's gathers, for one `group`.
  llvm::DenseMap<mlir::Value, mlir::AffineExpr>
  getIndices(mlir::AffineExpr group,
             llvm::ArrayRef<mlir::AffineExpr> loops) const;

  Size groups;
  /// Each tile has this many places.
  int64_t tileRows = 1;

private:
  explicit Routing(const Contraction &product) : product(&product) {}
  bool addIndex(mlir::Value value, const Size &size);
  /// An empty place holds the number of rows.
  mlir::AffineExpr readPlace(KernelFunction &function, mlir::AffineExpr tile,
                             mlir::AffineExpr place) const;
  void forEachMember(KernelFunction &function,
                     llvm::function_ref<void(Int row)> body) const;
  void count(KernelFunction &function) const;
  void deal(KernelFunction &function) const;

  const Contraction *product;
  /// In the anchor's body, this is the row's group, and these are its loops.
  mlir::Value index;
  llvm::SmallVector<std::pair<mlir::Value, unsigned>, 2> counters;
  unsigned countsBuffer = 0, listBuffer = 0, rowsBuffer = 0;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_ROUTING_H

//===- SymbolSet.h - The symbols of one block -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_SYMBOLSET_H
#define AUTOTUNE_LIB_PREPROCESS_SYMBOLSET_H

#include "autotune/Analysis/Sizes.h"

namespace autotune {

/// Adds `autotune.symbol` ops to a block, and narrows or removes them as it
/// learns what they must satisfy. The IR is its only state, so each change
/// shows in the next `findSize`.
class SymbolSet {
public:
  /// `count` numbers the symbols of all the function's blocks.
  SymbolSet(mlir::Block &block, unsigned &count) : block(block), count(count) {}

  /// Makes a symbol of an index that is never negative.
  mlir::Value add(mlir::OpBuilder &builder, mlir::Value index,
                  RangeAttr usual = {});
  bool holdsAllOf(const Size &size) const {
    return llvm::all_of(size.listSymbols(),
                        [&](unsigned each) { return symbols.contains(each); });
  }
  /// Computes `size`, whose symbols must come before the builder's place.
  mlir::Value createValue(mlir::OpBuilder &builder, const Size &size) const;

  /// Takes it as given that `requirement`, which is of the op at `location`,
  /// holds whenever the block runs. Returns whether that changed a symbol.
  bool assume(const Requirement &requirement, mlir::Location location);
  /// The same, for `size` being a multiple of `divisor`.
  bool assumeMultiple(const Size &size, int64_t divisor);

private:
  /// A size as `slope * (symbol / unit) + rest`, where the unit is the symbol's
  /// divisor and the rest lacks the symbol.
  struct Line {
    SymbolOp symbol;
    int64_t slope, unit;
    Size rest;
  };
  /// Lists the ways to write `size` so, the latest symbol first.
  llvm::SmallVector<Line> listLines(const Size &size) const;
  bool narrow(SymbolOp symbol, int64_t min, int64_t max, int64_t divisor);
  mlir::Operation *findFirstUse(SymbolOp symbol) const;
  mlir::Operation *moveBeforeUses(const Size &size, SymbolOp symbol);
  bool replace(SymbolOp symbol, const Size &size, mlir::Location location);
  bool raiseMin(const Size &size);
  bool solve(const Line &line, mlir::Location location);
  bool replaceBySurplus(const Line &line, mlir::Location location);

  mlir::Block &block;
  unsigned &count;
  llvm::DenseMap<unsigned, SymbolOp> symbols;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_SYMBOLSET_H

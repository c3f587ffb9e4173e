//===- RegisterTile.h - A tile spread over registers ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_REGISTERTILE_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_REGISTERTILE_H

#include "lib/CodeGen/Core/Emitter.h"

namespace autotune {

/// Tensor cores give each warp strips of this many rows.
constexpr int64_t kStripRows = 16;

/// The distance of an element from the first one that its thread holds.
struct TileOffset {
  bool operator==(const TileOffset &) const = default;
  int64_t row = 0, column = 0;
};

/// The row and the column of a thread's first element.
struct ThreadOrigin {
  mlir::AffineExpr row, column;
};

/// Says which element of a tile each of a thread's registers holds.
struct RegisterLayout {
  /// Both mma.sync and wgmma leave a warp with strips, here `pitch` rows apart.
  /// Of every eight columns of a strip, lane l has four registers: columns
  /// 2 (l % 4) and the next, in row l / 4 and then in the row 8 below.
  static RegisterLayout getAccumulator(int64_t strips, int64_t columns,
                                       int64_t pitch = kStripRows);
  /// Gives the layout of a vector with a value for each of the thread's rows.
  RegisterLayout getColumnVector() const;

  /// These are the sizes of the whole tile, with other threads' elements.
  int64_t rows = 0, columns = 0;
  /// There is one for each register, in the order that instructions expect.
  llvm::SmallVector<TileOffset, 0> offsets;
  /// This many neighbouring lanes share each row, if it can be reduced.
  int64_t rowLanes = 0;
  int64_t stripPitch = kStripRows;
};

/// A thread's share of a tile. Operations emit their ops and give a new tile.
class RegisterTile {
public:
  using Combiner = llvm::function_ref<mlir::Value(mlir::Value, mlir::Value)>;

  RegisterTile(Emitter &emit, RegisterLayout layout, Values registers)
      : layout(std::move(layout)), registers(std::move(registers)),
        emit(&emit) {}
  static RegisterTile splat(Emitter &emit, const RegisterLayout &layout,
                            mlir::Value value) {
    return {emit, layout, Values(layout.offsets.size(), value)};
  }
  Emitter &getEmitter() const { return *emit; }

  mlir::Value &operator[](TileOffset at) { return registers[find(at)]; }
  mlir::Value operator[](TileOffset at) const { return registers[find(at)]; }
  /// A slice must start and end where the layout repeats, as at a strip.
  RegisterTile slice(TileOffset corner, int64_t rows, int64_t columns) const;
  RegisterTile sliceRows(int64_t first, int64_t count) const {
    return slice({first, 0}, count, layout.columns);
  }
  RegisterTile sliceColumns(int64_t first, int64_t count) const {
    return slice({0, first}, layout.rows, count);
  }
  void setSlice(TileOffset corner, const RegisterTile &part);

  /// These visit the registers in order, singly or as neighbours in a row.
  void forEach(llvm::function_ref<void(TileOffset, mlir::Value)> body) const;
  void forEachPair(
      llvm::function_ref<void(TileOffset, mlir::ValueRange)> body) const;
  RegisterTile map(llvm::function_ref<mlir::Value(mlir::Value)> body) const;
  RegisterTile
  map(llvm::function_ref<mlir::Value(TileOffset, mlir::Value)> body) const;
  /// If `other` is a column vector, it is repeated along the rows.
  RegisterTile zip(const RegisterTile &other, Combiner combine) const;

  /// Folds the thread's own elements of each row into a column vector.
  template <typename Op>
  RegisterTile reduceRows(RegisterTile vector) const {
    forEach([&](TileOffset at, mlir::Value element) {
      mlir::Value &total = vector[{at.row, 0}];
      total = Op::create(*emit, total, element);
    });
    return vector;
  }
  /// Combines the values of the lanes that share a row, and gives each of them
  /// the result.
  template <typename Op>
  RegisterTile reduceLanes() const {
    assert(layout.rowLanes > 0 && "a row must lie in neighbouring lanes");
    return map([&](mlir::Value value) {
      for (int64_t mask = 1; mask < layout.rowLanes; mask *= 2)
        value = Op::create(*emit, value, emit->shuffleXor(value, mask));
      return value;
    });
  }

  /// These put each pair of neighbours into one vector, which has the offset of
  /// the first, and take them out again.
  RegisterTile packPairs() const;
  RegisterTile unpackPairs() const;

  RegisterLayout layout;
  Values registers;

private:
  size_t find(TileOffset at) const;

  Emitter *emit;
};

/// Adds two floats, or two integers.
mlir::Value addSums(Emitter &emit, mlir::Value a, mlir::Value b);

/// These work on floats, and repeat a column vector as `zip` does.
RegisterTile operator-(const RegisterTile &a, const RegisterTile &b);
RegisterTile operator*(const RegisterTile &a, const RegisterTile &b);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_REGISTERTILE_H

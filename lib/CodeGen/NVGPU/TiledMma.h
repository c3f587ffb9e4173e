//===- TiledMma.h - Products of tiles in registers --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_TILEDMMA_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_TILEDMMA_H

#include "lib/CodeGen/NVGPU/RegisterTile.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

namespace autotune {

/// For every type, one mma.sync or wgmma covers this much of K.
constexpr int64_t kMmaKBytes = 32;

/// The operands of one round of instructions: A is M x K, and B is N x K.
struct Fragments {
  RegisterTile a, b;
};

/// Computes a thread's share of C += A B, with operands that pass through its
/// registers. Loading is apart from multiplying, so that they can overlap.
class TiledMma {
public:
  virtual ~TiledMma() = default;

  /// Gives how much of K one set of fragments covers.
  virtual int64_t getFragmentK() const = 0;
  virtual RegisterTile getZeros() const = 0;
  virtual Fragments load(const SharedTile &a, const SharedTile &b,
                         int64_t k) const = 0;
  virtual RegisterTile multiply(const Fragments &fragments,
                                RegisterTile c) const = 0;
};

/// A warp multiplies on tensor cores, with ldmatrix and mma.sync.
class WarpMma final : public TiledMma {
public:
  /// This is the warp's part of the block's tile of C.
  struct Share {
    Int row, column;
    int64_t rows, columns;
  };
  /// A and B have one type, but each may be unsigned. f32 is rounded to tf32.
  struct Types {
    mlir::Type element;
    bool isAUnsigned = false, isBUnsigned = false;
  };

  WarpMma(Emitter &emit, const Share &share, const Types &types)
      : emit(emit), share(share), types(types) {}

  int64_t getFragmentK() const override {
    return kMmaKBytes / getByteSize(types.element);
  }
  RegisterTile getZeros() const override;
  Fragments load(const SharedTile &a, const SharedTile &b,
                 int64_t k) const override;
  RegisterTile multiply(const Fragments &fragments,
                        RegisterTile c) const override;

  /// These go over all of K. An A in registers comes from `toOperandA`.
  RegisterTile multiply(const SharedTile &a, const SharedTile &b,
                        RegisterTile c) const;
  RegisterTile multiply(const RegisterTile &a, const SharedTile &b,
                        RegisterTile c) const;

private:
  RegisterTile loadFragment(const SharedTile &tile, int64_t k, bool isA) const;
  RegisterTile loadF64Fragment(const SharedTile &tile, int64_t k,
                               bool isA) const;
  RegisterTile loadTf32Fragment(const SharedTile &b, int64_t k) const;

  Emitter &emit;
  Share share;
  Types types;
};

/// Gives where a lane's part of an accumulator starts, within its warp's.
ThreadOrigin getLaneOrigin(KernelFunction &function);

/// Converts an accumulator to `type`, as the A of another mma.sync, or in 16
/// bits of a wgmma. Each lane already holds the elements that it needs.
RegisterTile toOperandA(const RegisterTile &accumulator, mlir::Type type);

/// A warp multiplies without tensor cores, into an accumulator of their layout.
/// The shared tiles must be padded, and not swizzled.
class WarpFma {
public:
  WarpFma(Emitter &emit, Int firstRow);

  /// Both tiles are K-major.
  RegisterTile multiply(const SharedTile &a, const SharedTile &b,
                        RegisterTile c) const;
  /// A is an accumulator too, and B is MN-major.
  RegisterTile multiply(const RegisterTile &a, const SharedTile &b,
                        RegisterTile c) const;

private:
  Emitter &emit;
  /// The lane's first row, and its place among the lanes of that row.
  Int row, place;
};

/// Each thread multiplies by itself, without tensor cores. For each K, it adds
/// the outer product of a few elements of A and of B to its part of C.
class ThreadFma final : public TiledMma {
public:
  /// A warp has this many threads along the rows and along the columns.
  static constexpr int64_t kWarpRows = 4, kWarpColumns = 8;

  /// Says how threads share the rows or the columns. A thread's come in
  /// vectors, and those of its neighbours lie between them.
  struct Split {
    Split(mlir::Type type, int64_t size, int64_t each)
        : each(each), threads(size / each), vector(getPieceElements(type)) {}
    /// Gives the distance from a thread's first element to the one at `index`.
    int64_t getDistance(int64_t index) const {
      return index / vector * threads * vector + index % vector;
    }

    int64_t each, threads, vector;
  };

  /// A, B and C all have this `type`, and the tiles must be MN-major.
  ThreadFma(Emitter &emit, mlir::Type type, const Split &rows,
            const Split &columns);

  int64_t getFragmentK() const override { return 1; }
  RegisterTile getZeros() const override;
  Fragments load(const SharedTile &a, const SharedTile &b,
                 int64_t k) const override;
  RegisterTile multiply(const Fragments &fragments,
                        RegisterTile c) const override;

  /// Gives where the thread's part of C starts, within the block's.
  ThreadOrigin getOrigin(Addressing &addressing) const;

private:
  Emitter &emit;
  mlir::Type type;
  Split rows, columns;
  /// This is the thread's place among the others.
  Int row, column;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_TILEDMMA_H

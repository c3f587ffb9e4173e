//===- Team.h - The threads that share a row --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune::rows {

/// How the threads of a launch cover rows and columns.
struct TeamShape {
  int64_t countOwnRows() const { return isColumnMajor ? vector : 1; }
  int64_t countBlocks() const {
    return llvm::divideCeilSigned(rows, teams * countOwnRows()) * splits;
  }
  /// The vectors that one thread takes.
  int64_t countTrips() const {
    return llvm::divideCeilSigned(columns * countOwnRows(),
                                  vector * threads * splits);
  }
  /// The shared memory for one `Team::combine`, of values of up to 8 bytes.
  int64_t getSharedBytes() const {
    return countWarps() > 1 ? countWarps() * teams * countOwnRows() * 8 : 0;
  }
  /// That a team is spread over.
  int64_t countWarps() const;

  int64_t rows, columns;
  /// Whether neighbours in memory are in different rows. Vectors and
  /// neighbouring threads then lie along the rows, and otherwise along the
  /// columns.
  bool isColumnMajor;
  int64_t vector;
  /// Of a team, and the teams of a block. Both are powers of two.
  int64_t threads, teams;
  /// The blocks that each take a part of the same rows.
  int64_t splits = 1;
  /// The trips whose loads are issued together. With all of them, a row stays
  /// in registers from one pass to the next.
  int64_t unroll = 1;
};

/// A row or a column. Past the edge it repeats another.
struct Line {
  mlir::AffineExpr index;
  Int isInside;
};

class Team {
public:
  Team(const TeamShape &shape, KernelFunction &function);

  /// One pass over the thread's columns, a few at a time.
  Values forEachChunk(
      mlir::ValueRange carried,
      llvm::function_ref<Values(llvm::ArrayRef<Line>, mlir::ValueRange)> body);
  /// Takes a value for each of the thread's rows, and gives every thread the
  /// team's totals. The order of the operations is the same in every run.
  Values
  combine(Values values,
          llvm::function_ref<mlir::Value(mlir::Value, mlir::Value)> combiner);
  /// True for one thread of a team whose rows exist.
  Int isWriter() {
    return both(rows.front().isInside,
                shape.threads > 1 ? member.equals(0) : Int());
  }

  llvm::SmallVector<Line> rows;
  mlir::AffineExpr split;

private:
  Line makeLine(mlir::AffineExpr index, int64_t extent);
  mlir::Value exchange(mlir::Value value, int64_t laneMask);

  const TeamShape &shape;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  /// The team's place in the block, and the thread's in the team.
  Int place, member;
  mlir::AffineExpr memberIndex;
  int64_t usedBytes = 0;
};

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H

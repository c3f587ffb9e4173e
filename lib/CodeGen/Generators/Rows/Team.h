//===- Team.h - The threads that share a row --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune::rows {

/// How the threads of a launch cover rows and columns.
struct TeamShape {
  int64_t countOwnRows() const { return isColumnMajor ? vector : 1; }
  /// The columns that one vector spans.
  int64_t getWidth() const { return vector / countOwnRows(); }
  /// The threads that share a row, in all the blocks of a split.
  int64_t countSharers() const { return threads * splits; }
  Size countGroups() const { return rows.ceilDiv(teams * countOwnRows()); }
  Size countBlocks() const { return countGroups() * splits; }
  /// The vectors that one thread takes, at most.
  Size countTrips() const {
    return columns.floorDiv(getWidth()).ceilDiv(countSharers());
  }
  /// Whether rows may start and end inside a vector. The columns before the
  /// first whole vector and after the last are then taken one at a time.
  bool hasEdges() const { return !columns.isMultipleOf(getWidth()); }
  /// The shared memory to combine one value of up to 8 bytes for each row.
  int64_t getSharedBytes() const {
    return countWarps() > 1 ? countWarps() * teams * countOwnRows() * 8 : 0;
  }
  /// The `unroll` of a row that is not resident.
  int64_t getLoopUnroll() const {
    return std::clamp<int64_t>(32 / vector, 4, 8);
  }
  /// Whether the blocks of a row can meet only from one launch to the next.
  bool isSpread() const { return splits > 1 && !isCluster; }
  /// Those that the threads of a team are in.
  int64_t countWarps() const;

  Size rows, columns;
  /// Whether neighbours in memory are in different rows. Vectors and
  /// neighbouring threads then lie along the rows, and otherwise along the
  /// columns.
  bool isColumnMajor;
  int64_t vector;
  /// Of a team, and the teams of a block. Both are powers of two.
  int64_t threads, teams;
  /// The blocks that each take a part of the same rows.
  int64_t splits = 1;
  /// Whether they form a cluster, and so can share their totals within a
  /// launch.
  bool isCluster = false;
  /// The trips whose loads are issued together.
  int64_t unroll = 1;
  /// Whether those are all the trips, so that a row stays in registers from one
  /// pass to the next.
  bool isResident = false;
  /// The trips that every thread is known to have, in a resident `RunTimeRow`.
  int64_t fullTrips = 0;
  /// An argument that is read once, and should be the first to leave L2.
  mlir::BlockArgument streamed;
};

/// A row or a column. Past the edge it repeats another.
struct Line {
  mlir::AffineExpr index;
  Int isInside;
};

using ChunkBody =
    llvm::function_ref<Values(llvm::ArrayRef<Line>, mlir::ValueRange)>;

/// One thread's columns of a row whose length is known only at run time, or
/// that has edges.
class RunTimeRow {
public:
  /// `sharer` is the thread's place among those that share the row.
  RunTimeRow(const TeamShape &shape, KernelFunction &function,
             mlir::AffineExpr row, mlir::AffineExpr sharer);

  Values forEachChunk(mlir::ValueRange carried, ChunkBody body);

private:
  llvm::SmallVector<Line> getVectors(Int first, int64_t fullTrips);
  Line getEdge(Int position);

  const TeamShape &shape;
  Emitter &emit;
  Addressing &addressing;
  Int sharer, length;
  /// The row's whole vectors, and the columns before the first of them.
  Int vectors, head;
  /// In a row with edges, vectors count from the start of the array. These are
  /// the row's first whole vector and its first element.
  Int firstVector;
  mlir::AffineExpr start;
  /// Every pass over a resident row sees these, and so reuses their values.
  llvm::SmallVector<Line> resident;
};

/// Calls `body` with the shape, or for a resident row of a run-time length, in
/// each arm of a branch on that length with the shape that suits the arm.
void branchOnLength(const TeamShape &shape, KernelFunction &function,
                    llvm::function_ref<void(const TeamShape &)> body);

class Team {
public:
  Team(const TeamShape &shape, KernelFunction &function);

  /// One pass over the thread's columns, a few at a time.
  Values forEachChunk(mlir::ValueRange carried, ChunkBody body);
  /// Takes the same number of values for each of the thread's rows, and gives
  /// every thread the team's totals. The order of the operations is the same in
  /// every run.
  llvm::SmallVector<Values>
  combine(llvm::SmallVector<Values> states,
          llvm::function_ref<Values(mlir::ValueRange, mlir::ValueRange)> merge);

  /// True for one thread of a team whose rows exist.
  Int isWriter() {
    return both(rows.front().isInside,
                shape.threads > 1 ? member.equals(0) : Int());
  }

  llvm::SmallVector<Line> rows;
  mlir::AffineExpr split;

private:
  Line makeLine(mlir::AffineExpr index, const Size &extent);
  Values forEachStaticChunk(mlir::ValueRange carried, ChunkBody body);

  const TeamShape &shape;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  /// The team's place in the block, and the thread's in the team.
  Int place, member;
  mlir::AffineExpr memberIndex;
  int64_t usedBytes = 0;
  std::optional<RunTimeRow> runTimeRow;
};

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_TEAM_H

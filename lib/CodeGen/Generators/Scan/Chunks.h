//===- Chunks.h - The launches of a scan ------------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H

#include "autotune/Analysis/Reduction.h"
#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune::scan {

/// How the threads of a launch cover rows and columns.
struct ScanShape {
  /// The blocks that each take a part of the same rows.
  Size countParts() const {
    return isChained ? columns.ceilDiv(items * threads) : splits;
  }
  /// The steps in which a team takes its part of a row.
  Size countChunks() const {
    return isChained ? 1 : columns.ceilDiv(items * threads * splits);
  }
  Size countBlocks() const { return rows.ceilDiv(teams) * countParts(); }
  /// That a team is spread over.
  int64_t countWarps() const {
    return std::clamp<int64_t>(
        threads * (isColumnMajor ? teams : 1) / kWarpThreads, 1, threads);
  }
  /// For one value of up to 8 bytes from each warp of each team.
  int64_t getSharedBytes() const {
    return countWarps() > 1 ? 8 * countWarps() * teams : 0;
  }
  /// How many of those there are for each accumulator.
  int64_t countSharedCopies() const { return isChained ? 3 : 2; }

  Size rows, columns;
  /// Whether neighbouring threads are in different rows.
  bool isColumnMajor = false;
  /// The consecutive columns that a thread takes in each chunk.
  int64_t items = 1;
  /// Of a team, and the teams of a block. Both are powers of two.
  int64_t threads = 1, teams = 1;
  int64_t splits = 1;
  /// Whether each chunk has a block of its own, which waits for those before
  /// it.
  bool isChained = false;
};

void addScanLaunches(const KernelStructure &structure, const Scan &scan,
                     const ScanShape &shape, CandidateBuilder &candidate);

} // namespace autotune::scan

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H

//===- Chunks.h - The launches of a scan ------------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H

#include "autotune/Analysis/Reduction.h"
#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune::scan {

/// How the threads of a launch cover rows and columns.
struct ScanShape {
  /// The steps in which a team takes its part of a row.
  Size countChunks() const { return columns.ceilDiv(items * threads * splits); }
  Size countBlocks() const { return rows.ceilDiv(teams) * splits; }
  /// That a team is spread over.
  int64_t countWarps() const {
    return std::clamp<int64_t>(
        threads * (isColumnMajor ? teams : 1) / kWarpThreads, 1, threads);
  }
  /// For one value of up to 8 bytes from each warp of each team.
  int64_t getSharedBytes() const {
    return countWarps() > 1 ? 8 * countWarps() * teams : 0;
  }

  Size rows, columns;
  /// Whether neighbouring threads are in different rows.
  bool isColumnMajor = false;
  /// The consecutive columns that a thread takes in each chunk.
  int64_t items = 1;
  /// Of a team, and the teams of a block. Both are powers of two.
  int64_t threads = 1, teams = 1;
  /// The blocks that each take a part of the same rows.
  int64_t splits = 1;
};

void addScanLaunches(const KernelStructure &structure, const Scan &scan,
                     const ScanShape &shape, CandidateBuilder &candidate);

} // namespace autotune::scan

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_CHUNKS_H

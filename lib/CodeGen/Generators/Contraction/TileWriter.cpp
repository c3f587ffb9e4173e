//===- TileWriter.cpp - Storing what tensor cores leave -------------------===//

#include "lib/CodeGen/Generators/Contraction/TileWriter.h"

#include "lib/CodeGen/NVGPU/Barriers.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;

/// The fused ops run on this many elements before any is stored. More of them
/// overlap more loads, and take more registers.
constexpr int64_t kBatch = 32;

/// Such an epilogue loops over the chunks: a copy for each is slow to compile,
/// and gains little. In a cheaper one, the loop's moves would slow the kernel.
static bool hasCostlyEpilogue(const MatmulProblem &problem) {
  constexpr unsigned kCostly = 16;
  return problem.estimateFusedCost() >= kCostly;
}

/// This many columns of a strip go through shared memory at once.
static int64_t getChunkColumns(const MatmulProblem &problem, int64_t columns) {
  return std::gcd(columns, 256 / getByteSize(problem.getFinishedType()) /
                               problem.product.countResults());
}

/// The padding spreads a register's eight rows over the banks.
static int64_t getPitch(int64_t chunkColumns) { return chunkColumns + 8; }

int64_t autotune::getStripBytes(const MatmulProblem &problem, int64_t columns) {
  return problem.product.countResults() * kStripRows *
         getPitch(getChunkColumns(problem, columns)) *
         getByteSize(problem.getFinishedType());
}

Values autotune::getEach(Sums sums, size_t index) {
  return llvm::map_to_vector(
      sums, [&](const RegisterTile &tile) { return tile.registers[index]; });
}

TileWriter::TileWriter(const MatmulProblem &problem, KernelFunction &function,
                       const SharedMemory &shared)
    : problem(problem), function(function), emit(function.emit), shared(shared),
      writer(problem, function), lane(emit.getThreadIndex() % kWarpThreads),
      origin(getLaneOrigin(function)) {}

/// Gives the same 32 bits, in a way that LLVM cannot take apart.
static Value seal(Emitter &emit, Value value) {
  Value word = LLVM::BitcastOp::create(emit, emit.getI32Type(), value);
  word = LLVM::InlineAsmOp::create(
             emit, word.getType(), word, "", "=r,0", /*has_side_effects=*/false,
             /*is_align_stack=*/false, LLVM::TailCallKind::None,
             LLVM::AsmDialectAttr(), ArrayAttr())
             .getRes();
  return LLVM::BitcastOp::create(emit, value.getType(), word);
}

RegisterTile TileWriter::finish(const Coord &corner, const RegisterTile &sums,
                                unsigned result) {
  RegisterTile finished = sums.map([&](TileOffset at, Value sum) {
    return writer.finish(locate(corner, at), sum, result);
  });
  if (problem.getFinishedType() == problem.sumType)
    return finished;
  // Left to pair the roundings itself, ptxas moves them ahead of the last wait,
  // and then serializes the wgmmas.
  return finished.packPairs()
      .map([&](Value pair) { return seal(emit, pair); })
      .unpackPairs();
}

RegisterTile TileWriter::evaluate(const Coord &corner, Sums finished) {
  RegisterTile results = finished.front();
  for (auto [index, at] : llvm::enumerate(results.layout.offsets))
    results.registers[index] =
        writer.evaluate(locate(corner, at), getEach(finished, index));
  return results;
}

void TileWriter::forEachChunk(const Coord &corner, Sums sums, int64_t columns,
                              ChunkBody body) {
  using Tiles = SmallVector<RegisterTile, 2>;
  const RegisterLayout &layout = sums.front().layout;
  int64_t pitch = layout.stripPitch,
          strips = llvm::divideCeilSigned(layout.rows, pitch),
          across = layout.columns / columns, count = strips * across;
  auto getCorner = [&](auto strip, auto chunk) {
    return corner.moveBy(strip * pitch, chunk * columns);
  };
  auto finishChunk = [&](int64_t number) {
    int64_t strip = number / across, chunk = number % across;
    Tiles finished;
    for (auto [result, tile] : llvm::enumerate(sums))
      finished.push_back(finish(
          getCorner(strip, chunk),
          tile.slice({strip * pitch, chunk * columns}, kStripRows, columns),
          result));
    return finished;
  };
  if (count == 1 || !hasCostlyEpilogue(problem)) {
    for (int64_t number : llvm::seq(count))
      body(getCorner(number / across, number % across), emit.getI32(number),
           finishChunk(number));
    return;
  }

  // Registers have no index, so each trip ends by moving in the next chunk. Two
  // narrow values share a register meanwhile.
  std::vector<Tiles> chunks;
  for (int64_t number : llvm::seq(count))
    chunks.push_back(llvm::map_to_vector<2>(
        finishChunk(number), std::mem_fn(&RegisterTile::packPairs)));
  Tiles pairs = chunks.front();
  SmallVector<Carried> carried(pairs.begin(), pairs.end());
  forEachStep(emit, count, carried, [&](Int number) {
    AffineExpr strip = function.addressing.addVariable(number / across, strips),
               chunk = function.addressing.addVariable(number % across, across);
    body(
        getCorner(strip, chunk), number,
        llvm::map_to_vector<2>(pairs, std::mem_fn(&RegisterTile::unpackPairs)));
    for (auto [result, tile] : llvm::enumerate(pairs))
      tile.registers = emit.choose(
          number, count - 1, ValueRange(tile.registers).getTypes(),
          [&](int64_t done) { return chunks[done + 1][result].registers; });
  });
}

void TileWriter::storeDirectly(const Coord &corner, Sums sums) {
  auto storeChunk = [&](const Coord &chunk, Int, Sums finished) {
    for (auto [index, at] : llvm::enumerate(finished.front().layout.offsets))
      writer.add(locate(chunk, at), getEach(finished, index));
    writer.flush();
  };
  forEachChunk(corner, sums, std::gcd(sums.front().layout.columns, 2 * kBatch),
               storeChunk);
}

void TileWriter::storeByRows(const Coord &corner, Sums sums, Int buffer) {
  int64_t columns = getChunkColumns(problem, sums.front().layout.columns);
  int64_t pitch = getPitch(columns),
          size = getByteSize(problem.getFinishedType());
  Int own = buffer + (lane / 4 * pitch + lane % 4 * 2) * size;
  auto storeChunk = [&](const Coord &chunk, Int, Sums finished) {
    for (int64_t result : llvm::seq(std::ssize(finished)))
      finished[result].forEachPair([&](TileOffset at, ValueRange pair) {
        int64_t row = result * kStripRows + at.row;
        shared.store(own + (row * pitch + at.column) * size, pair);
      });
    syncWarp(emit);
    storeRows(chunk, columns, buffer);
    syncWarp(emit);
  };
  forEachChunk(corner, sums, columns, storeChunk);
}

void TileWriter::storeRows(const Coord &strip, int64_t columns, Int buffer) {
  Addressing &addressing = function.addressing;
  Type type = problem.getFinishedType();
  ArrayRef<unsigned> loops = problem.product.columnLoops;
  int64_t vector = std::gcd(std::gcd(problem.product.getN().getDivisor(), 8),
                            getPieceElements(problem.getStoredType()));
  // Columns that span images are neighbours only within one.
  if (loops.size() > 1)
    vector = std::gcd(
        vector, problem.product.countPoints(loops.drop_front()).getDivisor());
  int64_t across = std::min(columns / vector, kWarpThreads);
  if (std::optional<int64_t> run = problem.findInterleaving()) {
    vector = 1;
    across = *run;
  }
  int64_t down = kWarpThreads / across;
  // Slow ops need more elements in flight.
  int64_t batch = hasCostlyEpilogue(problem) ? kBatch : kBatch / 2;
  int64_t tripRows =
      std::clamp(batch * kWarpThreads / columns, down, kStripRows);
  int64_t pitch = getPitch(columns), size = getByteSize(type);

  Coord start =
      strip.moveBy(addressing.addVariable(lane / across, down),
                   addressing.addVariable(lane % across, across) * vector);
  Int own = buffer + (lane / across * pitch + lane % across * vector) * size;
  forEachStep(emit, kStripRows / tripRows, {}, [&](Int trip) {
    Coord first = start.moveBy(
        addressing.addVariable(trip, kStripRows / tripRows) * tripRows, 0);
    Int from = own + trip * (tripRows * pitch * size);
    for (int64_t row = 0; row < tripRows; row += down)
      for (int64_t column = 0; column < columns; column += across * vector) {
        SmallVector<Values, 8> points(vector);
        for (int64_t result : llvm::seq(problem.product.countResults()))
          for (auto [point, finished] : llvm::zip_equal(
                   points,
                   shared.load(
                       from + ((result * kStripRows + row) * pitch + column) *
                                  size,
                       type, vector)))
            point.push_back(finished);
        for (int64_t index : llvm::seq(vector))
          writer.add(first.moveBy(row, column + index), points[index]);
      }
    writer.flush();
  });
}

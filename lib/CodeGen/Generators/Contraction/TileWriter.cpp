//===- TileWriter.cpp - Storing what tensor cores leave -------------------===//

#include "lib/CodeGen/Generators/Contraction/TileWriter.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

/// The elements whose fused ops run before any is stored. More of them overlap
/// more loads, and take more registers.
constexpr int64_t kBatch = 32;

/// Such an epilogue loops over the chunks: a copy for each is slow to compile,
/// and gains little. In a cheaper one, the loop's moves would slow the kernel.
static bool hasCostlyEpilogue(const MatmulProblem &problem) {
  constexpr unsigned kCostly = 16;
  return problem.estimateFusedCost() >= kCostly;
}

/// Of a strip, the columns that go through shared memory at once.
static int64_t getChunkColumns(const MatmulProblem &problem, int64_t columns) {
  return std::gcd(columns, 256 / getByteSize(problem.getFinishedType()));
}

/// The padding spreads a register's eight rows over the banks.
static int64_t getPitch(int64_t chunkColumns) { return chunkColumns + 8; }

int64_t autotune::getStripBytes(const MatmulProblem &problem, int64_t columns) {
  return kStripRows * getPitch(getChunkColumns(problem, columns)) *
         getByteSize(problem.getFinishedType());
}

TileWriter::TileWriter(const MatmulProblem &problem, KernelFunction &function,
                       const SharedMemory &shared)
    : problem(problem), function(function), emit(function.emit), shared(shared),
      writer(problem, function), lane(emit.getThreadIndex() % kWarpThreads),
      laneRow(function.addressing.addVariable(lane / 4, 8)),
      laneColumn(function.addressing.addVariable(lane % 4, 4) * 2) {}

static int64_t getRow(int64_t index) { return index / 2 % 2 * 8; }
static int64_t getColumn(int64_t index) { return index / 4 * 8 + index % 2; }

Coord TileWriter::locate(const Coord &strip, int64_t index) const {
  return strip.moveBy(laneRow + getRow(index), laneColumn + getColumn(index));
}

/// Two narrow values share a register.
static Values pairUp(Emitter &emit, ValueRange values) {
  Values pairs;
  for (size_t index = 0; index < values.size(); index += 2)
    pairs.push_back(emit.pack(values.slice(index, 2)));
  return pairs;
}

static Values unpair(Emitter &emit, ValueRange pairs) {
  Values values;
  for (Value pair : pairs)
    values.append(emit.unpack(pair));
  return values;
}

/// The same 32 bits, in a way that LLVM cannot take apart.
static Value seal(Emitter &emit, Value value) {
  Value word = LLVM::BitcastOp::create(emit, emit.getI32Type(), value);
  word = LLVM::InlineAsmOp::create(
             emit, word.getType(), word, "", "=r,0", /*has_side_effects=*/false,
             /*is_align_stack=*/false, LLVM::TailCallKind::None,
             LLVM::AsmDialectAttr(), ArrayAttr())
             .getRes();
  return LLVM::BitcastOp::create(emit, value.getType(), word);
}

Values TileWriter::finish(const Coord &strip, ValueRange sums) {
  Values finished;
  for (int64_t index = 0; index < std::ssize(sums); ++index)
    finished.push_back(writer.finish(locate(strip, index), sums[index]));
  if (problem.getFinishedType() == problem.sumType)
    return finished;
  // Left to pair the roundings itself, ptxas moves them ahead of the last wait,
  // and then serializes the wgmmas.
  Values pairs = pairUp(emit, finished);
  for (Value &pair : pairs)
    pair = seal(emit, pair);
  return unpair(emit, pairs);
}

Values TileWriter::evaluate(const Coord &strip, ValueRange finished) {
  Values results;
  for (int64_t index = 0; index < std::ssize(finished); ++index)
    results.push_back(writer.evaluate(locate(strip, index), finished[index]));
  return results;
}

void TileWriter::forEachChunk(const Strips &strips, int64_t columns,
                              ChunkBody body) {
  int64_t registers = columns / 2, across = strips.columns / columns,
          count = std::ssize(strips.sums) / registers;
  auto getCorner = [&](auto strip, auto chunk) {
    return strips.corner.moveBy(strip * strips.pitch, chunk * columns);
  };
  auto finishChunk = [&](int64_t number) {
    return finish(getCorner(number / across, number % across),
                  strips.sums.slice(number * registers, registers));
  };
  if (count == 1 || !hasCostlyEpilogue(problem)) {
    for (int64_t number : llvm::seq(count))
      body(getCorner(number / across, number % across), emit.getI32(number),
           finishChunk(number));
    return;
  }

  // Registers have no index, so each trip ends by moving in the next chunk.
  SmallVector<Values> chunks;
  for (int64_t number : llvm::seq(count))
    chunks.push_back(pairUp(emit, finishChunk(number)));
  auto visit = [&](Int number, ValueRange pairs) {
    Addressing &addressing = function.addressing;
    AffineExpr strip = addressing.addVariable(number / across, count / across),
               chunk = addressing.addVariable(number % across, across);
    body(getCorner(strip, chunk), number, unpair(emit, pairs));
    return emit.choose(number, count - 1, pairs.getTypes(),
                       [&](int64_t done) { return chunks[done + 1]; });
  };
  emit.loop(emit.getI32(0), count, 1, chunks.front(), visit,
            Emitter::Unroll::Never);
}

void TileWriter::storeDirectly(const Strips &strips) {
  forEachChunk(strips, std::gcd(strips.columns, 2 * kBatch),
               [&](const Coord &chunk, Int, ValueRange finished) {
                 for (int64_t index = 0; index < std::ssize(finished); ++index)
                   writer.add(locate(chunk, index), finished[index]);
                 writer.flush();
               });
}

void TileWriter::syncWarp() { NVVM::SyncWarpOp::create(emit, emit.getI32(-1)); }

void TileWriter::storeByRows(const Strips &strips, Int buffer) {
  int64_t columns = getChunkColumns(problem, strips.columns);
  int64_t pitch = getPitch(columns),
          size = getByteSize(problem.getFinishedType());
  Int own = buffer + (lane / 4 * pitch + lane % 4 * 2) * size;
  auto storeChunk = [&](const Coord &chunk, Int, ValueRange finished) {
    for (int64_t index = 0; index < std::ssize(finished); index += 2)
      shared.store(own + (getRow(index) * pitch + getColumn(index)) * size,
                   finished.slice(index, 2));
    syncWarp();
    storeRows(chunk, columns, buffer);
    syncWarp();
  };
  forEachChunk(strips, columns, storeChunk);
}

void TileWriter::storeRows(const Coord &strip, int64_t columns, Int buffer) {
  Addressing &addressing = function.addressing;
  Type type = problem.getFinishedType();
  ArrayRef<unsigned> loops = problem.product.columnLoops;
  int64_t vector = std::gcd(std::gcd(problem.product.columns, 8),
                            getPieceElements(problem.getStoredType()));
  // Columns that span images are neighbours only within one.
  if (loops.size() > 1)
    vector = std::gcd(
        vector, problem.product.structure->countPoints(loops.drop_front()));
  int64_t across = std::min(columns / vector, kWarpThreads),
          down = kWarpThreads / across;
  // Slow ops need more elements in flight.
  int64_t batch = hasCostlyEpilogue(problem) ? kBatch : kBatch / 2;
  int64_t tripRows =
      std::clamp(batch * kWarpThreads / columns, down, kStripRows);
  int64_t pitch = getPitch(columns), size = getByteSize(type);

  Coord origin =
      strip.moveBy(addressing.addVariable(lane / across, down),
                   addressing.addVariable(lane % across, across) * vector);
  Int own = buffer + (lane / across * pitch + lane % across * vector) * size;
  auto storeTrip = [&](Int trip, ValueRange) {
    Coord first = origin.moveBy(
        addressing.addVariable(trip, kStripRows / tripRows) * tripRows, 0);
    Int from = own + trip * (tripRows * pitch * size);
    for (int64_t row = 0; row < tripRows; row += down)
      for (int64_t column = 0; column < columns; column += across * vector)
        for (auto [index, finished] : llvm::enumerate(shared.load(
                 from + (row * pitch + column) * size, type, vector)))
          writer.add(first.moveBy(row, column + static_cast<int64_t>(index)),
                     finished);
    writer.flush();
    return Values();
  };
  emit.loop(emit.getI32(0), kStripRows / tripRows, 1, {}, storeTrip,
            Emitter::Unroll::Never);
}

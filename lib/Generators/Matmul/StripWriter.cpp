//===- StripWriter.cpp - Storing what tensor cores leave ------------------===//

#include "lib/Generators/Matmul/StripWriter.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// The elements whose fused ops run before any is stored. More of them overlap
/// more loads, and take more registers.
constexpr int64_t kBatch = 32;

/// Of a strip, the columns that go through shared memory at once.
static int64_t getChunkColumns(const Problem &problem, int64_t columns) {
  return std::gcd(columns, 256 / getByteSize(problem.getFinishedType()));
}

/// The padding spreads a register's eight rows over the banks.
static int64_t getPitch(int64_t chunkColumns) { return chunkColumns + 8; }

int64_t matmul::getStripBytes(const Problem &problem, int64_t columns) {
  return kStripRows * getPitch(getChunkColumns(problem, columns)) *
         getByteSize(problem.getFinishedType());
}

StripWriter::StripWriter(const Problem &problem, KernelFunction &function,
                         const SharedMemory &shared)
    : problem(problem), function(function), emit(function.emit), shared(shared),
      writer(problem, function), lane(emit.getThreadIndex() % kWarpThreads),
      laneRow(function.addressing.addVariable(lane / 4, 8)),
      laneColumn(function.addressing.addVariable(lane % 4, 4) * 2) {}

static int64_t getRow(int64_t index) { return index / 2 % 2 * 8; }
static int64_t getColumn(int64_t index) { return index / 4 * 8 + index % 2; }

Point StripWriter::locate(const Point &strip, int64_t index) const {
  return strip.moveBy(laneRow + getRow(index), laneColumn + getColumn(index));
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

Values StripWriter::finish(const Point &strip, ValueRange sums) {
  Values finished;
  for (int64_t index = 0; index < std::ssize(sums); ++index)
    finished.push_back(writer.finish(locate(strip, index), sums[index]));
  if (problem.getFinishedType() == problem.sumType)
    return finished;
  // Left to pair the roundings itself, ptxas moves them ahead of the last wait,
  // and then serializes the wgmmas.
  for (size_t index = 0; index < finished.size(); index += 2) {
    Value pair = seal(emit, emit.pack(ValueRange(finished).slice(index, 2)));
    for (int64_t half : {0, 1})
      finished[index + half] =
          LLVM::ExtractElementOp::create(emit, pair, emit.getI32(half));
  }
  return finished;
}

Values StripWriter::evaluate(const Point &strip, ValueRange sums) {
  Values results = finish(strip, sums);
  for (int64_t index = 0; index < std::ssize(results); ++index)
    results[index] = writer.evaluate(locate(strip, index), results[index]);
  return results;
}

void StripWriter::storeDirectly(const Point &strip, ValueRange sums) {
  for (int64_t first = 0; first < std::ssize(sums); first += kBatch) {
    Point chunk = strip.moveBy(0, getColumn(first));
    Values finished = finish(chunk, sums.drop_front(first).take_front(kBatch));
    for (int64_t index = 0; index < std::ssize(finished); ++index)
      writer.add(locate(chunk, index), finished[index]);
    writer.flush();
  }
}

void StripWriter::syncWarp() {
  NVVM::SyncWarpOp::create(emit, emit.getI32(-1));
}

void StripWriter::storeByRows(const Point &strip, ValueRange sums, Int buffer) {
  int64_t columns = getChunkColumns(problem, 2 * std::ssize(sums));
  int64_t pitch = getPitch(columns),
          size = getByteSize(problem.getFinishedType());
  Int own = buffer + (lane / 4 * pitch + lane % 4 * 2) * size;
  for (int64_t first = 0; first < std::ssize(sums); first += columns / 2) {
    Point chunk = strip.moveBy(0, getColumn(first));
    Values finished = finish(chunk, sums.slice(first, columns / 2));
    for (int64_t index = 0; index < std::ssize(finished); index += 2)
      shared.store(own + (getRow(index) * pitch + getColumn(index)) * size,
                   ValueRange(finished).slice(index, 2));
    syncWarp();
    storeRows(chunk, columns, buffer);
    syncWarp();
  }
}

void StripWriter::storeRows(const Point &strip, int64_t columns, Int buffer) {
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
  int64_t tripRows =
      std::clamp(kBatch / 2 * kWarpThreads / columns, down, kStripRows);
  int64_t pitch = getPitch(columns), size = getByteSize(type);

  Point origin =
      strip.moveBy(addressing.addVariable(lane / across, down),
                   addressing.addVariable(lane % across, across) * vector);
  Int own = buffer + (lane / across * pitch + lane % across * vector) * size;
  auto storeTrip = [&](Int trip, ValueRange) {
    Point first = origin.moveBy(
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

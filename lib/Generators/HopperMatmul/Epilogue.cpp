//===- Epilogue.cpp - From accumulators to the kernel's results -----------===//
//
// In a slab, warp w holds rows 16w to 16w + 15. Of every eight columns, lane l
// has four registers: columns 2 (l % 4) and the next, in rows l / 4 and 8
// below. Results leave in chunks of 64 columns.
//
//===----------------------------------------------------------------------===//

#include "lib/Generators/HopperMatmul/Epilogue.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

constexpr int64_t kChunkRegisters = kLineElements / 2;

Epilogue::Epilogue(const Problem &problem, const Schedule &schedule,
                   KernelFunction &function, Instructions &gpu, Int consumer)
    : problem(problem), schedule(schedule), function(function),
      emit(function.emit), gpu(gpu), consumer(consumer),
      member(emit.getThreadIndex() % kWarpgroupThreads) {}

/// The element that one register of a slab's accumulator holds.
Epilogue::Element Epilogue::locate(const Origin &origin, int64_t slab,
                                   int64_t index) {
  const Contraction &product = problem.product;
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  AffineExpr row = origin.row + slab * kMmaRows + index / 2 % 2 * 8;
  AffineExpr column = origin.column + index / 4 * 8 + index % 2;
  Element element;
  element.loops = product.getLoops(
      domain, origin.batch, addressing.clamp(row, product.rows),
      addressing.clamp(column, product.columns), domain.getConstant(0));
  if (!problem.result)
    element.isInside = both(addressing.isInRange(row, product.rows),
                            addressing.isInRange(column, product.columns));

  return element;
}

/// Returns the anchor's results for the registers of `sum` from `first` on.
Values Epilogue::finishSums(ArrayRef<Element> elements, Value sum,
                            int64_t first) {
  linalg::GenericOp anchor = problem.product.structure->anchor;
  Attribute initial = getFillValue(anchor.getOutputs().front());
  Values results;
  for (const Element &element : elements) {
    Value total = LLVM::ExtractValueOp::create(emit, sum, first++);
    if (!initial || !matchPattern(initial, m_AnyZeroFloat()))
      total = arith::AddFOp::create(
          emit, total, function.evaluator.start(anchor, element.loops).front());
    results.push_back(
        emit.convertFloat(total, getElementTypeOrSelf(anchor.getResult(0))));
  }
  // Left to pair the roundings itself, ptxas moves them ahead of the last wait,
  // and then serializes the wgmmas.
  for (size_t index = 0; index < results.size(); index += 2) {
    Value pair = emit.pack(ValueRange(results).slice(index, 2));
    for (int64_t lane : {0, 1})
      results[index + lane] =
          LLVM::ExtractElementOp::create(emit, pair, emit.getI32(lane));
  }
  return results;
}

/// Sends a chunk through swizzled shared memory and the copy engine, which
/// leaves out what is past the edges.
void Epilogue::copyOut(const Tile &tile, int64_t slab, int64_t chunk,
                       ArrayRef<Value> values) {
  int64_t chunks = schedule.tileN / kLineElements;
  int64_t sequence = slab * chunks + chunk;
  Int buffer =
      (consumer * 2 + sequence % 2) * kChunkBytes + schedule.chunksOffset;
  Int isLeader = member.equals(0), barrier = consumer + 1;
  // After an odd number of chunks, a tile starts in the buffer just used.
  bool followsSameBuffer = sequence == 0 && schedule.slabs * chunks % 2 == 1;
  emit.when(isLeader, [&] { gpu.waitForStores(followsSameBuffer ? 0 : 1); });
  gpu.syncWarpgroup(barrier);

  // Each lane gives the address of one 16-byte piece of a line.
  Int lane = member % 32, line = member / 32 * 16 + lane % 16;
  for (int64_t part = 0; part < kChunkRegisters / 8; ++part) {
    Int piece = (lane / 16 + 2 * part) ^ (line % 8);
    gpu.storeMatrices(buffer + line * kLineBytes + piece * 16,
                      values.slice(8 * part, 8));
  }
  gpu.publishToCopyEngine();
  gpu.syncWarpgroup(barrier);
  emit.when(isLeader, [&] {
    Int row = tile.row + (consumer * schedule.slabs + slab) * kMmaRows;
    gpu.storeBox(function.tensorMaps.back(), buffer,
                 problem.result->getPosition(
                     tile.batch, row, tile.column + chunk * kLineElements));
  });
}

void Epilogue::write(const Tile &tile, ValueRange sums) {
  const KernelStructure &structure = *problem.product.structure;
  Addressing &addressing = function.addressing;
  // The extents leave room for the offsets of the thread's other elements.
  int64_t rowsEach = schedule.slabs * kMmaRows;
  int64_t rows = schedule.tilesM * schedule.cluster * schedule.tileM;
  int64_t columns = schedule.tilesN * schedule.tileN;
  Origin origin{addressing.addVariable(tile.batch, problem.product.batches),
                addressing.addVariable(tile.row + consumer * rowsEach +
                                           member / 32 * 16 + member % 32 / 4,
                                       rows - rowsEach + kMmaRows - 8),
                addressing.addVariable(tile.column / 2 + member % 4,
                                       (columns - schedule.tileN) / 2 + 4) *
                    2};

  for (int64_t slab = 0; slab < schedule.slabs; ++slab) {
    for (int64_t chunk = 0; chunk < schedule.tileN / kLineElements; ++chunk) {
      int64_t first = chunk * kChunkRegisters;
      SmallVector<Element> elements;
      for (int64_t index = 0; index < kChunkRegisters; ++index)
        elements.push_back(locate(origin, slab, first + index));
      Values totals = finishSums(elements, sums[slab], first);

      ResultWriter direct(structure, function);
      Values values;
      for (auto [element, total] : llvm::zip_equal(elements, totals)) {
        function.evaluator.finish(structure.anchor, total);
        if (problem.result)
          values.push_back(function.evaluator.evaluate(
              structure.kernel.getReturnedValues().front(),
              structure
                  .getResultPositions(addressing.getDomain(), element.loops)
                  .front()));
        else
          direct.add(element.loops, element.isInside);
      }
      if (problem.result)
        copyOut(tile, slab, chunk, values);
      else
        direct.flush();
    }
  }
}

void Epilogue::drain() {
  if (problem.result)
    emit.when(member.equals(0), [&] { gpu.waitForStores(0); });
}

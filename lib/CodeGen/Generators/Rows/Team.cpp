//===- Team.cpp - The threads that share a row ----------------------------===//

#include "lib/CodeGen/Generators/Rows/Team.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

int64_t TeamShape::countWarps() const {
  return std::clamp<int64_t>(
      threads * (isColumnMajor ? teams : 1) / kWarpThreads, 1, threads);
}

Team::Team(const TeamShape &shape, KernelFunction &function)
    : shape(shape), function(function), emit(function.emit), shared(function) {
  Addressing &addressing = function.addressing;
  Int thread = emit.getThreadIndex(), block = emit.getBlockIndex();
  place = shape.isColumnMajor ? thread % shape.teams : thread / shape.threads;
  member = shape.isColumnMajor ? thread / shape.teams : thread % shape.threads;
  memberIndex = addressing.addVariable(member, shape.threads);
  Size groups = shape.countGroups();
  Int across = addressing.materialize(groups).to(emit.getI32Type());
  split = addressing.addVariable(block / across, shape.splits);
  // A division by a run-time size takes many instructions.
  Int group = shape.splits > 1 || groups.isStatic() ? block % across : block;
  AffineExpr team =
      addressing.addVariable(group.to(addressing.getIndexType()) * shape.teams +
                                 place.to(addressing.getIndexType()),
                             groups * shape.teams);
  for (int64_t lane = 0; lane < shape.countOwnRows(); ++lane)
    rows.push_back(makeLine(team * shape.countOwnRows() + lane, shape.rows));
  if (!shape.columns.isStatic())
    runTimeRow.emplace(shape, function, rows.front().index,
                       split * shape.threads + memberIndex);
}

Line Team::makeLine(AffineExpr index, const Size &extent) {
  return {function.addressing.clamp(index, extent),
          function.addressing.isInRange(index, extent)};
}

Values Team::forEachChunk(ValueRange carried, ChunkBody body) {
  return runTimeRow ? runTimeRow->forEachChunk(carried, body)
                    : forEachStaticChunk(carried, body);
}

Values Team::forEachStaticChunk(ValueRange carried, ChunkBody body) {
  int64_t chunks = shape.countTrips().ceilDiv(shape.unroll).getMax();
  int64_t width = shape.getWidth();
  auto runChunk = [&](AffineExpr chunk, ValueRange before) {
    SmallVector<Line> columns;
    for (int64_t trip = 0; trip < shape.unroll; ++trip)
      for (int64_t lane = 0; lane < width; ++lane)
        columns.push_back(makeLine(
            (((split * chunks + chunk) * shape.unroll + trip) * shape.threads +
             memberIndex) *
                    width +
                lane,
            shape.columns));
    return body(columns, before);
  };
  if (chunks == 1)
    return runChunk(function.addressing.getDomain().getConstant(0), carried);
  return emit.loop(
      emit.getI32(0), chunks, 1, carried,
      [&](Int chunk, ValueRange before) {
        return runChunk(function.addressing.addVariable(chunk, chunks), before);
      },
      Emitter::Unroll::Never);
}

Value Team::exchange(Value value, int64_t laneMask) {
  Type type = value.getType(),
       bits = emit.getIntegerType(type.getIntOrFloatBitWidth());
  Type word = type.getIntOrFloatBitWidth() > 32 ? bits : emit.getI32Type();
  Value sent =
      emit.wrap(emit.createOrFold<arith::BitcastOp>(bits, value)).to(word);
  return emit.createOrFold<arith::BitcastOp>(
      type, emit.wrap(emit.shuffleXor(sent, laneMask)).to(bits));
}

Values Team::combine(Values values,
                     function_ref<Value(Value, Value)> combiner) {
  int64_t warps = shape.countWarps(), lanes = shape.threads / warps;
  for (int64_t distance = 1; distance < lanes; distance *= 2)
    for (Value &value : values)
      value = combiner(
          value,
          exchange(value, distance * (shape.isColumnMajor ? shape.teams : 1)));
  if (warps == 1)
    return values;

  // Each use has memory of its own, which saves a second barrier.
  Type type = values.front().getType(),
       stored = type.isInteger(1) ? emit.getI8Type() : type;
  int64_t size = getByteSize(stored),
          pitch = shape.teams * std::ssize(values) * size;
  Int first = place * (std::ssize(values) * size) +
              std::exchange(usedBytes, usedBytes + shape.getSharedBytes());
  emit.when((member % lanes).equals(0), [&] {
    for (int64_t row = 0; row < std::ssize(values); ++row)
      shared.store(first + member / lanes * pitch + row * size,
                   Value(emit.wrap(values[row]).to(stored)));
  });
  gpu::BarrierOp::create(emit);
  for (int64_t row = 0; row < std::ssize(values); ++row)
    for (int64_t warp = 0; warp < warps; ++warp) {
      Value part =
          emit.wrap(shared.load(first + (warp * pitch + row * size), stored, 1)
                        .front())
              .to(type);
      values[row] = warp == 0 ? part : combiner(values[row], part);
    }
  return values;
}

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
  split = addressing.addVariable(
      shape.isCluster ? block % shape.splits : block / across, shape.splits);
  // A division by a run-time size takes many instructions.
  Int group = shape.isCluster                         ? block / shape.splits
              : shape.splits > 1 || groups.isStatic() ? block % across
                                                      : block;
  AffineExpr team =
      addressing.addVariable(group.to(addressing.getIndexType()) * shape.teams +
                                 place.to(addressing.getIndexType()),
                             groups * shape.teams);
  for (int64_t lane = 0; lane < shape.countOwnRows(); ++lane)
    rows.push_back(makeLine(team * shape.countOwnRows() + lane, shape.rows));
  if (!shape.columns.isStatic() || shape.hasEdges())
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

SmallVector<Values>
Team::combine(SmallVector<Values> states,
              function_ref<Values(ValueRange, ValueRange)> merge) {
  int64_t warps = shape.countWarps(), lanes = shape.threads / warps;
  auto combineLanes = [&](int64_t count) {
    for (int64_t distance = 1; distance < count; distance *= 2)
      for (Values &state : states)
        state = merge(state, llvm::map_to_vector(state, [&](Value value) {
                        return emit.shuffleXor(
                            value,
                            distance * (shape.isColumnMajor ? shape.teams : 1));
                      }));
  };
  combineLanes(lanes);
  if (warps == 1)
    return states;

  // Each value has memory of its own, which saves a second barrier.
  SmallVector<Type> types(ValueRange(states.front()).getTypes());
  int64_t count = std::ssize(states), pitch = shape.teams * count;
  SmallVector<Int> firsts = llvm::map_to_vector(types, [&](Type type) {
    return place * (count * getByteSize(type)) +
           std::exchange(usedBytes, usedBytes + shape.getSharedBytes());
  });
  emit.when((member % lanes).equals(0), [&] {
    for (int64_t row = 0; row < count; ++row)
      for (auto [value, first] : llvm::zip_equal(states[row], firsts)) {
        int64_t size = getByteSize(value.getType());
        shared.store(first + member / lanes * (pitch * size) + row * size,
                     value);
      }
  });
  gpu::BarrierOp::create(emit);
  // So many results are combined sooner by lanes that each read one.
  if (!shape.isColumnMajor && warps > 8) {
    for (auto [value, first] : llvm::zip_equal(states.front(), firsts))
      value = shared.loadScalar(
          first + member % warps * (pitch * getByteSize(value.getType())),
          value.getType());
    combineLanes(warps);
    return states;
  }
  for (int64_t row = 0; row < count; ++row)
    for (int64_t warp = 0; warp < warps; ++warp) {
      Values part;
      for (auto [type, first] : llvm::zip_equal(types, firsts))
        part.push_back(shared.loadScalar(
            first + (warp * pitch + row) * getByteSize(type), type));
      states[row] = warp == 0 ? part : merge(states[row], part);
    }
  return states;
}

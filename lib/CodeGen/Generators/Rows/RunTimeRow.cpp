//===- RunTimeRow.cpp - Rows whose length is known only at run time -------===//
//
// The threads that share a row take its vectors in turn. If the length need not
// be a multiple of the vector, each row lies otherwise across aligned vectors:
//
//   memory   |. . . h|v v v v|v v v v|t t . .|
//
// The whole vectors `v` are still loaded and stored as such. The head `h` and
// the tail `t` are the row's edges, and a thread takes one column of them.
//
// Registers cannot be indexed, so a resident row needs a fixed number of trips.
// The kernel has a copy of its passes for each of a few such numbers, and one
// with loops for any other length. All threads choose the same copy.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Rows/Team.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

RunTimeRow::RunTimeRow(const TeamShape &shape, KernelFunction &function,
                       AffineExpr row, AffineExpr sharerIndex)
    : shape(shape), emit(function.emit), addressing(function.addressing) {
  const IndexDomain &domain = addressing.getDomain();
  int64_t width = shape.getWidth();
  sharer = addressing.materialize(domain.simplify(sharerIndex));
  length = addressing.materialize(shape.columns);
  if (shape.hasEdges()) {
    start = domain.simplify(row * domain.getExpr(shape.columns));
    firstVector = (addressing.materialize(start) + (width - 1)) / width;
    head = (firstVector * width - addressing.materialize(start)).min(length);
  }
  vectors = (head ? length - head : length) / width;
  if (!shape.isResident)
    return;

  resident = getVectors(sharer, shape.fullTrips);
  if (shape.hasEdges())
    for (int64_t edge = 0; edge < 2 * (width - 1); edge += shape.countSharers())
      resident.push_back(getEdge(sharer + edge));
}

/// Returns the columns of `unroll` trips, starting at the row's vector `first`.
/// The row must have a whole vector, which trips past its end can repeat.
SmallVector<Line> RunTimeRow::getVectors(Int first, int64_t fullTrips) {
  int64_t width = shape.getWidth();
  // Names a vector, after which the row is known to have `later` more.
  auto getColumn = [&](Int vector, int64_t later) {
    Size elements =
        shape.hasEdges() ? shape.rows * shape.columns : shape.columns;
    AffineExpr column =
        addressing.addVariable(shape.hasEdges() ? firstVector + vector : vector,
                               elements.ceilDiv(width) - later) *
        width;
    // `start` cancels in an offset, which then shows as aligned.
    return shape.hasEdges() ? column - start : column;
  };
  // The full trips are at constant distances, so one register addresses all.
  int64_t sharers = shape.countSharers();
  AffineExpr base = fullTrips > 0 ? getColumn(first, (fullTrips - 1) * sharers)
                                  : AffineExpr();
  SmallVector<Line> columns;
  for (int64_t trip = 0; trip < shape.unroll; ++trip) {
    Int vector = first + trip * sharers;
    Int isInside = trip < fullTrips ? Int() : vector < vectors;
    AffineExpr column = trip < fullTrips
                            ? base + trip * sharers * width
                            : getColumn(vector.min(vectors - 1), 0);
    for (int64_t lane = 0; lane < width; ++lane)
      columns.push_back({column + lane, isInside});
  }
  return columns;
}

/// Returns the column at `position` of the head and the tail together.
Line RunTimeRow::getEdge(Int position) {
  Int column = emit.wrap(emit.select(position < head, position,
                                     position + vectors * shape.getWidth()));
  return {addressing.addVariable(column.min(length - 1), shape.columns),
          column < length};
}

Values RunTimeRow::forEachChunk(ValueRange carried, ChunkBody body) {
  if (shape.isResident)
    return body(resident, carried);
  Values values = emit.loop(
      sharer, vectors, shape.unroll * shape.countSharers(), carried,
      [&](Int first, ValueRange before) {
        return body(getVectors(first, /*fullTrips=*/1), before);
      },
      Emitter::Unroll::Never);
  if (!shape.hasEdges())
    return values;
  return emit.loop(
      sharer, length - vectors * shape.getWidth(), shape.countSharers(), values,
      [&](Int position, ValueRange before) {
        return body(getEdge(position), before);
      },
      Emitter::Unroll::Never);
}

/// Returns resident shapes up to the capacity of `shape`, shortest first. Each
/// has two thirds of the next one's trips, which bounds the wasted work.
static SmallVector<TeamShape> listResidentArms(const TeamShape &shape) {
  constexpr size_t kMaxArms = 4;
  SmallVector<TeamShape> arms{shape};
  while (arms.size() < kMaxArms && arms.back().unroll > 1) {
    int64_t trips = (2 * arms.back().unroll + 1) / 3;
    if (trips < shape.countTrips().getMin())
      break;
    arms.back().fullTrips = trips;
    arms.emplace_back(shape).unroll = trips;
  }
  std::ranges::reverse(arms);
  return arms;
}

void rows::branchOnLength(const TeamShape &shape, KernelFunction &function,
                          function_ref<void(const TeamShape &)> body) {
  if (shape.columns.isStatic() || !shape.isResident) {
    TeamShape only = shape;
    only.fullTrips =
        (shape.columns.getMin() / shape.getWidth() - 1) / shape.countSharers();
    return body(only);
  }
  Emitter &emit = function.emit;
  SmallVector<TeamShape> arms = listResidentArms(shape);

  // A row has this many whole vectors, or with edges perhaps one less.
  Int vectors =
      function.addressing.materialize(shape.columns) / shape.getWidth();
  Int chosen = emit.getI32(0);
  for (const TeamShape &arm : arms)
    chosen =
        chosen +
        (vectors >= arm.unroll * arm.countSharers() + 1).to(emit.getI32Type());
  if (shape.hasEdges())
    chosen = emit.wrap(
        emit.select(vectors < 2, emit.getI32(std::ssize(arms)), chosen));

  if (shape.hasEdges() || shape.countTrips().getMax() > shape.unroll) {
    // The loops should not take more registers than the resident rows.
    TeamShape &looping = arms.emplace_back(shape);
    looping.isResident = false;
    looping.unroll = std::min(shape.unroll, shape.getLoopUnroll());
  }
  emit.choose(chosen, std::ssize(arms), {}, [&](int64_t arm) {
    body(arms[arm]);
    return Values();
  });
}

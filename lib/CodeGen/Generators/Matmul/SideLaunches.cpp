//===- SideLaunches.cpp - Before and after the main launch ----------------===//

#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/Generators/Contraction/Copies.h"
#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/NVGPU/Barriers.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

void matmul::addScratchBuffers(MatmulProblem &problem,
                               CandidateBuilder &candidate) {
  for (Factor *factor : problem.getFactors())
    addBufferOfCopy(*factor, candidate);
  if (problem.splits > 1)
    problem.partials = candidate.addScratch(
        problem.sumType, getPartialsShape(problem).getProduct());
}

/// Writes the results at `points`, whose splits do not matter.
static void sumParts(const MatmulProblem &problem, KernelFunction &function,
                     ArrayRef<Coord> points) {
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  Shape shape = getPartialsShape(problem);
  MatmulProblem whole = problem;
  whole.splits = 1;
  SumWriter writer(whole, function);
  for (const Coord &point : points) {
    Values totals(problem.product.countResults());
    for (int64_t result : llvm::seq(std::ssize(totals)))
      for (int64_t split : llvm::seq(problem.splits)) {
        AffineExpr offset = domain.linearize(
            {domain.getConstant(result), domain.getConstant(split), point.batch,
             addressing.clamp(point.row, problem.product.getM()),
             addressing.clamp(point.column, problem.product.getN())},
            shape);
        Value part =
                  addressing.load(function.buffers[problem.partials], offset),
              &total = totals[result];
        total = total ? addSums(function.emit, total, part) : part;
      }
    writer.finishAndAdd(point, totals);
  }
  writer.flush();
}

void matmul::addSumLaunch(const MatmulProblem &problem,
                          CandidateBuilder &candidate) {
  const Contraction &product = problem.product;
  Shape shape =
      ArrayRef<Size>({product.getBatches(), product.getM(), product.getN()});
  Size sums = shape.getProduct();
  // Few sums need every thread that they can get.
  Tiling tiling{.blockX = 128,
                .vector = std::gcd(product.getN().getDivisor(),
                                   sums.getSample() < (1 << 16) ? 1 : 4)};
  addTiledLaunch(
      candidate, "_sum", sums, 1, tiling,
      [&](KernelFunction &function, ArrayRef<TilePoint> tile) {
        sumParts(problem, function,
                 llvm::map_to_vector(tile, [&](const TilePoint &each) {
                   Indices at = function.addressing.getDomain().delinearize(
                       each.x, shape);
                   return Coord{{}, at[0], at[1], at[2]};
                 }));
      });
}

void matmul::joinParts(const MatmulProblem &problem, const TileGrid &grid,
                       const Coord &tile, KernelFunction &function, Int thread,
                       int64_t threads) {
  if (!problem.joins)
    return;
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  syncCluster(emit, /*ordersMemory=*/true);

  int64_t vector = std::gcd(grid.shape.n.getDivisor(), 4),
          across = grid.tileN / vector,
          rows = std::min(grid.tileM, grid.shape.m.getMax());
  Int vectors =
      addressing.materialize(grid.shape.m).to(emit.getI32Type()).min(rows) *
      across;
  auto sumVector = [&](Int index, ValueRange) {
    Coord first =
        tile.moveBy(addressing.addVariable(index / across, rows),
                    addressing.addVariable(index % across, across) * vector);
    sumParts(problem, function,
             llvm::map_to_vector(llvm::seq(vector), [&](int64_t lane) {
               return first.moveBy(0, lane);
             }));
    return Values();
  };
  emit.loop(emit.getBlockIndex() % problem.splits * threads + thread, vectors,
            problem.splits * threads, {}, sumVector, Emitter::Unroll::Never);
}

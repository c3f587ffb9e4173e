//===- SideLaunches.cpp - Before and after the main launch ----------------===//

#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/NVGPU/Barriers.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

constexpr int64_t kCopyThreads = 256;

void matmul::addScratchBuffers(MatmulProblem &problem,
                               CandidateBuilder &candidate) {
  for (Factor *factor : {&problem.lhs, &problem.rhs})
    if (factor->isCopy && factor->matrix)
      factor->matrix->buffer =
          candidate.addScratch(factor->type, factor->countElements());
  if (problem.splits > 1)
    problem.partials = candidate.addScratch(
        problem.sumType, getPartialsShape(problem).getProduct());
}

static Size countPieces(const Factor &copy) {
  return copy.isCopy ? copy.countElements().ceilDiv(copy.run) : 0;
}

/// Neighbouring threads follow the source's order.
static void copyPiece(KernelFunction &function, const Factor &source,
                      const Factor &copy, Int piece) {
  Addressing &addressing = function.addressing;
  int64_t runMN = copy.isKMajor ? 1 : copy.run, runK = copy.run / runMN;
  Size piecesMN = copy.sizeMN.ceilDiv(runMN),
       piecesK = copy.sizeK.ceilDiv(runK);
  Int across = addressing.materialize(piecesMN),
      down = addressing.materialize(piecesK);
  Int mn = source.isKMajor ? piece / down % across : piece % across;
  Int k = source.isKMajor ? piece % down : piece / across % down;
  Factor::Position position{addressing.addVariable(piece / (across * down),
                                                   copy.product->getBatches()),
                            addressing.addVariable(mn, piecesMN) * runMN,
                            addressing.addVariable(k, piecesK) * runK};
  Factor::Address first = copy.locate(function, position);
  AffineExpr &along = copy.isKMajor ? position.k : position.mn;
  SmallVector<Store> stores;
  for (int64_t lane = 0; lane < copy.run; ++lane, along = along + 1)
    stores.push_back(
        {first.offset + lane, source.evaluate(function, position)});
  addressing.store(first.buffer, stores);
}

void matmul::addCopyLaunch(const MatmulProblem &original,
                           const MatmulProblem &problem,
                           CandidateBuilder &candidate) {
  Size lhsPieces = countPieces(problem.lhs),
       rhsPieces = countPieces(problem.rhs);
  if (lhsPieces + rhsPieces == 0)
    return;
  Launch launch{"_copy"};
  launch.setBlocks((lhsPieces + rhsPieces).ceilDiv(kCopyThreads));
  launch.block[0] = kCopyThreads;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Type type = function.addressing.getIndexType();
    Int piece = emit.getBlockIndex().to(type) * kCopyThreads +
                emit.getThreadIndex().to(type);
    Int lhsEnd = function.addressing.materialize(lhsPieces),
        rhsEnd = function.addressing.materialize(lhsPieces + rhsPieces);
    if (problem.lhs.isCopy)
      emit.when(piece < lhsEnd,
                [&] { copyPiece(function, original.lhs, problem.lhs, piece); });
    if (problem.rhs.isCopy)
      emit.when((piece >= lhsEnd) & (piece < rhsEnd), [&] {
        copyPiece(function, original.rhs, problem.rhs, piece - lhsEnd);
      });
  });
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
    Value total;
    for (int64_t split = 0; split < problem.splits; ++split) {
      AffineExpr offset = domain.linearize(
          {domain.getConstant(split), point.batch,
           addressing.clamp(point.row, problem.product.getM()),
           addressing.clamp(point.column, problem.product.getN())},
          shape);
      Value part = addressing.load(function.buffers[problem.partials], offset);
      total = total ? addSums(function.emit, total, part) : part;
    }
    writer.add(point, writer.finish(point, total));
  }
  writer.flush();
}

void matmul::addSumLaunch(const MatmulProblem &problem,
                          CandidateBuilder &candidate) {
  if (problem.splits == 1 || problem.joins)
    return;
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

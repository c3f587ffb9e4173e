//===- TileMap.cpp - The tiles that masks hide ----------------------------===//
//
// A launch before the attention evaluates the masks alone, once for all the
// heads that share them, and leaves a few flags for each tile:
//
//             keys          # hidden: skipped
//   queries   / # # #       / mixed:  the masks are applied
//             . / # #       . plain:  they are left out
//             # . / #
//             # # . /       (a causal window)
//
// So a mask may be any function of indices, of scalars and of data.
//
// A mask that hides with a finite number lets a row that is wholly hidden see
// all keys. Such tiles are skipped only if each row has a key that is in view,
// and nothing that the launch leaves out could hide that key too.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/TileMap.h"

#include "lib/CodeGen/NVGPU/SharedTile.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

namespace {
/// Each holds for a tile if it does for one of its rows.
enum Flag : uint8_t {
  kHasFinite = 1,
  kHasUnhidden = 2,
  kHasMasked = 4,
  kHasNoneInView = 8
};
} // namespace

/// A mask above this leaves a key so far ahead that hidden ones get no weight.
constexpr double kInView = -900;

/// Gives the op's operands other than the score: what it adds, or its condition
/// and its constant.
static Values evaluateMask(KernelFunction &function, const MaskTerm &term) {
  Values values;
  for (OpOperand &operand : term.op->getOpOperands())
    if (operand.getOperandNumber() != term.scoreOperand)
      values.push_back(function.evaluator.evaluateInBody(
          term.parent, operand.get(), term.loops));
  return values;
}

static SmallVector<MaskTerm, 2> listTerms(const Problem &problem,
                                          KernelFunction &function,
                                          const Coord &score) {
  return problem.attention
      ->analyzeScore(function.addressing.getDomain(),
                     problem.getRow(function, score),
                     function.addressing.clamp(score.column, problem.getKeys()))
      .terms;
}

std::optional<TileMap> TileMap::plan(const Problem &problem,
                                     const TileGrid &grid) {
  // The launch takes about as long as this much of the attention.
  constexpr double kLaunchWork = 1 << 30;
  constexpr int64_t kFewestKeys = 256, kFewestRepeats = 4, kNarrowestTile = 128;
  const Contraction &scores = problem.getScores();
  double work =
      double(scores.batches * scores.columns) *
      double(std::max(scores.rows, kNarrowestTile) * problem.countMultiplies());
  if (grid.steps.getSample() < 2 ||
      (!problem.target.isHost() &&
       (scores.columns <= kFewestKeys || work < kLaunchWork)))
    return std::nullopt;

  TileMap map(problem, grid);
  IndexDomain domain(problem.target.getContext());
  ScoreForm form = problem.attention->analyzeScore(
      domain, domain.getConstant(0), domain.getConstant(0));
  for (auto [position, term] : llvm::enumerate(form.terms)) {
    int64_t repeats = countRepeats(
        problem.structure, problem.target, problem.getBatches(),
        [&](KernelFunction &function, AffineExpr batch) {
          Coord score{{},
                      batch,
                      addUnknown(function, problem.getQueries()),
                      addUnknown(function, problem.getKeys())};
          return evaluateMask(function,
                              listTerms(problem, function, score)[position]);
        });
    // What each head has for itself is rather a bias, and costly to read twice.
    if (!term.isCertain && scores.rows > kFewQueries && repeats != 0 &&
        repeats < kFewestRepeats)
      continue;
    map.masks[term.op] = term.scoreOperand;
    map.repeats = std::gcd(map.repeats, repeats);
  }
  map.seesAllMasks = form.hasAllTerms && map.masks.size() == form.terms.size();
  return map.masks.empty() ? std::nullopt : std::optional(map);
}

/// Gives the flags of one row of a tile.
Int TileMap::classifyRow(KernelFunction &function, const Coord &first) const {
  constexpr int64_t kUnroll = 16;
  Emitter &emit = function.emit;
  auto compare = [&](arith::CmpFPredicate predicate, Value a, double b) {
    return emit.wrap(arith::CmpFOp::create(emit, predicate, a, emit.getF32(b)));
  };
  using enum arith::CmpFPredicate;
  auto visit = [&](Int trip, ValueRange before) {
    AffineExpr start =
        function.addressing.addVariable(trip, grid.tileK / kUnroll) * kUnroll;
    Value highest = before[0];
    Int isPlain = emit.wrap(before[1]);
    for (int64_t key = 0; key < kUnroll; ++key) {
      // What the masks make of a score of zero.
      Value shift = emit.getF32(0);
      for (const MaskTerm &term :
           listTerms(problem, function, first.moveBy(0, start + key))) {
        if (!masks.contains(term.op))
          continue;
        Values mask = evaluateMask(function, term);
        Value amount = arith::MulFOp::create(
            emit, emit.convertFloat(mask.back(), emit.getF32Type()),
            emit.getF32(term.factor));
        bool isSum = mask.size() == 1;
        Int passes = isSum ? compare(OEQ, amount, 0)
                           : emit.wrap(mask.front()) ^ (term.scoreOperand == 2);
        shift = isSum ? arith::AddFOp::create(emit, shift, amount)
                      : emit.select(passes, shift, amount);
        isPlain = isPlain & passes;
      }
      highest = arith::MaximumFOp::create(emit, highest, shift);
    }
    return Values{highest, isPlain};
  };
  Values row = emit.loop(
      emit.getI32(0), grid.tileK / kUnroll, 1,
      {emit.getF32(-HUGE_VAL), emit.getInt(1, emit.getI1Type())}, visit);
  auto raise = [&](Flag flag, Int holds) {
    return holds.to(emit.getI32Type()) * flag;
  };
  return raise(kHasFinite, compare(UGT, row[0], -HUGE_VAL)) |
         raise(kHasUnhidden, compare(UGT, row[0], kHiddenScore)) |
         raise(kHasMasked, emit.wrap(row[1]).equals(0)) |
         raise(kHasNoneInView, compare(ULT, row[0], kInView));
}

static Int combineLanes(Emitter &emit, Int value,
                        Int (Int::*combine)(Int::Operand) const) {
  for (int64_t distance = 1; distance < kWarpThreads; distance *= 2)
    value = (value.*combine)(emit.wrap(emit.shuffleXor(value, distance)));
  return value;
}

/// A block takes a tile, and a thread a row of it.
void TileMap::addLaunch(CandidateBuilder &candidate) {
  Builder builder(problem.target.getContext());
  flags = candidate.addScratch(builder.getI8Type(), countTiles());
  counter = candidate.addScratch(builder.getI32Type(), 1);
  int64_t warps = llvm::divideCeilSigned(grid.tileM, kWarpThreads);
  Launch launch{"_masks"};
  launch.setBlocks(countTiles());
  launch.block[0] = warps * kWarpThreads;
  launch.sharedBytes = warps * sizeof(int32_t);
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Int thread = emit.getThreadIndex();
    AffineExpr index =
        addressing.addVariable(emit.getBlockIndex(), countTiles());
    Indices tile = addressing.getDomain().delinearize(
        index, ArrayRef<Size>{countBatches(), grid.tilesM, grid.steps});
    Int own = classifyRow(
        function, {{},
                   tile[0] * repeats,
                   tile[1] * grid.tileM +
                       addressing.addVariable(thread % grid.tileM, grid.tileM),
                   tile[2] * grid.tileK});
    own = combineLanes(emit, own, &Int::operator|);
    SharedMemory shared(function);
    emit.when((thread % kWarpThreads).equals(0), [&] {
      shared.store(thread / kWarpThreads * sizeof(int32_t), Value(own));
    });
    gpu::BarrierOp::create(emit);
    emit.when(thread.equals(0), [&] {
      for (int64_t warp = 1; warp < warps; ++warp)
        own = own | emit.wrap(shared.loadScalar(
                        emit.getI32(warp * int64_t{sizeof(int32_t)}),
                        emit.getI32Type()));
      addressing.store(function.buffers[flags], {{index, own}});
      addressing.store(function.buffers[counter],
                       {{addressing.getDomain().getConstant(0), emit.getI32(0),
                         emit.getBlockIndex().equals(0)}});
    });
  });
}

Int TileMap::load(KernelFunction &function, const Coord &tile, Int step) const {
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  AffineExpr offset = domain.linearize(
      {repeats == 0 ? domain.getConstant(0) : tile.batch.floorDiv(repeats),
       tile.row.floorDiv(grid.tileM), addressing.addVariable(step, grid.steps)},
      ArrayRef<Size>{countBatches(), grid.tilesM, grid.steps});
  return function.emit.wrap(addressing.load(function.buffers[flags], offset));
}

Int TileMap::isPlain(KernelFunction &function, const Coord &tile,
                     Int step) const {
  return (load(function, tile, step) & kHasMasked).equals(0);
}

TileMap::Range TileMap::findRange(KernelFunction &function,
                                  const Coord &tile) const {
  Emitter &emit = function.emit;
  Int steps = grid.countSteps(function), zero = emit.getI32(0);
  // The lanes take turns. `extend` gets the flags of each step.
  auto scan = [&](ValueRange initial,
                  function_ref<Values(Int step, Int, ValueRange)> extend) {
    return emit.loop(
        emit.getThreadIndex() % kWarpThreads, steps, kWarpThreads, initial,
        [&](Int step, ValueRange before) {
          return extend(step, load(function, tile, step).to(emit.getI32Type()),
                        before);
        },
        Emitter::Unroll::Never);
  };
  Int needed = emit.getI32(kHasFinite);
  if (seesAllMasks) {
    Values common = scan(Value(emit.getI32(kHasNoneInView)),
                         [&](Int, Int own, ValueRange all) {
                           return Values{own & emit.wrap(all[0])};
                         });
    needed = emit.wrap(emit.select(
        combineLanes(emit, emit.wrap(common[0]), &Int::operator&).equals(0),
        emit.getI32(kHasUnhidden), needed));
  }
  Values ends = scan({steps - 1, zero}, [&](Int step, Int own, ValueRange old) {
    return emit.selectEach(
        (own & needed).equals(0), old,
        Values{step.min(emit.wrap(old[0])), step.max(emit.wrap(old[1]))});
  });
  Int last = combineLanes(emit, emit.wrap(ends[1]), &Int::max);
  Int first = combineLanes(emit, emit.wrap(ends[0]), &Int::min).min(last);
  return {first, last - first + 1};
}

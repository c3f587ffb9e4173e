//===- RaiseLoops.cpp - Sums that are written as loops --------------------===//
//
// A nest with a reduction becomes one linalg op for each of its stores:
//
//   for i, j:                         t[i, j] = 0
//     s = 0                           t[i, j] += a[i, k] * b[k, j]
//     for k: s += a[i, k] * b[k, j]   c[i, j] = max(t[i, j], 0)
//     c[i, j] = max(s, 0)
//
// A store of the sum so far is a second output of the sum, which makes it a
// scan. Fusion then joins these again, and any generator can take them. All of
// the work is done on a copy of the nest, which replaces it only if every step
// succeeds.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Buffers.h"
#include "lib/Analysis/Dependence.h"
#include "lib/Options/Step.h"
#include "lib/Preprocess/LoopNest.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/Preprocess.h"
#include "lib/Preprocess/ScatterLoops.h"

#include "autotune/Analysis/Combiner.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

namespace autotune {
#define GEN_PASS_DEF_RAISELOOPS
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// A nest whose sums are all shorter runs as well as it is.
constexpr int64_t kShortestRaisedSum = 16;
/// A scan may take a launch or two more than its nest.
constexpr int64_t kShortestRaisedScan = 64;
/// The host computes one sequential sum of fewer terms sooner than it could
/// launch a kernel and wait for the result.
constexpr int64_t kShortestLoneSum = 1 << 16;

namespace {
class NestRaiser {
public:
  /// `root` is the one loop of its block.
  NestRaiser(Operation *root, bool isSequential)
      : root(root), isSequential(isSequential), builder(root->getLoc(), root) {}

  bool run();

private:
  bool carryInMemory(OpResult result);
  bool isWorthRaising() const;
  void findFollowers();
  bool canRunInTurn(const Statement &first, const Statement &second) const;

  Operation *root;
  bool isSequential;
  /// It stays before `root`.
  ImplicitLocOpBuilder builder;
  SetVector<Value> temporaries;
  /// In program order.
  std::vector<Statement> statements;
  DenseMap<Operation *, size_t> positions;
  /// For a statement that stores a sum so far, the one that makes the sum.
  llvm::MapVector<const Statement *, const Statement *> leaders;
};
} // namespace

/// Makes each step of the loop update `memref[indices]` instead of `result`.
static void updateInEachStep(OpResult result, Value memref,
                             ValueRange indices) {
  Block *body = &result.getOwner()->getRegion(0).front();
  unsigned number = result.getResultNumber();
  ImplicitLocOpBuilder builder(result.getLoc(), body->getTerminator());
  Value next = body->getTerminator()->getOperand(number);
  if (auto reduce = dyn_cast<scf::ReduceOp>(body->getTerminator())) {
    Block &combiner = reduce.getReductions()[number].front();
    IRMapping mapping;
    mapping.map(combiner.getArguments(),
                ArrayRef<Value>{
                    memref::LoadOp::create(builder, memref, indices), next});
    for (Operation &op : combiner.without_terminator())
      builder.clone(op, mapping);
    next = mapping.lookupOrDefault(combiner.back().getOperand(0));
    memref::StoreOp::create(builder, next, memref, indices);
    return;
  }

  Value carried = cast<scf::ForOp>(result.getOwner()).getRegionIterArg(number);
  // One sum may pass through several loops.
  if (auto inner = next.getDefiningOp<scf::ForOp>();
      inner && next.hasOneUse() && carried.hasOneUse() &&
      inner.getTiedLoopInit(cast<OpResult>(next))->get() == carried) {
    body->getTerminator()->setOperand(number, carried);
    return updateInEachStep(cast<OpResult>(next), memref, indices);
  }
  memref::StoreOp::create(builder, next, memref, indices);
  builder.setInsertionPointToStart(body);
  carried.replaceAllUsesWith(memref::LoadOp::create(builder, memref, indices));
}

/// Gives a loop's result an element of a buffer for each point of the loops
/// around it.
bool NestRaiser::carryInMemory(OpResult result) {
  auto loop = cast<LoopLikeOpInterface>(result.getOwner());
  std::optional<SmallVector<NestLoop>> around =
      listLoopsAround(loop, root, builder);
  if (!around || !result.getType().isIntOrIndexOrFloat() ||
      llvm::any_of(*around,
                   [](const NestLoop &each) { return each.step != 1; }))
    return false;
  ImplicitLocOpBuilder inside(loop.getLoc(), loop);
  SmallVector<OpFoldResult> sizes;
  SmallVector<Value> indices;
  for (const NestLoop &each : *around) {
    sizes.push_back(getAsOpFoldResult(each.extent));
    indices.push_back(inside.createOrFold<arith::AddIOp>(
        each.counter,
        builder.createOrFold<arith::SubIOp>(
            arith::ConstantIndexOp::create(builder, 0), each.start)));
  }
  Value memref = memref::AllocOp::create(builder, sizes, result.getType());
  temporaries.insert(memref);
  ValueRange inits = loop->getOperands().take_back(loop->getNumResults());
  memref::StoreOp::create(inside, inits[result.getResultNumber()], memref,
                          indices);
  updateInEachStep(result, memref, indices);
  inside.setInsertionPointAfter(loop);
  result.replaceAllUsesWith(memref::LoadOp::create(inside, memref, indices));
  return true;
}

/// Whether the statement combines its output with a term in any order.
static bool isReduction(const Statement &statement) {
  Operation *combiner = statement.store.getValue().getDefiningOp();
  return statement.ops.contains(combiner) &&
         (findNeutralElement(combiner) ||
          isa<arith::SubFOp, arith::SubIOp, math::FmaOp>(combiner)) &&
         llvm::any_of(combiner->getOperands(), [&](Value operand) {
           return statement.reads.lookup(operand) == (statement.scannedLoop
                                                          ? statement.previous
                                                          : statement.output);
         });
}

bool NestRaiser::isWorthRaising() const {
  bool hasLongSum = false;
  for (const Statement &statement : statements) {
    SmallVector<NestLoop> serial = statement.listSerialLoops();
    if (serial.empty())
      continue;
    // A temporary with an element for each step of a sum may be far larger than
    // the program's own arrays.
    auto isTooLarge = [&](const auto &read) {
      return temporaries.contains(read.second.memref) &&
             read.second.map.getNumResults() >
                 statement.output.map.getNumResults();
    };
    if (!isReduction(statement) || llvm::any_of(statement.reads, isTooLarge))
      return false;
    bool isLone = isSequential && serial.size() == statement.loops.size();
    double length = 1;
    for (const NestLoop &loop : serial)
      length *= double(
          getConstantIntValue(loop.extent).value_or(isLone ? 1 : INT32_MAX));
    bool isScan =
        statement.scannedLoop ||
        llvm::is_contained(llvm::make_second_range(leaders), &statement);
    hasLongSum |= length >= double(isLone   ? kShortestLoneSum
                                   : isScan ? kShortestRaisedScan
                                            : kShortestRaisedSum);
  }
  return hasLongSum;
}

void NestRaiser::findFollowers() {
  for (const Statement &sum : statements)
    for (const Statement &other : statements) {
      Block *block = sum.store->getBlock();
      auto readsSum = [&](const auto &read) {
        return read.second.memref == sum.output.memref;
      };
      auto reads = llvm::make_filter_range(other.reads, readsSum);
      if (!sum.scannedLoop && !sum.listSerialLoops().empty() &&
          other.listSerialLoops().empty() && other.store->getBlock() == block &&
          !reads.empty() && llvm::all_of(reads, [&](const auto &read) {
            return read.second == sum.output &&
                   read.first.getDefiningOp()->getBlock() == block;
          }))
        leaders.insert({&other, &sum});
    }
}

/// Whether `second` sees the same of what `first` writes if the earlier of the
/// two runs all of its loops before the later starts.
bool NestRaiser::canRunInTurn(const Statement &first,
                              const Statement &second) const {
  const Place &written = first.output;
  // The loops around both must each keep to their own elements.
  auto staysApart = [&](const Place &other) {
    if (other.memref != written.memref)
      return !mayOverlap(other.memref, written.memref);
    for (auto [position, a, b] :
         llvm::zip(llvm::seq(first.loops.size()), first.loops, second.loops)) {
      if (&first == &second || a.counter != b.counter)
        break;
      AffineExpr loop = getAffineDimExpr(position, root->getContext());
      std::optional<unsigned> dim = written.map.getResultPosition(loop);
      if (!dim || other.map.getResult(*dim) != loop ||
          other.offsets[*dim] != written.offsets[*dim])
        return false;
    }
    return true;
  };
  size_t at = positions.at(first.store);
  const Place *own = leaders.lookup(&second) == &first        ? &written
                     : &first == &second && first.scannedLoop ? &first.previous
                                                              : nullptr;
  return staysApart(second.output) &&
         llvm::all_of(second.reads, [&](const auto &read) {
           if (own && read.second == *own)
             return true;
           // A load moves down to its store, so no write may lie between them.
           return staysApart(read.second) &&
                  (read.second.memref != written.memref ||
                   leaders.lookup(&first) == &second ||
                   at < positions.at(read.first.getDefiningOp()) ||
                   at >= positions.at(second.store));
         });
}

/// Whether `second` reads or overwrites what `first` has stored in the same
/// step.
static bool isSeenInStep(const Statement &first, const Statement &second) {
  return &first < &second &&
         first.store->getBlock() == second.store->getBlock() &&
         (second.output.memref == first.output.memref ||
          llvm::any_of(
              second.reads,
              [&](const auto &read) {
                Operation *load = read.first.getDefiningOp();
                return read.second.memref == first.output.memref &&
                       load->getBlock() == first.store->getBlock() &&
                       first.store->isBeforeInBlock(load);
              }));
}

bool NestRaiser::run() {
  SmallVector<Operation *> loops;
  root->walk<WalkOrder::PreOrder>(
      [&](LoopLikeOpInterface loop) { loops.push_back(loop); });
  auto isNeeded = [](OpResult result) {
    auto loop = dyn_cast<scf::ForOp>(result.getOwner());
    return !result.use_empty() ||
           (loop &&
            llvm::any_of(
                loop.getRegionIterArg(result.getResultNumber()).getUsers(),
                std::not_fn(llvm::IsaPred<scf::YieldOp>)));
  };
  for (Operation *loop : loops)
    for (OpResult result : loop->getResults())
      if (isNeeded(result) && !carryInMemory(result))
        return false;

  SmallVector<memref::StoreOp> stores;
  root->getBlock()->walk([&](Operation *op) {
    positions.insert({op, positions.size()});
    if (auto store = dyn_cast<memref::StoreOp>(op))
      stores.push_back(store);
  });
  for (memref::StoreOp store : stores) {
    std::optional<Statement> statement = Statement::match(store, root, builder);
    if (!statement)
      return false;
    statements.push_back(*statement);
  }
  findFollowers();
  if (!isWorthRaising())
    return false;
  // A follower runs with its leader, so nothing may lie between them.
  for (auto [follower, leader] : leaders)
    for (const Statement *each = std::min(follower, leader);
         each <= std::max(follower, leader); ++each)
      if (each != leader && leaders.lookup(each) != leader)
        return false;
  for (const Statement &first : statements)
    for (const Statement &second : statements)
      if (!canRunInTurn(first, second) ||
          (leaders.contains(&first) && isSeenInStep(first, second)))
        return false;

  for (Statement &statement : statements)
    statement.includeFirstStep(builder);
  for (const Statement &statement : statements)
    if (!leaders.contains(&statement))
      statement.build(builder, llvm::filter_to_vector(
                                   llvm::make_first_range(leaders),
                                   [&](const Statement *each) {
                                     return leaders.lookup(each) == &statement;
                                   }));
  for (memref::StoreOp store : stores)
    store.erase();
  builder.setInsertionPoint(root->getBlock()->getTerminator());
  root->erase();
  for (Value memref : temporaries)
    memref::DeallocOp::create(builder, memref);
  return true;
}

/// Whether the op is a nest that holds only loads, stores and work on scalars.
/// An `scf.for` that no parallel loop surrounds is meant for the host.
static bool isPlainNest(Operation *root) {
  auto isPlain = [](Operation *op) {
    return isa<affine::AffineForOp, affine::AffineParallelOp, scf::ForOp,
               scf::ParallelOp, scf::ReduceOp, affine::AffineLoadOp,
               affine::AffineStoreOp, memref::LoadOp, memref::StoreOp,
               memref::DimOp>(op) ||
           (op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
            llvm::none_of(op->getResultTypes(), llvm::IsaPred<ShapedType>) &&
            llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>));
  };
  return isa<affine::AffineForOp, affine::AffineParallelOp, scf::ParallelOp>(
             root) &&
         !root->walk([&](Operation *op) {
                return WalkResult(success(isPlain(op)));
              })
              .wasInterrupted();
}

static bool raiseNest(Operation *nest) {
  IRRewriter rewriter(nest);
  auto scope = scf::ExecuteRegionOp::create(rewriter, nest->getLoc(),
                                            nest->getResultTypes());
  Block *block = rewriter.createBlock(&scope.getRegion());
  scf::YieldOp::create(rewriter, nest->getLoc(),
                       rewriter.clone(*nest)->getResults());
  RewritePatternSet patterns(nest->getContext());
  populateAffineToStdConversionPatterns(patterns);
  (void)applyPatternsGreedily(scope.getRegion(), std::move(patterns));
  scope.walk([](LoopLikeOpInterface loop) { moveLoopInvariantCode(loop); });
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, scope);

  auto loops = block->getOps<LoopLikeOpInterface>();
  if (!llvm::hasSingleElement(loops) ||
      (!raiseScatters(*loops.begin()) &&
       !NestRaiser(*loops.begin(), isa<affine::AffineForOp>(nest)).run())) {
    scope.erase();
    return false;
  }
  rewriter.replaceOp(nest, block->getTerminator()->getOperands());
  block->getTerminator()->erase();
  rewriter.inlineBlockBefore(block, scope);
  scope.erase();
  return true;
}

int64_t autotune::raiseLoops(ModuleOp module) {
  int64_t count = 0;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isPlainNest(op) && raiseNest(op)) {
        ++count;
        return WalkResult::skip();
      }
      // What is inside a loop that can be a kernel must stay in that kernel.
      auto loop = dyn_cast<affine::AffineForOp>(op);
      bool isClosed = isLinalg(op) || isParallelLoop(op) ||
                      isa<gpu::LaunchOp>(op) ||
                      (loop && hasIndependentIterations(loop));
      return isClosed ? WalkResult::skip() : WalkResult::advance();
    });
  return count;
}

namespace {
struct RaiseLoopsPass : Step<autotune::impl::RaiseLoopsBase<RaiseLoopsPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = raiseLoops(module);
    AUTOTUNE_COUNT(nests, count);
    return count == 0 ? success() : cleanUp(module);
  }
};
} // namespace

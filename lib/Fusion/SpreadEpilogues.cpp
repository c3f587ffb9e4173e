//===- SpreadEpilogues.cpp - From a projection to its caches --------------===//
//
// A decoding step cuts one product into Q, K and V, rotates Q and K, and writes
// K and V into their caches. With few rows, each of those would take as long as
// a launch does, so they all become the product's epilogue.
//
// A rotation mixes columns that lie half a head apart. Those first become the
// two sums of one point, which are then put back in order:
//
//   x W   ->   a, b = x W[:, first halves], x W[:, second halves]
//              interleave(a, b)
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/Ties.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

bool autotune::hasFewRows(Operation *op) {
  if (!isFusible(op) || !isAnchor(op) || hasDynamicSizes(op))
    return false;
  KernelStructure loops = KernelStructure::ofAnchor(cast<GenericOp>(op));
  std::optional<Contraction> product = Contraction::matchWithSiblings(loops);
  return product && product->batches == 1 && product->rows <= kStreamedRows &&
         !product->isConvolution();
}

static bool isFusibleUpdate(Operation *op) {
  return findUpdatedTensor(op) && !findObstacleWithSymbols(op) &&
         isSmallUpdate(op) && isOnlyUpdated(op->getOperand(1));
}

/// Gives the anchor and all that its epilogue can take, in program order.
static Group follow(GenericOp anchor, const DenseSet<Operation *> &claimed) {
  IndexDomain domain(anchor.getContext());
  EpilogueTracker tracker(domain, anchor,
                          domain.addVariables(getLoopSizes(anchor)),
                          /*maySpread=*/true);
  Group group;
  group.insert(anchor);
  // These come after the kernel.
  DenseSet<Value> later;
  auto isLater = [&](Value value) { return later.contains(value); };
  auto isTracked = [&](Value value) { return tracker.contains(value); };
  auto isDone = [&](Operation *op) {
    return llvm::all_of(group, [&](Operation *member) {
      return llvm::all_of(member->getUsers(), [&](Operation *user) {
        return user->getBlock() != op->getBlock() ||
               user->hasTrait<OpTrait::IsTerminator>() ||
               user->isBeforeInBlock(op);
      });
    });
  };
  for (Operation *op = anchor->getNextNode();
       op && group.size() < kMaxGroupOps && !isDone(op);
       op = op->getNextNode()) {
    bool mustWait = llvm::any_of(getUsedValues(op), isLater);
    if (!mustWait && !tracker.reaches(op))
      continue;
    bool isUpdate = isFusibleUpdate(op);
    bool joins =
        !mustWait &&
        (isUpdate ? llvm::none_of(op->getOperands().drop_front(), isTracked) &&
                        isTracked(op->getOperand(0))
                  : isFusible(op) && !claimed.contains(op) &&
                        !holdsComplex(op->getResult(0)) &&
                        succeeded(tracker.follow(op)));
    if (joins)
      group.insert(op);
    if (!joins || isUpdate)
      later.insert_range(op->getResults());
  }
  return group;
}

/// Whether the users of a move are kernels, which can take it in.
static bool canReadersMove(Operation *move) {
  return llvm::all_of(move->getUsers(), [](Operation *user) {
    return isMove(user) ? canReadersMove(user)
                        : isFusible(user) || isSortOrScatter(user);
  });
}

Group autotune::findSpreadEpilogue(GenericOp anchor,
                                   const DenseSet<Operation *> &claimed) {
  constexpr size_t kMaxResults = 6;
  if (!hasFewRows(anchor))
    return {};
  Group group = follow(anchor, claimed);
  for (Operation *op : llvm::to_vector(llvm::reverse(group)))
    if (isMove(op) && (isReshape(op) || canReadersMove(op)) &&
        llvm::none_of(op->getUsers(),
                      [&](Operation *user) { return group.contains(user); }))
      group.remove(op);
  if (llvm::none_of(group,
                    llvm::IsaPred<tensor::ExtractSliceOp, tensor::ConcatOp,
                                  tensor::InsertSliceOp, ScatterOp>))
    return {};
  return listSideResults(group).size() < kMaxResults && moveUsersAfter(group)
             ? group
             : Group();
}

namespace {
/// Takes a product's columns in runs of `distance`, each for the other sum.
class ColumnPairing {
public:
  ColumnPairing(const Product &product, int64_t distance)
      : builder(product.op->getLoc(), product.op), op(product.op),
        column(product.column), distance(distance) {}

  bool isPossible();
  /// Gives the op with two sums, and a tensor that equals the product's result.
  std::pair<GenericOp, Value> build();

private:
  using Halves = std::array<Value, 2>;
  Halves divide(Value tensor, unsigned dim);
  Value expand(Value tensor, unsigned dim, int64_t run);
  Value collapse(Value tensor, unsigned dim);

  ImplicitLocOpBuilder builder;
  GenericOp op;
  unsigned column;
  int64_t distance;
};
} // namespace

static tensor::ConcatOp findConcatAlong(Value tensor, unsigned dim) {
  auto concat = tensor.getDefiningOp<tensor::ConcatOp>();
  return concat && concat.getDim() == dim ? concat : nullptr;
}

/// Groups a dimension with the one after it.
static SmallVector<ReassociationIndices> groupAt(size_t rank, unsigned dim) {
  SmallVector<ReassociationIndices> groups(rank);
  for (int64_t each : llvm::seq(std::ssize(groups) + 1))
    groups[each - (each > dim)].push_back(each);
  return groups;
}

Value ColumnPairing::expand(Value tensor, unsigned dim, int64_t run) {
  SmallVector<int64_t> shape(getShape(tensor));
  shape[dim] /= run;
  shape.insert(shape.begin() + dim + 1, run);
  return tensor::ExpandShapeOp::create(
      builder, cast<ShapedType>(tensor.getType()).clone(shape), tensor,
      groupAt(shape.size() - 1, dim));
}

Value ColumnPairing::collapse(Value tensor, unsigned dim) {
  return tensor::CollapseShapeOp::create(
      builder, tensor, groupAt(getShape(tensor).size() - 1, dim));
}

/// A concat of weights stays outermost, where generators look for it.
ColumnPairing::Halves ColumnPairing::divide(Value tensor, unsigned dim) {
  Halves halves;
  if (tensor::ConcatOp concat = findConcatAlong(tensor, dim)) {
    auto pieces = llvm::map_to_vector(
        concat.getInputs(), [&](Value piece) { return divide(piece, dim); });
    for (size_t half : {0, 1})
      halves[half] = tensor::ConcatOp::create(
          builder, dim,
          llvm::map_to_vector(pieces, [&](Halves each) { return each[half]; }));
    return halves;
  }
  Value runs = expand(tensor, dim, 2 * distance);
  SmallVector<OpFoldResult> sizes = createSizes(builder, runs),
                            offsets(sizes.size(), builder.getIndexAttr(0)),
                            strides(sizes.size(), builder.getIndexAttr(1));
  sizes[dim + 1] = builder.getIndexAttr(distance);
  for (int64_t half : {0, 1}) {
    offsets[dim + 1] = builder.getIndexAttr(half * distance);
    halves[half] = collapse(
        tensor::ExtractSliceOp::create(builder, runs, offsets, sizes, strides),
        dim);
  }
  return halves;
}

static bool isDivisible(Value tensor, unsigned dim, int64_t divisor) {
  tensor::ConcatOp concat = findConcatAlong(tensor, dim);
  if (!concat)
    return getShape(tensor)[dim] % divisor == 0;
  return llvm::all_of(concat.getInputs(), [&](Value piece) {
    return isDivisible(piece, dim, std::lcm(divisor, 2 * kPartColumns));
  });
}

/// Whether it is a matrix whose neighbours in memory lie along the loop.
static bool runsAlong(OpOperand &input, unsigned loop) {
  auto op = cast<GenericOp>(input.getOwner());
  if (op.getRank(&input) < 2)
    return false;
  IndexDomain domain(op.getContext());
  Indices loops = domain.addVariables(getLoopSizes(op)),
          indices = domain.apply(op.getMatchingIndexingMap(&input), loops);
  Value value = input.get();
  while (Operation *source = value.getDefiningOp()) {
    OpOperand *next = isa<tensor::ConcatOp>(source) ? &source->getOpOperand(0)
                      : isMove(source)              ? getMovedOperand(source)
                                                    : nullptr;
    if (!next || !isa<TensorType>(next->get().getType()) ||
        hasDynamicSizes(source))
      break;
    indices = getOperandIndices(domain, *next, indices);
    value = next->get();
  }
  return domain.decompose(domain.linearize(indices, getSizes(value)))
             .getCoefficient(loops[loop]) == 1;
}

/// Short runs would break up the vectors of weights that lie along the columns.
bool ColumnPairing::isPossible() {
  constexpr int64_t kVector = 8;
  return !op.hasIndexSemantics() &&
         (distance % kVector == 0 || llvm::none_of(op.getDpsInputOperands(),
                                                   [&](OpOperand *input) {
                                                     return runsAlong(*input,
                                                                      column);
                                                   })) &&
         llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
           std::optional<unsigned> dim = findDimension(operand, column);
           return dim && (*dim == op.getRank(&operand) ||
                          isDivisible(operand.get(), *dim, 2 * distance));
         });
}

std::pair<GenericOp, Value> ColumnPairing::build() {
  SmallVector<Value> first(op->getOperands()), second(first);
  unsigned dim = 0;
  for (auto [operand, a, b] :
       llvm::zip_equal(op->getOpOperands(), first, second))
    if (dim = *findDimension(operand, column); dim < op.getRank(&operand))
      std::tie(a, b) = std::tuple_cat(divide(operand.get(), dim));
  Type type = first.back().getType();
  GenericOp one = mlir::clone(builder, op, type, first),
            other = mlir::clone(builder, op, type, second),
            both = createPair(one, other);
  one.erase();
  other.erase();
  Value runs[] = {expand(both.getResult(0), dim, distance),
                  expand(both.getResult(1), dim, distance)};
  return {both,
          collapse(tensor::ConcatOp::create(builder, dim + 1, runs), dim)};
}

/// Lists how far apart the elements are that the group's slices may bring
/// together. Such a slice takes one half of a last dimension, or every other
/// element.
static SetVector<int64_t> listDistances(const Group &group) {
  SetVector<int64_t> distances;
  for (Operation *op : group)
    if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
      if (int64_t size = slice.getStaticSizes().back();
          2 * size == getShape(slice.getSource()).back())
        distances.insert(slice.getStaticStrides().back() == 1 ? size : 1);
  return distances;
}

static void pairColumnsOf(const Product &product) {
  Value whole = product.op->getResult(0);
  Group alone = follow(product.op, {});
  for (int64_t distance : listDistances(alone)) {
    ColumnPairing pairing(product, distance);
    if (!pairing.isPossible())
      continue;
    auto [both, replacement] = pairing.build();
    whole.replaceAllUsesWith(replacement);
    if (hasFewRows(both) && llvm::any_of(follow(both, {}), [&](Operation *op) {
          return product.op->isBeforeInBlock(op) && !alone.contains(op);
        }))
      return;
    replacement.replaceAllUsesWith(whole);
  }
}

void autotune::pairColumns(Block &block) {
  for (GenericOp op : llvm::to_vector(block.getOps<GenericOp>()))
    if (std::optional<Product> product =
            hasFewRows(op) ? Product::match(op) : std::nullopt)
      pairColumnsOf(*product);
}

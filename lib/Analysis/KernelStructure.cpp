//===- KernelStructure.cpp - The loops of a kernel ------------------------===//

#include "autotune/Analysis/KernelStructure.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/Softmax.h"
#include "lib/Analysis/Ties.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

SmallVector<Operation *> autotune::getOps(KernelOp kernel) {
  return llvm::to_vector(
      llvm::make_pointer_range(kernel.getBody().front().without_terminator()));
}

/// Returns what keeps the results from being computed in the anchor's loops: an
/// op after it, the kernel itself, or null.
static Operation *findEpilogueObstacle(const KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  EpilogueTracker tracker(domain, structure.anchor,
                          domain.addVariables(structure.sizes),
                          structure.isSpread);
  auto isTracked = [&](Value value) { return tracker.contains(value); };
  for (Operation *op : getOps(structure.kernel))
    if (isTiedUpdate(op)
            ? llvm::any_of(op->getOperands().drop_front(), isTracked)
            : !isa<tensor::DimOp>(op) && tracker.reaches(op) &&
                  failed(tracker.follow(op)))
      return op;
  for (Value result : structure.getComputedValues())
    if (!tracker.contains(result))
      return structure.kernel;
  return nullptr;
}

/// Whether the kernel is the attention and its epilogue. Any further results
/// must be its statistics.
static bool isWholeKernel(const Attention &attention, KernelOp kernel) {
  auto isInside = [&](OpOperand &use) {
    return attention.ops.contains(use.getOwner()) ||
           isa<ReturnOp>(use.getOwner());
  };
  return llvm::all_of(getOps(kernel),
                      [&](Operation *op) {
                        return attention.ops.contains(op)
                                   ? op == attention.ops.back() ||
                                         llvm::all_of(op->getUses(), isInside)
                                   : !isAnchor(op);
                      }) &&
         llvm::all_of(
             kernel.getReturnedValues().drop_front(),
             [&](Value each) { return attention.isStatistic(each); }) &&
         !findEpilogueObstacle(attention.outputLoops);
}

static bool isCompoundKernel(KernelOp kernel) {
  if (KernelStructure{.kernel = kernel}.hasTies())
    return false;
  if (std::unique_ptr<Attention> attention = Attention::match(kernel))
    return isWholeKernel(*attention, kernel);
  return RowChain::match(getOps(kernel), kernel.getReturnedValues())
      .has_value();
}

/// An epilogue may transpose. Loops that it splits count by their first step.
static void orderLoopsByResult(KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  auto getStride = [&](unsigned loop) {
    Indices point(structure.extents.size(), domain.getConstant(0));
    point[loop] = domain.getConstant(1);
    return domain
        .getRange(domain.decompose(domain.linearize(
            structure.getResultPositions(domain, point).front(),
            getSizes(structure.getComputedValues().front()))))
        .high;
  };
  SmallVector<int64_t> strides(structure.extents.size(), INT64_MAX);
  for (unsigned loop : structure.parallelLoops)
    if (structure.sizes[loop].getMax() > 1)
      strides[loop] = getStride(loop);
  llvm::stable_sort(structure.parallelLoops, [&](unsigned a, unsigned b) {
    return strides[a] > strides[b];
  });
}

/// The same, if each loop steps evenly through the first result.
static void orderSpreadLoops(KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  Indices point = domain.addVariables(structure.sizes);
  LinearForm offset = domain.decompose(
      domain.linearize(structure.getResultPositions(domain, point).front(),
                       getSizes(structure.getComputedValues().front())));
  auto getStride = [&](unsigned loop) {
    return structure.extents[loop] > 1 ? offset.getCoefficient(point[loop])
                                       : INT64_MAX;
  };
  if (llvm::all_of(structure.parallelLoops, getStride))
    llvm::stable_sort(structure.parallelLoops, [&](unsigned a, unsigned b) {
      return getStride(a) > getStride(b);
    });
}

static void setLoops(KernelStructure &structure, Shape sizes) {
  structure.extents = sizes.getSamples();
  structure.sizes = std::move(sizes);
}

KernelStructure KernelStructure::ofAnchor(GenericOp anchor) {
  KernelStructure structure{.kernel = anchor->getParentOfType<KernelOp>(),
                            .anchor = anchor,
                            .parallelLoops = getParallelLoops(anchor),
                            .serialLoops = getSerialLoops(anchor)};
  setLoops(structure, getLoopSizes(anchor));
  return structure;
}

static LogicalResult verifyProgram(Operation *program) {
  if (!isa<scf::ParallelOp, gpu::LaunchOp>(program))
    return program->emitError("a kernel without results must end in an "
                              "scf.parallel or a gpu.launch");
  if (std::optional<std::string> obstacle = findProgramObstacle(program))
    return program->emitError("cannot be in a kernel: ") << *obstacle;
  return success();
}

/// Emits an error unless generators can take the op of a kernel on tensors.
static LogicalResult verifyMember(Operation *op, bool hasSymbols) {
  if (op->getNumResults() == 1 &&
      ((isa<arith::ConstantOp>(op) &&
        op->getResult(0).getType().isIntOrIndexOrFloat()) ||
       (hasSymbols && findSize(op->getResult(0)))))
    return success();
  if (hasSymbols && op->getNumResults() == 1 &&
      op->getResult(0).getType().isIndex())
    return op->emitError(
        "cannot be in a kernel: its value cannot be expressed in symbols");
  // A tied result may be stored with strides, which no other slice can be read
  // through.
  if (std::optional<std::string> obstacle =
          isTiedUpdate(op) ? findSizeObstacle(op) : findObstacleWithSymbols(op))
    return op->emitError("cannot be in a kernel: ") << *obstacle;
  return success();
}

/// The loops of such a kernel are those of its result.
static FailureOr<KernelStructure> findLoopsOfSortOrScatter(Operation *op) {
  auto kernel = cast<KernelOp>(op->getParentOp());
  for (Operation *other : getOps(kernel))
    if (other != op && (isAnchor(other) || isSortOrScatter(other)))
      return other->emitError("cannot be in one kernel with '")
             << op->getName() << "'";
  if (!llvm::all_of(op->getUsers(), llvm::IsaPred<ReturnOp>) ||
      !llvm::all_of(kernel.getReturnedValues(),
                    [&](Value each) { return each.getDefiningOp() == op; }))
    return op->emitError("must give all of its kernel's results, and no other "
                         "op may use them");
  KernelStructure structure{.kernel = kernel, .sortOrScatter = op};
  setLoops(structure, getSizes(op->getResult(0)));
  return structure;
}

/// Finds the loops of a product that needs more than an ordinary epilogue.
static std::optional<KernelStructure> findSpreadLoops(GenericOp anchor) {
  KernelStructure structure = KernelStructure::ofAnchor(anchor);
  if (!Contraction::matchWithSiblings(structure) ||
      !onlyOverwritesTies(structure.kernel) ||
      llvm::any_of(getOps(structure.kernel),
                   [](Operation *op) {
                     return isSortOrScatter(op) && !isTiedUpdate(op);
                   }) ||
      (structure.kernel.getOps<ScatterOp>().empty() &&
       !findEpilogueObstacle(structure)))
    return std::nullopt;
  structure.isSpread = true;
  if (findEpilogueObstacle(structure))
    return std::nullopt;
  orderSpreadLoops(structure);
  return structure;
}

/// Finds the loops of a kernel on tensors.
static FailureOr<KernelStructure> findLoops(KernelOp kernel) {
  bool hasSymbols = kernel.isDynamic();
  SmallVector<Operation *> anchors;
  for (Operation *op : getOps(kernel)) {
    if (failed(verifyMember(op, hasSymbols)))
      return failure();
    if (!isAnchor(op))
      continue;
    if (llvm::is_contained(cast<GenericOp>(op).getStaticLoopRanges(), 0))
      return kernel.emitError("a kernel's loops must not be empty");
    anchors.push_back(op);
  }
  if (anchors.size() == 1)
    if (auto spread = findSpreadLoops(cast<GenericOp>(anchors.front())))
      return *spread;
  for (Operation *op : getOps(kernel))
    if (isSortOrScatter(op))
      return findLoopsOfSortOrScatter(op);

  KernelStructure structure{.kernel = kernel};
  if (!anchors.empty()) {
    KernelStructure plain =
        KernelStructure::ofAnchor(cast<GenericOp>(anchors.front()));
    Operation *obstacle =
        anchors.size() > 1 ? anchors[1] : findEpilogueObstacle(plain);
    if (!obstacle) {
      if (coversOutputs(plain.anchor))
        orderLoopsByResult(plain);
      return plain;
    }
    structure.isCompound = isCompoundKernel(kernel);
    if (!structure.isCompound)
      return obstacle->emitError(
          anchors.size() > 1 && structure.hasTies()
              ? "a kernel with ties holds at most one reduction"
          : anchors.size() > 1
              ? "a kernel holds at most one reduction, or a chain of them over "
                "the same rows, or an attention"
          : obstacle == kernel
              ? "every result of a kernel must come from its reduction"
              : "cannot be in one kernel with the reduction that it reads: it "
                "does not use each element exactly once");
  }

  SmallVector<Value> computed = structure.getComputedValues();
  setLoops(structure, getSizes(computed.front()));
  structure.isBundle =
      !structure.isCompound && llvm::any_of(computed, [&](Value value) {
        return !llvm::equal(getSizes(value), structure.sizes);
      });
  if (structure.isBundle && (hasSymbols || structure.hasTies() ||
                             llvm::any_of(computed, hasNoElements)))
    return kernel.emitError(
        "the results of a kernel without a reduction must have one "
        "shape, unless they are static, not empty and not tied");
  llvm::append_range(structure.parallelLoops,
                     llvm::seq<unsigned>(structure.extents.size()));
  if (llvm::is_contained(structure.extents, 0))
    return kernel.emitError("a kernel's loops must not be empty");
  return structure;
}

static KernelKind decideKind(const KernelStructure &structure) {
  if (Operation *program = structure.kernel.getProgram())
    return isa<scf::ParallelOp>(program) ? KernelKind::Nest
                                         : KernelKind::HandWritten;
  if (structure.isCompound)
    return Attention::match(structure.kernel) ? KernelKind::Attention
                                              : KernelKind::Reduction;
  if (structure.sortOrScatter)
    return isa<SortOp>(structure.sortOrScatter) ? KernelKind::Sort
                                                : KernelKind::Scatter;
  if (structure.anchor && !coversOutputs(structure.anchor))
    return Scan::match(structure.anchor) ? KernelKind::Scan
                                         : KernelKind::Scatter;
  if (Contraction::matchWithSiblings(structure))
    return KernelKind::Contraction;
  return structure.serialLoops.empty() ? KernelKind::Pointwise
                                       : KernelKind::Reduction;
}

FailureOr<KernelStructure> KernelStructure::analyze(KernelOp kernel) {
  Operation *program = kernel.getProgram();
  FailureOr<KernelStructure> structure =
      program ? KernelStructure{.kernel = kernel} : findLoops(kernel);
  if (failed(structure) ||
      failed(program ? verifyProgram(program) : verifyTiedReads(*structure)))
    return failure();
  auto stored = kernel->getAttrOfType<StringAttr>(kKindAttrName);
  std::optional<KernelKind> kind =
      stored ? parseName<KernelKind>(stored) : std::nullopt;
  structure->kind = kind ? *kind : decideKind(*structure);
  return structure;
}

bool KernelStructure::mayBeEmpty() const {
  auto check = [](Value value) {
    return isa<TensorType>(value.getType()) &&
           llvm::any_of(autotune::getSizes(value), [](const Size &size) {
             return !size.isStatic() && !size.isAtLeast(1);
           });
  };
  return llvm::any_of(kernel.getArguments(), check) ||
         llvm::any_of(getOps(kernel), [&](Operation *op) {
           return llvm::any_of(op->getResults(), check);
         });
}

bool KernelStructure::hasTies() const {
  return llvm::any_of(llvm::seq(kernel.getNumResults()), [&](unsigned result) {
    return getTiedArgument(kernel, result).has_value();
  });
}

SmallVector<Value> KernelStructure::getComputedValues() const {
  return llvm::map_to_vector(
      kernel.getReturnedValues().drop_back(sideResults), [](Value result) {
        return isTiedUpdate(result.getDefiningOp())
                   ? result.getDefiningOp()->getOperand(0)
                   : result;
      });
}

AffineExpr
KernelStructure::getResultOffset(const IndexDomain &domain, unsigned result,
                                 ArrayRef<AffineExpr> position) const {
  Value whole = kernel.getReturnedValues()[result];
  Indices indices(position);
  if (auto slice = whole.getDefiningOp<tensor::InsertSliceOp>();
      isTiedUpdate(slice))
    indices =
        getIndicesInWhole(domain, slice, slice.getDroppedDims(), position);
  return domain.linearize(indices, autotune::getSizes(whole));
}

SmallVector<OwnedElements>
KernelStructure::getOwnedElements(const IndexDomain &domain,
                                  ArrayRef<AffineExpr> loops) const {
  if (!anchor)
    return SmallVector<OwnedElements>(kernel.getNumResults(),
                                      {{Indices(loops)}});
  EpilogueTracker tracker(domain, anchor, loops, isSpread);
  // This fails just for the ops that do not follow the anchor.
  for (Operation &op : anchor->getBlock()->without_terminator())
    (void)tracker.follow(&op, /*isVerified=*/true);
  return llvm::map_to_vector(getComputedValues(), [&](Value result) {
    return tracker.getElements(result);
  });
}

SmallVector<Indices>
KernelStructure::getResultPositions(const IndexDomain &domain,
                                    ArrayRef<AffineExpr> loops) const {
  return llvm::map_to_vector(
      getOwnedElements(domain, loops),
      [](const OwnedElements &elements) { return elements.front().position; });
}

SmallVector<Access>
KernelStructure::getAccesses(const IndexDomain &domain,
                             ArrayRef<AffineExpr> loops) const {
  SmallVector<Access> accesses;
  if (!anchor) {
    for (Value value : getComputedValues())
      accesses.append(collectAccesses(domain, value, loops));
    return accesses;
  }
  for (OpOperand *input : anchor.getDpsInputOperands())
    accesses.append(collectAccesses(
        domain, input->get(),
        domain.apply(anchor.getMatchingIndexingMap(input), loops)));
  return accesses;
}

SmallVector<int64_t>
KernelStructure::getExtents(ArrayRef<unsigned> loops) const {
  return llvm::map_to_vector(loops,
                             [&](unsigned loop) { return extents[loop]; });
}

Shape KernelStructure::getSizes(ArrayRef<unsigned> loops) const {
  Shape chosen;
  for (unsigned loop : loops)
    chosen.push_back(sizes[loop]);
  return chosen;
}

int64_t KernelStructure::countPoints(ArrayRef<unsigned> loops) const {
  return llvm::product_of(getExtents(loops));
}

int64_t autotune::findLargestIndex(GenericOp op) {
  KernelStructure loops = KernelStructure::ofAnchor(op);
  int64_t largest =
      std::max(loops.getSizes(loops.parallelLoops).getProduct().getMax(),
               loops.getSizes(loops.serialLoops).getProduct().getMax());
  IndexDomain domain(op.getContext());
  domain.addVariables(loops.sizes);
  for (AffineMap map : op.getIndexingMapsArray())
    map.walkExprs([&](AffineExpr part) {
      auto [low, high] = domain.getRange(domain.decompose(part));
      largest = std::max({largest, -low, high});
    });
  return largest;
}

//===- KernelStructure.cpp - The loops of a kernel ------------------------===//

#include "autotune/Analysis/KernelStructure.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/Softmax.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

EpilogueTracker::EpilogueTracker(const IndexDomain &domain, GenericOp anchor,
                                 ArrayRef<AffineExpr> loops)
    : domain(domain) {
  for (OpResult result : anchor->getResults())
    positions[result] =
        domain.apply(anchor.getIndexingMapMatchingResult(result), loops);
}

bool EpilogueTracker::reaches(Operation *op) const {
  auto check = [&](Operation *user) {
    return llvm::any_of(user->getOperands(),
                        [&](Value operand) { return contains(operand); })
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return op->walk(check).wasInterrupted();
}

LogicalResult EpilogueTracker::follow(Operation *op) {
  for (Region &region : op->getRegions())
    if (llvm::any_of(region.getOps(),
                     [&](Operation &nested) { return reaches(&nested); }))
      return failure();
  std::optional<Indices> position;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!contains(operand.get()))
      continue;
    std::optional<Indices> next =
        getResultIndices(domain, operand, getPosition(operand.get()));
    if (!next || (position && *position != *next))
      return failure();
    position = next;
  }
  if (!position)
    return failure();
  positions[op->getResult(0)] = *position;
  return success();
}

SmallVector<Operation *> autotune::getOps(KernelOp kernel) {
  return llvm::to_vector(
      llvm::make_pointer_range(kernel.getBody().front().without_terminator()));
}

/// Returns what keeps the results from being computed in the anchor's loops: an
/// op after it, the kernel itself, or null.
static Operation *findEpilogueObstacle(const KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  EpilogueTracker tracker(domain, structure.anchor,
                          domain.addVariables(structure.extents));
  for (Operation *op : getOps(structure.kernel))
    if (tracker.reaches(op) && failed(tracker.follow(op)))
      return op;
  for (Value result : structure.kernel.getReturnedValues())
    if (!tracker.contains(result))
      return structure.kernel;
  return nullptr;
}

static bool isCompoundKernel(KernelOp kernel, ArrayRef<Operation *> anchors) {
  if (kernel.getNumResults() != 1)
    return false;
  if (std::unique_ptr<Attention> attention = Attention::match(anchors.back()))
    return llvm::all_of(
               anchors,
               [&](Operation *op) { return attention->ops.contains(op); }) &&
           !findEpilogueObstacle(attention->outputLoops);
  return RowChain::match(getOps(kernel), kernel.getReturnedValues().front())
      .has_value();
}

/// An epilogue may transpose. Loops that it splits count by their first step.
static void orderLoopsByResult(KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  auto getStride = [&](unsigned loop) {
    Indices point(structure.extents.size(), domain.getConstant(0));
    point[loop] = domain.getConstant(1);
    return domain
        .decompose(domain.linearize(
            structure.getResultPositions(domain, point).front(),
            getShape(structure.kernel.getReturnedValues().front())))
        .constant;
  };
  SmallVector<int64_t> strides(structure.extents.size(), INT64_MAX);
  for (unsigned loop : structure.parallelLoops)
    if (structure.extents[loop] > 1)
      strides[loop] = getStride(loop);
  llvm::stable_sort(structure.parallelLoops, [&](unsigned a, unsigned b) {
    return strides[a] > strides[b];
  });
}

KernelStructure KernelStructure::ofAnchor(GenericOp anchor) {
  return {.kernel = anchor->getParentOfType<KernelOp>(),
          .anchor = anchor,
          .extents = anchor.getStaticLoopRanges(),
          .parallelLoops = getParallelLoops(anchor),
          .serialLoops = getSerialLoops(anchor)};
}

FailureOr<KernelStructure> KernelStructure::analyze(KernelOp kernel) {
  KernelStructure structure;
  structure.kernel = kernel;
  if (Operation *program = kernel.getProgram()) {
    if (!isa<scf::ParallelOp, gpu::LaunchOp>(program))
      return program->emitError("a kernel without results must end in an "
                                "scf.parallel or a gpu.launch");
    if (std::optional<std::string> obstacle = findProgramObstacle(program))
      return program->emitError("cannot be in a kernel: ") << *obstacle;
    return structure;
  }
  SmallVector<Operation *> anchors;
  for (Operation *op : getOps(kernel)) {
    if (isa<arith::ConstantOp>(op) &&
        op->getResult(0).getType().isIntOrIndexOrFloat())
      continue;
    if (std::optional<std::string> obstacle = findObstacle(op))
      return op->emitError("cannot be in a kernel: ") << *obstacle;
    if (!isAnchor(op))
      continue;
    if (llvm::is_contained(cast<GenericOp>(op).getStaticLoopRanges(), 0))
      return kernel.emitError("a kernel's loops must not be empty");
    anchors.push_back(op);
  }

  if (!anchors.empty()) {
    KernelStructure plain = ofAnchor(cast<GenericOp>(anchors.front()));
    Operation *obstacle =
        anchors.size() > 1 ? anchors[1] : findEpilogueObstacle(plain);
    if (!obstacle) {
      if (coversOutputs(plain.anchor))
        orderLoopsByResult(plain);
      return plain;
    }
    structure.isCompound = isCompoundKernel(kernel, anchors);
    if (!structure.isCompound)
      return obstacle->emitError(
          anchors.size() > 1
              ? "a kernel holds at most one reduction, or a chain of them over "
                "the same rows, or an attention"
          : obstacle == kernel
              ? "every result of a kernel must come from its reduction"
              : "cannot be in one kernel with the reduction that it reads: it "
                "does not use each element exactly once");
  }
  if (kernel.getNumResults() != 1)
    return kernel.emitError("a kernel without a reduction has one result");
  structure.extents.assign(getShape(kernel.getReturnedValues().front()));
  llvm::append_range(structure.parallelLoops,
                     llvm::seq<unsigned>(structure.extents.size()));
  if (llvm::is_contained(structure.extents, 0))
    return kernel.emitError("a kernel's loops must not be empty");
  return structure;
}

SmallVector<Indices>
KernelStructure::getResultPositions(const IndexDomain &domain,
                                    ArrayRef<AffineExpr> loops) const {
  if (!anchor)
    return {Indices(loops)};
  EpilogueTracker tracker(domain, anchor, loops);
  // This fails just for the ops that do not follow the anchor.
  for (Operation &op : anchor->getBlock()->without_terminator())
    (void)tracker.follow(&op);
  return llvm::map_to_vector(kernel.getReturnedValues(), [&](Value result) {
    return tracker.getPosition(result);
  });
}

SmallVector<Access>
KernelStructure::getAccesses(const IndexDomain &domain,
                             ArrayRef<AffineExpr> loops) const {
  if (!anchor)
    return collectAccesses(domain, kernel.getReturnedValues().front(), loops);
  SmallVector<Access> accesses;
  for (OpOperand *input : anchor.getDpsInputOperands())
    accesses.append(collectAccesses(
        domain, input->get(),
        domain.apply(anchor.getMatchingIndexingMap(input), loops)));
  return accesses;
}

SmallVector<Access> autotune::collectAccesses(const IndexDomain &domain,
                                              Value tensor,
                                              ArrayRef<AffineExpr> position) {
  SmallVector<std::pair<Value, Indices>> pending{{tensor, Indices(position)}};
  SmallVector<Access> accesses;
  DenseSet<std::pair<Value, AffineExpr>> seen;
  while (!pending.empty()) {
    auto [value, indices] = pending.pop_back_val();
    if (!isa<TensorType>(value.getType()) || hasNoElements(value))
      continue;
    AffineExpr offset = domain.linearize(indices, getShape(value));
    if (!seen.insert({value, offset}).second)
      continue;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      accesses.push_back({argument, offset});
      continue;
    }
    for (OpOperand &operand : value.getDefiningOp()->getOpOperands())
      if (isRead(operand))
        pending.emplace_back(operand.get(),
                             getOperandIndices(domain, operand, indices));
  }
  return accesses;
}

SmallVector<int64_t>
KernelStructure::getExtents(ArrayRef<unsigned> loops) const {
  return llvm::map_to_vector(loops,
                             [&](unsigned loop) { return extents[loop]; });
}

int64_t KernelStructure::countPoints(ArrayRef<unsigned> loops) const {
  return llvm::product_of(getExtents(loops));
}

int64_t autotune::findLargestIndex(GenericOp op) {
  KernelStructure loops = KernelStructure::ofAnchor(op);
  int64_t largest = std::max(loops.countPoints(loops.parallelLoops),
                             loops.countPoints(loops.serialLoops));
  IndexDomain domain(op.getContext());
  domain.addVariables(loops.extents);
  for (AffineMap map : op.getIndexingMapsArray())
    map.walkExprs([&](AffineExpr part) {
      auto [low, high] = domain.getRange(domain.decompose(part));
      largest = std::max({largest, -low, high});
    });
  return largest;
}

OpOperand *autotune::getMovedOperand(Operation *op) {
  if (isReshape(op) || isa<tensor::ExtractSliceOp>(op))
    return &op->getOpOperand(0);
  auto generic = dyn_cast<GenericOp>(op);
  if (!generic || isAnchor(op))
    return nullptr;
  auto yielded =
      dyn_cast<BlockArgument>(generic.getBody()->back().getOperand(0));
  return yielded && yielded.getOwner() == generic.getBody()
             ? generic.getMatchingOpOperand(yielded)
             : nullptr;
}

/// The operand that `op` surrounds with zeros, or null.
static OpOperand *getPaddedOperand(Operation *op) {
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return isAllZeros(pad.getConstantPaddingValue()) ? &pad.getSourceMutable()
                                                     : nullptr;
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  return insert && insert.getDroppedDims().none() &&
                 isAllZeros(insert.getDest())
             ? &insert.getSourceMutable()
             : nullptr;
}

std::optional<Access> autotune::findInMemory(const IndexDomain &domain,
                                             Value tensor,
                                             ArrayRef<AffineExpr> indices) {
  if (!isa<TensorType>(tensor.getType()) || hasNoElements(tensor))
    return std::nullopt;
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return Access{argument, domain.linearize(indices, getShape(tensor))};
  OpOperand *source = getMovedOperand(tensor.getDefiningOp());
  bool isPadded = !source;
  if (isPadded)
    source = getPaddedOperand(tensor.getDefiningOp());
  if (!source)
    return std::nullopt;
  Indices position = getOperandIndices(domain, *source, indices);
  std::optional<Access> access = findInMemory(domain, source->get(), position);
  if (access && isPadded)
    for (auto [index, size] :
         llvm::zip_equal(position, getShape(source->get())))
      if (!domain.isWithin(index, size))
        access->bounds.emplace_back(index, size);
  return access;
}

Attribute autotune::getFillValue(Value tensor) {
  Attribute constant;
  Operation *op = tensor.getDefiningOp();
  if (!op || matchPattern(tensor, m_Constant(&constant)))
    return constant;
  if (OpOperand *source = getMovedOperand(op))
    return getFillValue(source->get());
  if (auto generic = dyn_cast<GenericOp>(op); generic && !isAnchor(op))
    matchPattern(generic.getBody()->back().getOperand(0),
                 m_Constant(&constant));
  return constant;
}

bool autotune::isAllZeros(Value value) {
  Attribute fill = getFillValue(value);
  return fill &&
         (matchPattern(fill, m_PosZeroFloat()) || matchPattern(fill, m_Zero()));
}

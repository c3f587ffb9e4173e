//===- Normalize.cpp - One form for each way to write an op ---------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Sizes.h"
#include "lib/Preprocess/Passes.h"

#include "autotune/Analysis/KernelStructure.h"
#include "lib/Preprocess/PlainGathers.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/Matchers.h"

namespace autotune {
#define GEN_PASS_DEF_NORMALIZE
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Whether a splat operand is really a scalar that a front end has expanded.
/// Weights and biases that happen to be splats stay operands, so that layers
/// which differ only in them remain one kernel.
static bool isExpandedScalar(GenericOp op, OpOperand &operand) {
  return op.isDpsInit(&operand) ||
         cast<ShapedType>(operand.get().getType()).getNumElements() == 1 ||
         (!isAnchor(op) && estimateElementCost(op) > 0 &&
          isVisitedOnce(operand));
}

static void simplifyTensorOperands(RewriterBase &rewriter, GenericOp op) {
  for (OpOperand &operand : op->getOpOperands()) {
    Value tensor = operand.get();
    if (!isa<TensorType>(tensor.getType()))
      continue;
    rewriter.setInsertionPoint(op);
    SplatElementsAttr splat;
    if (!isRead(operand)) {
      operand.set(createEmptyLike(rewriter, tensor));
    } else if (matchPattern(tensor, m_Constant(&splat)) &&
               splat.getElementType().isSignlessIntOrIndexOrFloat() &&
               isExpandedScalar(op, operand)) {
      Value scalar = arith::ConstantOp::create(
          rewriter, op.getLoc(), splat.getSplatValue<TypedAttr>());
      auto fill = linalg::FillOp::create(rewriter, op.getLoc(), scalar,
                                         createEmptyLike(rewriter, tensor));
      operand.set(normalize(fill)->getResult(0));
    }
  }
}

/// The tensor that the op only copies, or null.
static Value findCopiedTensor(GenericOp op) {
  OpOperand *source = op.getNumResults() == 1 ? getMovedOperand(op) : nullptr;
  if (!source || source->get().getType() != op.getResult(0).getType())
    return {};
  for (auto [from, to, size] : llvm::zip_equal(
           op.getMatchingIndexingMap(source).getResults(),
           op.getIndexingMapsArray().back().getResults(), op.getShape(source)))
    if (from != to && size != 1)
      return {};
  return source->get();
}

/// Makes an op on tensors that writes `out[2 * i + 1]` work on that slice.
static void writeThroughSlices(RewriterBase &rewriter, GenericOp op) {
  SmallVector<unsigned> independent = getIndependentLoops(op);
  if (op->getNumResults() != 1 || op.hasDynamicShape() ||
      independent == getParallelLoops(op))
    return;
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  IndexDomain domain(op.getContext());
  domain.addVariables(extents);
  SmallVector<OpFoldResult> offsets, sizes, strides;
  SmallVector<AffineExpr> plain;
  for (AffineExpr index : maps.back().getResults()) {
    LinearForm form = domain.decompose(index);
    auto [atom, stride] = form.terms.empty()
                              ? LinearForm::Term(domain.getConstant(0), 1)
                              : form.terms.front();
    auto loop = dyn_cast<AffineDimExpr>(atom);
    if (!form.terms.empty() && (form.terms.size() > 1 || !loop || stride < 1 ||
                                llvm::is_contained(plain, atom)))
      return;
    plain.push_back(atom);
    offsets.push_back(rewriter.getIndexAttr(form.constant));
    sizes.push_back(
        rewriter.getIndexAttr(loop ? extents[loop.getPosition()] : 1));
    strides.push_back(rewriter.getIndexAttr(stride));
  }
  maps.back() = AffineMap::get(op.getNumLoops(), 0, plain, op.getContext());
  op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  Value whole = op.getOutputs().front(), result = op.getResult(0);
  rewriter.setInsertionPoint(op);
  Value slice = tensor::ExtractSliceOp::create(rewriter, op.getLoc(), whole,
                                               offsets, sizes, strides);
  op.getDpsInitOperand(0)->set(slice);
  result.setType(slice.getType());
  rewriter.setInsertionPointAfter(op);
  auto insert = tensor::InsertSliceOp::create(rewriter, op.getLoc(), result,
                                              whole, offsets, sizes, strides);
  result.replaceAllUsesExcept(insert, insert);
}

Operation *autotune::normalize(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured ||
      (structured.hasDynamicShape() && !structured.hasPureBufferSemantics() &&
       findSizeObstacle(op)))
    return op;
  IRRewriter rewriter(op);
  if (llvm::is_contained(structured.getStaticLoopRanges(), 0)) {
    rewriter.replaceOp(
        op,
        ValueRange(structured.getDpsInits()).take_front(op->getNumResults()));
    return nullptr;
  }
  auto generic = dyn_cast<GenericOp>(op);
  Attribute isAssociative = op->getAttr(kAssociativeAttrName);
  if (!generic)
    generic =
        linalg::generalizeNamedOp(rewriter, structured).value_or(GenericOp());
  if (!generic)
    return op;
  if (isAssociative)
    generic->setAttr(kAssociativeAttrName, isAssociative);
  writeThroughSlices(rewriter, generic);
  if (findObstacleWithSymbols(generic))
    return generic;
  if (generic.hasPureTensorSemantics())
    raisePlainGathers(generic);
  if (Value source = findCopiedTensor(generic);
      source && generic.hasDynamicShape()) {
    rewriter.replaceOp(generic, source);
    return nullptr;
  }
  simplifyTensorOperands(rewriter, generic);
  return generic;
}

namespace {
struct NormalizePass : Step<autotune::impl::NormalizeBase<NormalizePass>> {
  explicit NormalizePass(NormalizeOptions options = {}) : Step({}, options) {}

  LogicalResult run(ModuleOp module) override {
    auto isClosed = [&](Operation *op) {
      return !entersParallelLoops && isParallelLoop(op);
    };
    SmallVector<Operation *> ops;
    for (auto function : module.getOps<func::FuncOp>())
      ops.append(
          llvm::filter_to_vector(listHostOps(function, isClosed), isLinalg));
    llvm::for_each(ops, normalize);
    AUTOTUNE_COUNT(opsNormalized, std::ssize(ops));
    return success();
  }
};
} // namespace

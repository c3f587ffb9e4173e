//===- TestData.cpp - The inputs that a kernel is checked on --------------===//

#include "autotune/Analysis/Numerics.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/Sizes.h"
#include "runtime/Tuner/Process/MemoryFile.h"

#include "lib/Analysis/ProgramSamples.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;
using linalg::LinalgOp;

/// A constant travels with each request to measure.
constexpr size_t kMaxConstantBytes = 4096;

/// An integer that is compared all along a loop is likely to bound it, as the
/// length of a sequence does. Returns that loop's extent, or zero.
static int64_t findBoundedExtent(OpOperand &use) {
  auto op = dyn_cast<linalg::GenericOp>(use.getOwner()->getParentOp());
  if (!op || !isa<arith::CmpIOp>(use.getOwner()) || op.getNumLoops() == 0 ||
      (!use.get().getType().isIndex() &&
       use.get().getType().getIntOrFloatBitWidth() < 32))
    return 0;
  unsigned last = op.getNumLoops() - 1;
  auto varies = [&](Value value) { return dependsOnLoop(op, value, last); };
  return !varies(use.get()) && varies(use.getOwner()->getResult(0))
             ? op.getStaticLoopRanges()[last]
             : 0;
}

/// Indices go all over their dimension. The time depends on whether what they
/// read is in the cache, and on how often their updates meet.
static void spreadOver(Distribution &values, int64_t size) {
  if (values.high == Distribution().high || values.high >= size)
    values.high = size - 1;
}

/// Narrows `values` to what one use of them needs.
static void constrain(Distribution &values, OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned position = use.getOperandNumber();
  // An access names its array, then its indices.
  unsigned array = isa<memref::StoreOp, memref::AtomicRMWOp>(user) ? 1 : 0;
  if ((array == 1 || isa<tensor::ExtractOp, memref::LoadOp>(user)) &&
      position > array) {
    int64_t size = getShape(user->getOperand(array))[position - array - 1];
    values.low = std::max<int64_t>(values.low, 0);
    // Only a tensor's index is clamped, and so is safe with an offset added.
    if (size > 0 && isa<tensor::ExtractOp>(user))
      spreadOver(values, size);
    else if (ShapedType::isStatic(size))
      values.high = std::min(values.high, std::max<int64_t>(size - 1, 0));
  } else if (auto scatter = dyn_cast<ScatterOp>(user);
             scatter && position > 1) {
    int64_t size = getShape(scatter)[scatter.getDimensions()[position - 2]];
    values.low = std::max<int64_t>(values.low, 0);
    if (size > 0)
      spreadOver(values, size);
  } else if (isa<LoopLikeOpInterface>(user) &&
             use.get().getType().isIntOrIndex()) {
    // A bound, which the loop's accesses probably hold to their own sizes.
    values.low = std::max<int64_t>(values.low, 1);
    user->walk([&](Operation *nested) {
      for (Type type : nested->getOperandTypes())
        if (auto shaped = dyn_cast<ShapedType>(type);
            shaped && shaped.hasRank())
          for (int64_t size : shaped.getShape())
            values.high = size > 0 ? std::min(values.high, size) : values.high;
    });
  } else if (int64_t extent = findBoundedExtent(use);
             extent > values.high && values.high == Distribution().high) {
    values.low = std::max<int64_t>(values.low, 1);
    values.high = extent;
  } else if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp, math::IPowIOp,
                 math::FPowIOp>(user) &&
             position == 1) {
    values.low = std::max<int64_t>(values.low, 0);
    values.high = std::min<int64_t>(values.high, 7);
  } else if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
                 arith::FloorDivSIOp, arith::CeilDivSIOp, arith::CeilDivUIOp>(
                 user) &&
             position == 1) {
    values.low = std::max<int64_t>(values.low, 1);
  }
}

/// Each of two factors takes half of the scaling.
static double getScaleForSum(LinalgOp op) {
  bool hasProduct = !op.getBlock()->getOps<arith::MulFOp>().empty();
  return std::pow(getReductionLength(op), hasProduct ? -0.25 : -0.5);
}

/// Visits the uses of `input` and of what is computed from it, up to the sums.
/// It goes on past a scalar op only if `visit` returns true.
static void followUses(Value input, function_ref<bool(OpOperand &)> visit) {
  SetVector<Value> reached;
  reached.insert(input);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      bool goesOn = visit(use);
      Operation *user = use.getOwner();
      if (auto op = dyn_cast<LinalgOp>(user)) {
        if ((!op.isDpsInput(&use) || getAccumulatingOps(op).empty()) &&
            use.getOperandNumber() < op.getBlock()->getNumArguments())
          reached.insert(op.getMatchingBlockArgument(&use));
      } else if (isa<linalg::YieldOp>(user)) {
        auto parent = cast<LinalgOp>(user->getParentOp());
        if (getAccumulatingOps(parent).empty())
          reached.insert(parent->getNumResults()
                             ? parent->getResult(use.getOperandNumber())
                             : parent.getDpsInits()[use.getOperandNumber()]);
      } else if (auto call = dyn_cast<func::CallOp>(user)) {
        auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
            call, call.getCalleeAttr());
        if (callee && !callee.isExternal())
          reached.insert(callee.getArgument(use.getOperandNumber()));
      } else if (isa<tensor::ExtractOp, memref::LoadOp>(user)
                     ? use.getOperandNumber() == 0
                     : goesOn || !user->hasTrait<OpTrait::Elementwise>()) {
        reached.insert_range(user->getResults());
      }
    }
  }
}

Distribution autotune::chooseDistribution(Value input) {
  Distribution values;
  followUses(input, [&](OpOperand &use) {
    constrain(values, use);
    if (auto op = dyn_cast<LinalgOp>(use.getOwner());
        op && op.isDpsInput(&use) && !getAccumulatingOps(op).empty())
      values.scale = std::min(values.scale, getScaleForSum(op));
    return true;
  });
  // Such as a variance, or a size by whose root something is divided.
  followUses(input, [&](OpOperand &use) {
    values.isPositive |= isa<math::SqrtOp, math::RsqrtOp, math::LogOp,
                             math::Log2Op, math::Log10Op>(use.getOwner());
    return isa<arith::AddFOp, CastOpInterface>(use.getOwner());
  });
  return values;
}

Signature autotune::getSignature(KernelOp kernel, TargetAttr target) {
  if (isSampledProgram(kernel))
    return getSignature(*specializeProgram(kernel), target);
  Signature signature;
  if (kernel.isDynamic()) {
    signature = getSignature(*specializeAtSamples(kernel), target);
    llvm::append_range(signature.symbols, getSymbolSizes(kernel).getSamples());
    return signature;
  }
  signature.tolerance = getTolerance(kernel, target.getAllow());
  signature.keepsTolerance = kernel->hasAttr(kScheduleAttrName);
  auto add = [&](Type type, Role role) -> Operand & {
    auto shaped = dyn_cast<ShapedType>(type);
    int64_t elements = 1;
    if (auto memref = dyn_cast<MemRefType>(type))
      elements = getStaticSpan(memref).value_or(0);
    else if (shaped)
      elements = shaped.getNumElements();
    ElementType element =
        getElementType(getElementTypeOrSelf(type)).value_or(ElementType::F32);
    return signature.operands.emplace_back(Operand{
        shaped ? role : Role::Scalar, getPartType(element),
        static_cast<uint64_t>(isComplex(element) ? 2 * elements : elements)});
  };
  for (BlockArgument argument : kernel.getArguments()) {
    Operand &operand =
        add(argument.getType(),
            isWrittenIn(argument, kernel) ? Role::Updated : Role::Input);
    operand.values = chooseDistribution(argument);
    if (std::optional<int64_t> sample = getSample(argument))
      operand.values.low = operand.values.high = *sample;
    if (auto data = kernel.getArgAttrOfType<DenseI8ArrayAttr>(
            argument.getArgNumber(), kSampleAttrName)) {
      operand.givenFile = std::make_shared<MemoryFile>(
          StringRef(data.getRawData().data(), data.getRawData().size()));
      operand.givenPath = operand.givenFile->getPath();
    }
  }
  for (auto [result, type] : llvm::enumerate(kernel.getResultTypes()))
    add(type, Role::Output).tiedTo = getTiedArgument(kernel, result);
  return signature;
}

/// The constant that `value` is, or is a reshape of. May be null.
static DenseElementsAttr findConstant(Value value) {
  while (isa_and_present<tensor::ExpandShapeOp, tensor::CollapseShapeOp,
                         memref::ExpandShapeOp, memref::CollapseShapeOp>(
      value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  Attribute constant;
  if (auto read = value.getDefiningOp<memref::GetGlobalOp>())
    constant = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
                   read, read.getNameAttr())
                   .getConstantInitValue();
  else
    matchPattern(value, m_Constant(&constant));
  if (auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(constant))
    if (bool isSplat = false;
        resource.getData().size() <= kMaxConstantBytes &&
        DenseElementsAttr::isValidRawBuffer(resource.getType(),
                                            resource.getData(), isSplat))
      return DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                                 resource.getData());
  return dyn_cast_if_present<DenseElementsAttr>(constant);
}

void autotune::addConstants(Signature &signature, CallOp call) {
  for (auto [input, operand] : llvm::zip(call.getInputs(), signature.operands))
    // An attribute packs its i1 elements as bits.
    if (DenseElementsAttr constant = findConstant(input);
        constant && operand.role == Role::Input &&
        operand.type != ElementType::I1 &&
        std::cmp_equal(constant.getNumElements(), operand.elements) &&
        constant.getRawData().size() <= kMaxConstantBytes)
      operand.constant = llvm::toHex(llvm::toStringRef(constant.getRawData()));
}

//===- ProgramSamples.cpp - Variants of nests and launches ----------------===//

#include "lib/Analysis/ProgramSamples.h"

#include "autotune/Analysis/InPlace.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

static KernelOp getKernel(Value value) {
  return value.getParentRegion()->getParentOfType<KernelOp>();
}

MemRefType autotune::getSampledType(BlockArgument argument) {
  auto type = dyn_cast<MemRefType>(argument.getType());
  auto sample = getKernel(argument).getArgAttrOfType<DenseI64ArrayAttr>(
      argument.getArgNumber(), kSampleAttrName);
  if (!type || !sample || sample.size() != 2 * type.getRank())
    return {};
  ArrayRef<int64_t> sizes = sample.asArrayRef().take_front(type.getRank());
  ArrayRef<int64_t> strides = sample.asArrayRef().take_back(type.getRank());
  return MemRefType::get(
             sizes, type.getElementType(),
             StridedLayoutAttr::get(type.getContext(),
                                    type.getStridesAndOffset().second, strides))
      .canonicalizeStridedLayout();
}

std::optional<int64_t> autotune::foldInProgram(Value value,
                                               const Knobs &knobs) {
  KernelOp kernel = getKernel(value);
  bool usesSamples = kernel && isSampledProgram(kernel);
  return foldInteger(value, [&](Value leaf) -> std::optional<int64_t> {
    if (auto knob = leaf.getDefiningOp<KnobOp>()) {
      const int64_t *chosen = knobs.find(knob.getName());
      return chosen ? *chosen : knob.getValues().front();
    }
    return usesSamples ? getSample(leaf) : std::nullopt;
  });
}

OwningOpRef<KernelOp> autotune::specializeProgram(KernelOp variant) {
  KernelOp copy = variant.clone();
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(copy.getLoc(), &copy.front());
  for (BlockArgument argument : llvm::to_vector(copy.getArguments())) {
    if (std::optional<int64_t> sample = getSample(argument);
        sample && argument.getType().isIntOrIndex())
      argument.replaceAllUsesWith(arith::ConstantOp::create(
          builder, builder.getIntegerAttr(argument.getType(), *sample)));
    MemRefType sampled = getSampledType(argument);
    if (!sampled)
      continue;
    auto declared = cast<MemRefType>(argument.getType());
    argument.setType(sampled);
    copy.setType(builder.getFunctionType(copy.front().getArgumentTypes(), {}));
    auto general = memref::CastOp::create(builder, declared, argument);
    argument.replaceUsesWithIf(general, [&](OpOperand &use) {
      return !isa<memref::CastOp, memref::LoadOp, memref::StoreOp,
                  memref::AtomicRMWOp>(use.getOwner());
    });

    unsigned next = argument.getArgNumber() + 1;
    auto addParameters = [&](ArrayRef<int64_t> open, ArrayRef<int64_t> known) {
      for (auto [number, sample] : llvm::zip_equal(open, known))
        if (ShapedType::isDynamic(number))
          (void)copy.insertArgument(
              next++, builder.getI64Type(),
              builder.getDictionaryAttr(builder.getNamedAttr(
                  kSampleAttrName, builder.getI64IntegerAttr(sample))),
              copy.getLoc());
    };
    addParameters(declared.getShape(), sampled.getShape());
    addParameters(declared.getStridesAndOffset().first,
                  sampled.getStridesAndOffset().first);
  }
  copy->removeAttr(kSizeAttrName);
  return copy;
}

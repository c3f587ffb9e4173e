//===- ProgramVariants.cpp - Measuring nests and launches over a range ----===//
//
// Such a kernel declares no relations between its sizes, so they are taken from
// a call, with the arguments of its function at a few steps of their ranges.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/ProgramSamples.h"
#include "lib/Tuning/CallSamples.h"
#include "lib/Tuning/Variants.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <cmath>

using namespace mlir;
using namespace autotune;

constexpr int kSteps = 12;

static int64_t getSize(KernelOp variant) {
  int64_t size = 0;
  for (BlockArgument argument : variant.getArguments())
    if (argument.getType().isIndex())
      size = std::max(size, getSample(argument).value_or(0));
    else if (MemRefType type = getSampledType(argument)) {
      int64_t elements = 1;
      for (int64_t each : type.getShape())
        elements = multiplyAddBounds(elements, each);
      size = std::max(size, elements);
    }
  return size;
}

/// How often the op runs its body. A loop whose bounds differ from thread to
/// thread is taken to be as long as `unknown`.
static double countTrips(Operation *op, double unknown) {
  double trips = 1;
  if (isa<gpu::LaunchOp>(op))
    for (Value size : op->getOperands().take_front(6))
      trips *= double(foldInProgram(size).value_or(0));
  if (!isa<scf::ForOp, scf::ParallelOp>(op))
    return trips;
  auto loop = cast<LoopLikeOpInterface>(op);
  auto fold = [](OpFoldResult bound) {
    return foldInProgram(cast<Value>(bound));
  };
  auto lows = *loop.getLoopLowerBounds(), highs = *loop.getLoopUpperBounds(),
       steps = *loop.getLoopSteps();
  for (auto [low, high, step] : llvm::zip_equal(lows, highs, steps))
    trips *= fold(high) && fold(step).value_or(0) > 0
                 ? std::ceil(double(std::max<int64_t>(
                                 *fold(high) - fold(low).value_or(0), 0)) /
                             double(*fold(step)))
                 : unknown;
  return trips;
}

static double countWork(Operation *op, double unknown) {
  double inner = 1;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      inner = std::max(inner, countWork(&nested, unknown));
  return inner * countTrips(op, unknown);
}

/// Whether the variant does some work at its samples, but not too much, and its
/// author allows them.
static bool suitsMeasuring(KernelOp variant, TargetAttr target) {
  int64_t maxElements = int64_t{1} << (target.isHost() ? 14 : 26);
  double maxWork = target.isHost() ? 0x1p18 : 0x1p32;
  int64_t size = getSize(variant);
  if (size > maxElements || !isMeasurable(variant))
    return false;
  double work = countWork(variant.getProgram(), std::sqrt(double(size)));
  return work > 0 && work <= maxWork &&
         llvm::all_of(variant.getOps<RequireOp>(), [](RequireOp rule) {
           return foldInProgram(rule.getCondition()) != 0;
         });
}

static OwningOpRef<KernelOp> makeVariant(KernelOp kernel,
                                         const CallSample &sample) {
  KernelOp variant = kernel.clone();
  for (auto [position, known] : llvm::enumerate(sample))
    if (known)
      variant.setArgAttr(position, kSampleAttrName, known);
  variant->setAttr(kSizeAttrName,
                   Builder(kernel).getI64IntegerAttr(getSize(variant)));
  return variant;
}

/// `getSample` returns null if the kernel's operands are not known at a step.
static void addLadder(KernelOp kernel, TargetAttr target, SymbolTable &symbols,
                      function_ref<const CallSample *(int step)> getSample) {
  // These go from the largest down.
  SmallVector<KernelOp> rungs;
  size_t maxRungs = target.isHost() ? 2 : 3;
  int stride = 1;
  for (int step = kSteps; step > 0 && rungs.size() < maxRungs; step -= stride) {
    const CallSample *sample = getSample(step);
    OwningOpRef<KernelOp> variant =
        sample ? makeVariant(kernel, *sample) : nullptr;
    if (!variant || !suitsMeasuring(*variant, target) ||
        (!rungs.empty() && getSize(*variant) * 2 > getSize(rungs.back())))
      continue;
    // Small sizes take little but a launch, so the rungs keep to the upper
    // half.
    if (rungs.empty())
      stride = std::max(step / 4, 1);
    else
      (*variant)->setAttr(
          kLimitAttrName,
          Builder(kernel).getI64IntegerAttr(std::llround(std::sqrt(
              double(getSize(*variant)) * double(getSize(rungs.back()))))));
    rungs.push_back(variant.release());
  }
  SmallVector<Attribute> names;
  for (KernelOp variant : llvm::reverse(rungs)) {
    variant.setName((kernel.getName() + "_v" + Twine(names.size())).str());
    names.push_back(
        FlatSymbolRefAttr::get(symbols.insert(variant, kernel->getIterator())));
  }
  if (!names.empty())
    kernel->setAttr(kVariantsAttrName,
                    ArrayAttr::get(kernel.getContext(), names));
}

void autotune::addProgramVariants(ArrayRef<KernelOp> kernels, TargetAttr target,
                                  SymbolTable &symbols) {
  llvm::StringMap<func::FuncOp> callers;
  symbols.getOp()->walk([&](CallOp call) {
    callers.try_emplace(call.getKernel(),
                        call->getParentOfType<func::FuncOp>());
  });
  std::map<std::pair<Operation *, int>, llvm::StringMap<CallSample>> known;
  for (KernelOp kernel : kernels) {
    func::FuncOp caller = callers.lookup(kernel.getName());
    if (!caller || !hasChoices(kernel) || isMeasurable(kernel))
      continue;
    addLadder(kernel, target, symbols, [&](int step) -> const CallSample * {
      auto [entry, isNew] = known.try_emplace({caller, step});
      if (isNew)
        entry->second = sampleCalls(caller, double(step) / kSteps);
      auto found = entry->second.find(kernel.getName());
      return found == entry->second.end() ? nullptr : &found->second;
    });
  }
}

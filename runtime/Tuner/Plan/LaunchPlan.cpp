//===- LaunchPlan.cpp - How to run a compiled kernel ----------------------===//

#include "runtime/Tuner/Plan/LaunchPlan.h"

using namespace autotune;
using namespace llvm;

void Launch::setBlocks(const Size &count) {
  if (std::optional<int64_t> constant = count.getConstant())
    grid[0] = *constant;
  else
    blocks = count;
}

std::vector<Size> LaunchPlan::getScratchSizes() const {
  return scratchSizes.value_or(
      std::vector<Size>(scratchBytes.begin(), scratchBytes.end()));
}

void LaunchPlan::addScratch(const Size &bytes, Contents contents) {
  if (contents == Contents::Zeros)
    (zeroedScratch ? *zeroedScratch : zeroedScratch.emplace())
        .push_back(scratchBytes.size());
  if (scratchSizes || !bytes.isStatic()) {
    scratchSizes = getScratchSizes();
    scratchSizes->push_back(bytes);
  }
  scratchBytes.push_back(bytes.getMax());
}

StringRef LaunchPlan::findMalformedPart(size_t operands, size_t symbols) const {
  auto isKnown = [&](const Size &size) {
    return size.countSymbols() <= symbols;
  };
  auto replaces = [&](const std::optional<std::vector<Size>> &sizes,
                      ArrayRef<uint64_t> numbers) {
    return !sizes ||
           (sizes->size() == numbers.size() && all_of(*sizes, isKnown));
  };
  if (!replaces(scratchSizes, scratchBytes) ||
      (zeroedScratch && any_of(*zeroedScratch, [&](uint32_t buffer) {
         return buffer >= scratchBytes.size();
       })))
    return "scratch buffer";
  if (cycles && !isKnown(*cycles))
    return "estimate";
  if (vendorCall &&
      (*max_element(vendorCall->buffers) >= operands + scratchBytes.size() ||
       !isUInt<8>(vendorCall->product.choice)))
    return "vendor call";
  for (const Launch &launch : launches) {
    if ((launch.blocks && !isKnown(*launch.blocks)) ||
        (launch.buffers && any_of(*launch.buffers,
                                  [&](uint32_t buffer) {
                                    return buffer >=
                                           operands + scratchBytes.size();
                                  })) ||
        (launch.scalars && !all_of(*launch.scalars, isKnown)))
      return "launch";
    for (const TensorMap &map : launch.tensorMaps)
      if (const TensorMapShape &shape = map.shape;
          map.buffer >= operands + scratchBytes.size() ||
          shape.box.size() != shape.sizes.size() ||
          shape.strides.size() + 1 != shape.sizes.size() ||
          (shape.sweeps && (shape.sweeps->size() + 2 != shape.sizes.size() ||
                            shape.sweeps->size() > 3)) ||
          !replaces(map.sizes, shape.sizes) ||
          !replaces(map.strides, shape.strides))
        return "tensor map";
  }
  return "";
}

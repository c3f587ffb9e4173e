//===- Origins.cpp - Work that needs no arguments -------------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Sizes.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

constexpr int64_t kSmallBytes = 1 << 18;

Origins::Origins(Block &block) {
  for (Operation &op : block) {
    if (!isFusible(&op) || isAnchor(&op))
      continue;
    SetVector<Value> sources(llvm::from_range, op.getOperands());
    getUsedValuesDefinedAbove(op.getRegions(), sources);
    Origin origin{0, estimateElementCost(&op)};
    bool isDynamic = hasDynamicSizes(&op);
    auto addSource = [&](Value source) {
      if (Attribute constant; matchPattern(source, m_Constant(&constant))) {
        if (isa<TensorType>(source.getType()))
          origin.constantBytes =
              std::max(origin.constantBytes, getByteSize(source.getType()));
        return true;
      }
      if (isDynamic && findSize(source))
        return true;
      auto found = origins.find(source.getDefiningOp());
      if (found == origins.end())
        return false;
      origin.constantBytes =
          std::max(origin.constantBytes, found->second.constantBytes);
      origin.cost += found->second.cost;
      return true;
    };
    if (llvm::all_of(sources, addSource) &&
        (origin.constantBytes == 0 ||
         (!isDynamic && getByteSize(op.getResult(0).getType()) <=
                            std::max(origin.constantBytes, kSmallBytes))))
      origins[&op] = {origin.constantBytes,
                      std::min(origin.cost, kMaxRecomputedCost + 1)};
  }
}

bool Origins::isGenerated(Operation *op) const {
  auto found = origins.find(op);
  return found != origins.end() && found->second.constantBytes == 0 &&
         found->second.cost <= kMaxRecomputedCost;
}

bool Origins::isSmallTable(Operation *op) const {
  return origins.contains(op) && !hasDynamicSizes(op) &&
         getByteSize(op->getResult(0).getType()) <= kSmallBytes;
}

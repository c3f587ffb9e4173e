//===- Strides.cpp - How a kernel's loops step through memory -------------===//

#include "lib/CodeGen/Core/Strides.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

Strides::Strides(const KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  Indices point = domain.addVariables(structure.sizes);
  int64_t largest = 0;
  for (const Access &access : structure.getAccesses(domain, point)) {
    int64_t elements = getSizes(access.argument).getProduct().getSample();
    if (elements <= largest)
      continue;
    largest = elements;
    read = {getByteSize(getElementTypeOrSelf(access.argument))};
    LinearForm offset = domain.decompose(access.offset);
    for (unsigned loop : structure.parallelLoops)
      if (int64_t step = std::abs(offset.getCoefficient(point[loop]));
          step > 0 && structure.extents[loop] > 1 &&
          (!read.loop || step < read.step))
        read = {read.elementBytes, loop, structure.extents[loop], step};
  }
  write = {getByteSize(
      getElementTypeOrSelf(structure.kernel.getResultTypes().front()))};
  for (unsigned loop : structure.parallelLoops)
    if (structure.extents[loop] > 1)
      write = {write.elementBytes, loop, structure.extents[loop], 1};
}

/// Counts the bytes of a tile that lie close together in memory.
int64_t Strides::Walk::countBytes(ArrayRef<int64_t> tile) const {
  constexpr int64_t kNearSteps = 4;
  return elementBytes *
         (loop && step <= kNearSteps ? std::min(tile[*loop], extent) : 1);
}

Traits Strides::describe(ArrayRef<int64_t> thread,
                         ArrayRef<int64_t> warp) const {
  return {{"load_bytes", read.countBytes(thread)},
          {"read_run", read.countBytes(warp)},
          {"read_step", std::min<int64_t>(read.step * read.elementBytes, 128)},
          {"store_bytes", write.countBytes(thread)},
          {"write_run", write.countBytes(warp)},
          {"transposes", read.loop && read.loop != write.loop}};
}

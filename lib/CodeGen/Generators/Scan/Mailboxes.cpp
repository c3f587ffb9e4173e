//===- Mailboxes.cpp - Passing values between running blocks --------------===//

#include "lib/CodeGen/Generators/Scan/Mailboxes.h"

#include "lib/CodeGen/NVGPU/Barriers.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::scan;

void Mailboxes::addScratch(CandidateBuilder &candidate, ArrayRef<Type> types,
                           const Size &boxes) {
  for (Type type : types)
    candidate.addScratch(type, boxes);
  candidate.addScratch(IntegerType::get(types.front().getContext(), 32), boxes,
                       LaunchPlan::Contents::Zeros);
}

void Mailboxes::post(AffineExpr box, ValueRange values) const {
  for (auto [buffer, value] : llvm::zip_equal(contents, values))
    function.addressing.store(buffer, {{box, value}});
  raiseFlag(function.emit, function.addressing.getAddress(flags, box));
}

Values Mailboxes::await(AffineExpr box) const {
  waitForFlag(function.emit, function.addressing.getAddress(flags, box));
  return llvm::map_to_vector(contents, [&](const Buffer &buffer) {
    // A vector would take in boxes that are still being written.
    return function.addressing.load({buffer.pointer, buffer.elementType, 1},
                                    box);
  });
}

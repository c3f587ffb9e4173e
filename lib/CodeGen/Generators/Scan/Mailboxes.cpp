//===- Mailboxes.cpp - Passing values between running blocks --------------===//

#include "lib/CodeGen/Generators/Scan/Mailboxes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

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
  Value address = function.addressing.getAddress(flags, box);
  auto flag = LLVM::StoreOp::create(function.emit, function.emit.getI32(1),
                                    address, sizeof(int32_t));
  flag.setOrdering(LLVM::AtomicOrdering::release);
  flag.setSyncscope("device");
}

Values Mailboxes::await(AffineExpr box) const {
  Emitter &emit = function.emit;
  Value address = function.addressing.getAddress(flags, box);
  scf::WhileOp::create(
      emit, TypeRange(), ValueRange(),
      [&](OpBuilder &, Location, ValueRange) {
        auto flag = LLVM::LoadOp::create(emit, emit.getI32Type(), address,
                                         sizeof(int32_t));
        flag.setOrdering(LLVM::AtomicOrdering::acquire);
        flag.setSyncscope("device");
        scf::ConditionOp::create(emit, emit.wrap(flag).equals(0), ValueRange());
      },
      [&](OpBuilder &, Location, ValueRange) { scf::YieldOp::create(emit); });
  return llvm::map_to_vector(contents, [&](const Buffer &buffer) {
    // A vector would take in boxes that are still being written.
    return function.addressing.load({buffer.pointer, buffer.elementType, 1},
                                    box);
  });
}

//===- KernelTable.cpp - Building kernels, once for each structure --------===//

#include "lib/Transforms/Outline/Outline.h"

#include "autotune/Analysis/KernelIdentity.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

namespace {
/// Copies a group in an order that depends only on its structure, and not on
/// where its ops stood or which of them shared constants.
class BodyBuilder {
public:
  BodyBuilder(Block &body, const SetVector<Operation *> &members,
              Location location)
      : body(body), members(members),
        builder(ImplicitLocOpBuilder::atBlockEnd(location, &body)) {}

  SmallVector<Value> build(ValueRange results) {
    ReturnOp::create(builder, llvm::map_to_vector(results, [&](Value result) {
                       return copy(result);
                     }));
    return inputs;
  }

private:
  Value copy(Value value) {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<tensor::EmptyOp>(op))
      return builder.clone(*op)->getResult(0);
    if (TypedAttr constant; !isa<ShapedType>(value.getType()) &&
                            matchPattern(value, m_Constant(&constant)))
      return arith::ConstantOp::create(builder, constant);
    if (mapping.contains(value))
      return mapping.lookup(value);
    if (!members.contains(op)) {
      inputs.push_back(value);
      mapping.map(value, body.addArgument(value.getType(), value.getLoc()));
      return mapping.lookup(value);
    }

    SetVector<Value> captured;
    getUsedValuesDefinedAbove(op->getRegions(), captured);
    IRMapping local;
    for (Value used : captured)
      local.map(used, copy(used));
    SmallVector<Value> operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return copy(operand); });
    Operation *clone = builder.clone(*op, local);
    clone->setOperands(operands);
    clone->walk([](Operation *each) {
      each->setDiscardableAttrs(DictionaryAttr::get(each->getContext()));
    });
    mapping.map(op->getResults(), clone->getResults());
    return mapping.lookup(value);
  }

  Block &body;
  const SetVector<Operation *> &members;
  ImplicitLocOpBuilder builder;
  IRMapping mapping;
  SmallVector<Value> inputs;
};
} // namespace

Location autotune::getGroupLocation(ArrayRef<Operation *> members) {
  const auto *anchor = llvm::find_if(members, isAnchor);
  return (anchor == members.end() ? members.back() : *anchor)->getLoc();
}

KernelTable::KernelTable(ModuleOp module) : module(module), symbols(module) {
  for (auto kernel : module.getOps<KernelOp>())
    byHash[hashKernel(kernel)] = kernel;
}

FailureOr<KernelTable::Outlined>
KernelTable::outline(const SetVector<Operation *> &members,
                     ValueRange results) {
  OpBuilder builder(module.getContext());
  Location location = results.front().getLoc();
  OwningOpRef<KernelOp> kernel =
      KernelOp::create(builder, location, "", builder.getFunctionType({}, {}));
  Block &body = kernel->getBody().emplaceBlock();
  SmallVector<Value> inputs =
      BodyBuilder(body, members, location).build(results);
  kernel->setType(builder.getFunctionType(body.getArgumentTypes(), results));

  KernelOp &known = byHash[hashKernel(*kernel)];
  if (!known) {
    FailureOr<KernelStructure> structure = KernelStructure::analyze(*kernel);
    if (failed(structure))
      return failure();
    kernel->setName(describeKernel(*structure));
    known = kernel.release();
    symbols.insert(known);
    added.insert(known);
  }
  return Outlined{known, inputs};
}

void KernelTable::finish() {
  SmallVector<CallOp> calls;
  module.walk([&](CallOp call) { calls.push_back(call); });
  Operation *first = added.empty() ? nullptr : &module.getBody()->front();
  for (CallOp call : calls) {
    Operation *kernel = symbols.lookup(call.getKernel());
    if (!added.erase(kernel))
      continue;
    kernel->setLoc(call.getLoc());
    kernel->moveBefore(first);
  }
}

//===- SizeChecks.cpp - Refusing bad sizes before any work ----------------===//
//
// A library must return an error for sizes that are bad or that contradict each
// other, and write nothing. So every check that depends only on the arguments
// moves to the start of its function, and into the size function, which a
// caller can run first.
//
//===----------------------------------------------------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/Analysis/Remarks.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

namespace autotune {
#define GEN_PASS_DEF_HOISTCHECKS
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// On a size function, this names the function that it belongs to.
constexpr StringLiteral kSizesOfAttrName = "sizes_of";

/// With the device ABI, a failure stops all that could use the slice. So bounds
/// that change within a loop are worth checking there too.
static void checkBounds(memref::SubViewOp op, EntryValues &entry,
                        RuntimeCalls &runtime, bool isDeviceAbi) {
  for (auto [dim, start, length, step] : llvm::enumerate(
           op.getMixedOffsets(), op.getMixedSizes(), op.getStaticStrides())) {
    auto position = static_cast<int64_t>(dim);
    if (step != 1 ||
        (getConstantIntValue(start) && getConstantIntValue(length) &&
         !op.getSourceType().isDynamicDim(dim)) ||
        (!isDeviceAbi && (!entry.getIndex(start) || !entry.getIndex(length) ||
                          !entry.getDim(op.getSource(), position))))
      continue;
    auto toI64 = [&](OpFoldResult index) {
      return runtime.createOrFold<arith::IndexCastOp>(
          runtime.getI64Type(),
          getValueOrCreateConstantIndexOp(runtime, op.getLoc(), index));
    };
    Value size = toI64(length), zero = runtime.getI64(0),
          extent = toI64(memref::getMixedSize(runtime, op.getLoc(),
                                              op.getSource(), position));
    std::string slice = describeAt("slice", op->getLoc());
    runtime.checkSize("size " + Twine(dim) + " of " + slice, size, zero,
                      extent);
    if (isZeroInteger(start))
      continue;
    // An empty slice may be anywhere.
    Value isEmpty =
        arith::CmpIOp::create(runtime, arith::CmpIPredicate::eq, size, zero);
    Value offset =
        arith::SelectOp::create(runtime, isEmpty, zero, toI64(start));
    runtime.checkSize("offset " + Twine(dim) + " of " + slice, offset, zero,
                      arith::SubIOp::create(runtime, extent, size));
  }
}

void autotune::addSizeChecks(func::FuncOp function, RuntimeCalls &runtime,
                             bool isDeviceAbi) {
  SmallVector<Operation *> ops;
  function.walk([&](Operation *op) { ops.push_back(op); });
  EntryValues entry(function);
  auto checkEqual = [&](size_t dim, const Twine &array, Value size,
                        Value wanted) {
    if (size && wanted && size != wanted)
      runtime.checkSize("dimension " + Twine(dim) + " of " + array,
                        entry.toI64(size), entry.toI64(wanted),
                        entry.toI64(wanted));
  };
  auto checkSameShape = [&](const Twine &array, Value source, Value target) {
    if (auto type = dyn_cast<MemRefType>(source.getType()))
      for (int64_t dim : llvm::seq(type.getRank()))
        checkEqual(dim, array, entry.getDim(source, dim),
                   entry.getDim(target, dim));
  };
  auto checkGroups = [&](memref::ExpandShapeOp op) {
    for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
      Value product = entry.make<arith::ConstantIndexOp>(1);
      for (int64_t part : group) {
        Value size = entry.getDim(op.getResult(), part);
        product = size && product ? entry.make<arith::MulIOp>(product, size)
                                  : Value();
      }
      checkEqual(dim, describeAt("operand of the reshape", op->getLoc()),
                 entry.getDim(op.getSrc(), static_cast<int64_t>(dim)), product);
    }
  };
  for (Operation *op : ops) {
    runtime.setLoc(op->getLoc());
    runtime.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case([&](memref::AllocOp allocation) {
          if (allocation.getType().hasStaticShape())
            return;
          if (auto sizes = entry.getDynamicSizes(allocation); succeeded(sizes))
            runtime.checkShape(describeAt("result of the op", op->getLoc()),
                               allocation.getType(),
                               llvm::map_to_vector(*sizes, [&](Value size) {
                                 return entry.toI64(size);
                               }));
        })
        .Case([&](memref::CastOp cast) {
          checkSameShape(describeAt("operand of the cast", op->getLoc()),
                         cast.getSource(), cast);
        })
        .Case([&](memref::CopyOp copy) {
          checkSameShape(describeAt("source of the copy", op->getLoc()),
                         copy.getSource(), copy.getTarget());
        })
        .Case([&](scf::YieldOp yield) {
          // A kernel in the loop needs this, but will see only a choice.
          if (auto loop = dyn_cast<LoopLikeOpInterface>(yield->getParentOp()))
            for (auto [next, carried] :
                 llvm::zip(yield.getOperands(), loop.getRegionIterArgs()))
              checkSameShape(describeAt("state of the loop", loop->getLoc()),
                             next, carried);
        })
        .Case<memref::ExpandShapeOp>(checkGroups)
        .Case([&](memref::SubViewOp slice) {
          checkBounds(slice, entry, runtime, isDeviceAbi);
        });
  }
}

void autotune::declareSizeFunction(func::FuncOp function,
                                   RuntimeCalls &runtime) {
  SmallVector<Type> inputs, sizes{runtime.getI64Type()};
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (function.getArgAttr(position, kResultAttrName))
      sizes.append(cast<MemRefType>(type).getNumDynamicDims(),
                   runtime.getI64Type());
    else
      inputs.push_back(type);
  auto declaration = func::FuncOp::create(
      function.getLoc(), (function.getName() + "_sizes").str(),
      runtime.getFunctionType(inputs, sizes));
  declaration.setPrivate();
  declaration->setAttr(kSizesOfAttrName, FlatSymbolRefAttr::get(function));
  runtime.getSymbols().insert(declaration, std::next(function->getIterator()));
}

func::FuncOp autotune::findSizeFunction(func::FuncOp function) {
  for (auto each : function->getBlock()->getOps<func::FuncOp>())
    if (each->getAttr(kSizesOfAttrName) == FlatSymbolRefAttr::get(function))
      return each;
  return {};
}

/// Names a size in the caller's terms if it is a dimension of an input.
static std::string describeDimension(Value size, unsigned inputs) {
  if (auto wide = size.getDefiningOp<arith::IndexCastOp>())
    size = wide.getIn();
  auto read = size.getDefiningOp<memref::DimOp>();
  unsigned position =
      read ? cast<BlockArgument>(read.getSource()).getArgNumber() : inputs;
  if (position >= inputs)
    return "";
  return llvm::formatv("dimension {0} of argument {1}",
                       read.getConstantIndex().value_or(0), position);
}

namespace {
class CheckHoister {
public:
  CheckHoister(func::FuncOp function, func::FuncOp sizes, RuntimeCalls &runtime)
      : function(function), sizes(sizes), runtime(runtime) {}

  /// Returns the number of checks at the function's start.
  int64_t run(bool isDeviceAbi);

private:
  bool hoist(LLVM::CallOp check, EntryValues &entry);
  bool hoist(cf::AssertOp assertion, EntryValues &entry);
  void defineSizeFunction();

  func::FuncOp function, sizes;
  RuntimeCalls &runtime;
  DenseSet<std::tuple<Value, Value, Value, Value>> seen;
  SmallVector<Operation *> checks, resultChecks;
};
} // namespace

bool CheckHoister::hoist(LLVM::CallOp check, EntryValues &entry) {
  Value runs = entry.getCondition(check->getBlock());
  SmallVector<Value> numbers;
  for (Value operand : check.getArgOperands().drop_front())
    if (!runs || !numbers.emplace_back(entry.get(operand)))
      return false;
  bool isOfResult = check->removeAttr(kResultSizeAttrName) != nullptr;
  bool isEquality = numbers[1] == numbers[2];
  if (!isOfResult && isEquality && numbers[0] == numbers[1] &&
      numbers[3] == entry.getI64(1))
    return true;
  std::string subject = describeDimension(numbers[0], sizes.getNumArguments());
  if (std::string other =
          describeDimension(numbers[1], sizes.getNumArguments());
      isEquality && !subject.empty() && !other.empty())
    subject += " (to match " + other + ")";
  for (Value &number : MutableArrayRef(numbers).drop_back())
    number = entry.make<arith::SelectOp>(runs, number, entry.getI64(0));
  if (!seen.insert({numbers[0], numbers[1], numbers[2], numbers[3]}).second &&
      !isOfResult)
    return true;

  runtime.setInsertionPoint(entry.getEnd());
  numbers.insert(
      numbers.begin(),
      subject.empty()
          ? runtime.clone(*check.getOperand(0).getDefiningOp())->getResult(0)
          : runtime.getText(subject));
  runtime.call(kCheckSizeName, Type(), numbers);
  (isOfResult ? resultChecks : checks).push_back(entry.getEnd()->getPrevNode());
  return true;
}

bool CheckHoister::hoist(cf::AssertOp assertion, EntryValues &entry) {
  Value runs = entry.getCondition(assertion->getBlock()),
        holds = entry.get(assertion.getArg());
  if (!runs || !holds)
    return false;
  std::string message = assertion.getMsg().str();
  if (auto equal = holds.getDefiningOp<arith::CmpIOp>();
      equal && equal.getPredicate() == arith::CmpIPredicate::eq) {
    std::string left =
                    describeDimension(equal.getLhs(), sizes.getNumArguments()),
                right =
                    describeDimension(equal.getRhs(), sizes.getNumArguments());
    if (!left.empty() && !right.empty())
      message += " (" + left + " must match " + right + ")";
  }
  holds = entry.make<arith::SelectOp>(runs, holds,
                                      entry.getCondition(&function.front()));
  if (seen.insert({holds, {}, {}, {}}).second) {
    runtime.setInsertionPoint(entry.getEnd());
    runtime.checkCondition(message, holds);
    checks.push_back(entry.getEnd()->getPrevNode());
  }
  return true;
}

void CheckHoister::defineSizeFunction() {
  runtime.setLoc(function.getLoc());
  runtime.setInsertionPointToStart(sizes.addEntryBlock());
  IRMapping mapping;
  mapping.map(function.getArguments().take_front(sizes.getNumArguments()),
              sizes.getArguments());
  auto compute = [&](Value value) {
    if (!mapping.contains(value))
      cloneWithOperands(runtime, value.getDefiningOp(), mapping);
    return mapping.lookup(value);
  };
  // This function has no results to read a dimension from.
  SmallVector<Value> answers{runtime.getI64(0)};
  DenseMap<std::pair<Value, int64_t>, Value> resultSizes;
  auto getKey = [](memref::DimOp read) {
    return std::pair<Value, int64_t>(read.getSource(),
                                     read.getConstantIndex().value_or(-1));
  };
  for (Operation *check : resultChecks) {
    Value size = answers.emplace_back(compute(check->getOperand(2)));
    Value read = check->getOperand(1).getDefiningOp()->getOperand(0);
    resultSizes[getKey(read.getDefiningOp<memref::DimOp>())] =
        arith::IndexCastOp::create(runtime, runtime.getIndexType(), size);
  }
  for (auto read : function.front().getOps<memref::DimOp>())
    if (Value size = resultSizes.lookup(getKey(read)))
      mapping.map(read.getResult(), size);
  for (Operation *check : checks)
    cloneWithOperands(runtime, check, mapping);
  if (LLVM::CallOp scratch = findScratchCall(function.front()))
    answers.front() = compute(scratch.getOperand(1));
  func::ReturnOp::create(runtime, answers);
}

int64_t CheckHoister::run(bool isDeviceAbi) {
  SmallVector<Operation *> ops, done;
  function.walk([&](Operation *op) {
    if (isa<cf::AssertOp>(op) || isCallOf(op, kCheckSizeName))
      ops.push_back(op);
  });
  {
    EntryValues entry(function);
    for (Operation *op : ops) {
      runtime.setLoc(op->getLoc());
      auto assertion = dyn_cast<cf::AssertOp>(op);
      if (assertion ? hoist(assertion, entry)
                    : hoist(cast<LLVM::CallOp>(op), entry)) {
        done.push_back(op);
      } else if (assertion && isDeviceAbi) {
        // After a failure nothing is launched, and the host touches no array.
        runtime.setInsertionPoint(op);
        runtime.checkCondition(assertion.getMsg(), assertion.getArg());
        done.push_back(op);
      }
    }
  }
  for (Operation *op : done) {
    Operation *text =
        isa<LLVM::CallOp>(op) ? op->getOperand(0).getDefiningOp() : nullptr;
    op->erase();
    if (text && text->use_empty())
      text->erase();
  }
  defineSizeFunction();
  // Otherwise they would keep the host's side of a buffer alive.
  resolveDimensions(function);
  return std::ssize(checks) + std::ssize(resultChecks);
}

namespace {
struct HoistChecksPass
    : ModulePass<autotune::impl::HoistChecksBase<HoistChecksPass>> {
  HoistChecksPass() : ModulePass({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    RuntimeCalls runtime(module);
    int64_t count = 0;
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
      if (func::FuncOp sizes = function.isPublic() && !function.isExternal()
                                   ? findSizeFunction(function)
                                   : nullptr;
          sizes && sizes.isExternal())
        count += CheckHoister(function, sizes, runtime)
                     .run(declared.get().abi == Abi::Device);
    AUTOTUNE_COUNT(checks, count);
    if (count == 0)
      return success();
    // Most checks repeated others, and their messages are no longer needed.
    SymbolTableCollection tables;
    SymbolUserMap users(tables, module);
    for (auto global :
         llvm::make_early_inc_range(module.getOps<LLVM::GlobalOp>()))
      if (global.getConstant() &&
          global.getLinkage() == LLVM::Linkage::Internal &&
          users.useEmpty(global))
        global.erase();
    return success();
  }
};
} // namespace

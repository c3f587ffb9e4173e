//===- Buffers.cpp - Which memrefs overlap, and who uses them -------------===//

#include "autotune/Analysis/Buffers.h"

#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Aliases.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

Value autotune::getUnderlyingBuffer(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

Value autotune::getViewedBuffer(Value memref) {
  while (
      isa_and_present<memref::SubViewOp, memref::CastOp, memref::ExpandShapeOp,
                      memref::CollapseShapeOp, memref::TransposeOp,
                      memref::ViewOp>(memref.getDefiningOp()) &&
      isInPlaceArgument(memref.getDefiningOp()->getOperand(0).getType()))
    memref = memref.getDefiningOp()->getOperand(0);
  return memref;
}

bool autotune::isContiguous(Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  return type && type.getLayout().isIdentity() && isInPlaceArgument(type);
}

bool autotune::isAlignedRun(MemRefType view) {
  constexpr int64_t kAlignmentBits = 128;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  Type element = view.getElementType();
  return element.isIntOrFloat() && element.getIntOrFloatBitWidth() % 8 == 0 &&
         view.hasStaticShape() && view.getNumElements() > 0 &&
         succeeded(view.getStridesAndOffset(strides, offset)) &&
         view.areTrailingDimsContiguous(view.getRank()) &&
         ShapedType::isStatic(offset) &&
         offset * element.getIntOrFloatBitWidth() % kAlignmentBits == 0;
}

bool autotune::isDense(Value memref) {
  return isContiguous(memref) &&
         cast<MemRefType>(memref.getType()).hasStaticShape();
}

Value autotune::getWholeBuffer(Value memref) {
  while (isa<MemRefType>(memref.getType()) &&
         isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp,
                         memref::CastOp, memref::ReinterpretCastOp>(
             memref.getDefiningOp())) {
    Value source = memref.getDefiningOp()->getOperand(0);
    if (!isContiguous(source))
      break;
    if (memref.getDefiningOp<memref::ReinterpretCastOp>() &&
        (!isDense(source) ||
         !cast<ShapedType>(memref.getType()).hasStaticShape() ||
         getByteSize(source.getType()) != getByteSize(memref.getType())))
      break;
    memref = source;
  }
  return memref;
}

arith::SelectOp autotune::getChoice(Value memref) {
  auto select = memref.getDefiningOp<arith::SelectOp>();
  return select && select->hasAttr(kBorrowedAttrName) ? select : nullptr;
}

SmallVector<Value>
autotune::listAlternatives(Value memref, function_ref<Value(Value)> strip) {
  llvm::SmallSetVector<Value, 4> reached;
  reached.insert(strip(memref));
  for (size_t next = 0; next < reached.size(); ++next)
    if (arith::SelectOp choice = getChoice(reached[next])) {
      reached.insert(strip(choice.getTrueValue()));
      reached.insert(strip(choice.getFalseValue()));
    }
  reached.remove_if(getChoice);
  return llvm::to_vector(reached);
}

SmallVector<Operation *> autotune::getTransitiveUsers(Value buffer) {
  SmallVector<Operation *> users(buffer.getUsers());
  SmallPtrSet<Operation *, 4> choices;
  for (size_t next = 0; next < users.size(); ++next) {
    Operation *user = users[next];
    if (auto view = dyn_cast<ViewLikeOpInterface>(user))
      llvm::append_range(users, view.getViewDest().getUsers());
    else if (user->getNumResults() == 1 && getChoice(user->getResult(0)) &&
             choices.insert(user).second)
      llvm::append_range(users, user->getUsers());
  }
  return users;
}

static bool isAllocation(Value buffer) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(
      buffer.getDefiningOp());
}

bool autotune::mayCapture(Operation *user) {
  // The addresses that `autotune-apply` takes go only to its own copies.
  if (isa<ViewLikeOpInterface>(user) || user->hasAttr(kBorrowedAttrName))
    return false;
  if (auto store = dyn_cast<memref::StoreOp>(user))
    return isMemRef(store.getValue());
  return !isa<MemoryEffectOpInterface>(user) ||
         user->hasTrait<OpTrait::IsTerminator>() ||
         isa<memref::ExtractAlignedPointerAsIndexOp, bufferization::ToTensorOp>(
             user) ||
         llvm::any_of(user->getResults(), isMemRef);
}

bool autotune::isPrivateAllocation(Value memref) {
  Value buffer = getUnderlyingBuffer(memref);
  // Nothing in the function runs after its return.
  return isAllocation(buffer) &&
         llvm::none_of(getTransitiveUsers(buffer), [](Operation *user) {
           return mayCapture(user) && !isa<func::ReturnOp>(user);
         });
}

/// Returns null if `buffer` is not an argument of a function.
static DictionaryAttr getArgumentAttributes(Value buffer) {
  auto argument = dyn_cast<BlockArgument>(buffer);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return {};
  auto function = dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp());
  if (!function)
    return {};
  DictionaryAttr attributes = function.getArgAttrDict(argument.getArgNumber());
  return attributes ? attributes : DictionaryAttr::get(buffer.getContext());
}

bool autotune::isWritableTensor(Value value) {
  DictionaryAttr attributes = getArgumentAttributes(value);
  auto mark = attributes
                  ? attributes.getAs<BoolAttr>(
                        bufferization::BufferizationDialect::kWritableAttrName)
                  : nullptr;
  return mark && mark.getValue();
}

/// Whether the caller may pass the memory of `argument` for `result`.
static bool mayBeSharedWith(Value result, Value argument) {
  DictionaryAttr attributes = getArgumentAttributes(result);
  auto position =
      attributes ? attributes.getAs<IntegerAttr>(kSharedWithAttrName) : nullptr;
  return position && getArgumentAttributes(argument) &&
         position.getInt() == cast<BlockArgument>(argument).getArgNumber();
}

bool autotune::isImmutable(Value memref) {
  Value buffer = getUnderlyingBuffer(memref);
  if (auto read = buffer.getDefiningOp<memref::GetGlobalOp>())
    return SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
               read, read.getNameAttr())
        .getConstant();
  DictionaryAttr attributes = getArgumentAttributes(buffer);
  return attributes && attributes.contains(kWasTensorAttrName);
}

bool autotune::mayOverlap(Value a, Value b) {
  a = a ? getUnderlyingBuffer(a) : a;
  b = b ? getUnderlyingBuffer(b) : b;
  if (a == b)
    return true;
  if (b && getChoice(b))
    std::swap(a, b);
  if (a && getChoice(a))
    return llvm::any_of(listAlternatives(a, getUnderlyingBuffer),
                        [&](Value each) { return mayOverlap(each, b); });
  auto isGlobal = [](Value buffer) {
    return buffer.getDefiningOp<memref::GetGlobalOp>();
  };
  auto hasKnownOrigin = [&](Value buffer) {
    return buffer && (isAllocation(buffer) || isGlobal(buffer) ||
                      getArgumentAttributes(buffer));
  };
  auto isDistinct = [](Value buffer) {
    DictionaryAttr attributes = getArgumentAttributes(buffer);
    return isAllocation(buffer) || isWritableTensor(buffer) ||
           (attributes &&
            (attributes.contains(LLVM::LLVMDialect::getNoAliasAttrName()) ||
             attributes.contains(kResultAttrName)));
  };
  if (hasKnownOrigin(a) && hasKnownOrigin(b)) {
    if (mayBeSharedWith(a, b) || mayBeSharedWith(b, a))
      return true;
    if (isDistinct(a) || isDistinct(b))
      return false;
    if (isGlobal(a) && isGlobal(b))
      return isGlobal(a).getName() == isGlobal(b).getName();
  }
  return llvm::none_of(std::array{a, b}, [](Value buffer) {
    return buffer && (isPrivateAllocation(buffer) || isImmutable(buffer));
  });
}

/// Adds the accesses of `op` itself, not of the ops inside it.
static void addOwnAccesses(Operation *op, SmallVector<BufferAccess> &accesses) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface && !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    accesses.push_back({Value(), true});
  if (mayCapture(op))
    for (Value operand : llvm::make_filter_range(op->getOperands(), isMemRef))
      accesses.push_back({operand, true});
  if (!interface)
    return;

  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    bool isWrite = !isa<MemoryEffects::Read>(effect.getEffect());
    if (Value value = effect.getValue())
      accesses.push_back({isMemRef(value) ? value : Value(), isWrite});
    else // Printing, say, or an effect that does not name its operand.
      for (Value operand : llvm::make_filter_range(op->getOperands(), isMemRef))
        accesses.push_back({operand, isWrite});
  }
}

SmallVector<BufferAccess>
autotune::getBufferAccesses(Operation *op,
                            function_ref<bool(Operation *)> skip) {
  SmallVector<BufferAccess> accesses;
  op->walk([&](Operation *nested) {
    if (!skip || !skip(nested))
      addOwnAccesses(nested, accesses);
  });
  return accesses;
}

bool autotune::mayConflict(ArrayRef<BufferAccess> a, ArrayRef<BufferAccess> b) {
  for (const BufferAccess &first : a)
    for (const BufferAccess &second : b)
      if ((first.isWrite || second.isWrite) &&
          mayOverlap(first.memref, second.memref))
        return true;
  return false;
}

//===- DeviceMemory.cpp - Where a function's buffers are on the device ----===//

#include "lib/HostLowering/DeviceMemory.h"

#include "autotune/Analysis/InPlace.h"
#include "lib/HostLowering/HostLowering.h"

using namespace mlir;
using namespace autotune;

constexpr int64_t kAlignment = 256;

DeviceMemory::DeviceMemory(func::FuncOp function, RuntimeCalls &runtime,
                           bool isDeviceAbi)
    : function(function), runtime(runtime), isDeviceAbi(isDeviceAbi) {
  runtime.setLoc(function.getLoc());
  runtime.setInsertionPointToStart(&function.front());
  stream =
      isDeviceAbi ? function.getArguments().back() : runtime.getThreadStream();
  arena = LLVM::PoisonOp::create(runtime, runtime.getPointerType());
}

memref::GlobalOp DeviceMemory::getConstantGlobal(Value buffer) {
  auto read = buffer.getDefiningOp<memref::GetGlobalOp>();
  if (!read)
    return {};
  auto global = runtime.getSymbols().lookup<memref::GlobalOp>(read.getName());
  return staysOnDevice(global) ? global : memref::GlobalOp();
}

bool DeviceMemory::isDeviceArgument(Value buffer) {
  auto argument = dyn_cast<BlockArgument>(buffer);
  return isDeviceAbi && argument && argument.getOwner() == &function.front();
}

bool DeviceMemory::isResident(Value buffer) {
  return isDeviceArgument(buffer) || getConstantGlobal(buffer);
}

Value DeviceMemory::addScratch(int64_t bytes) {
  OpBuilder::InsertionGuard guard(runtime);
  runtime.setInsertionPointAfter(arena);
  auto address = LLVM::GEPOp::create(runtime, runtime.getPointerType(),
                                     runtime.getI8Type(), arena->getResult(0),
                                     runtime.getI64(0));
  blocks.push_back(
      {address, llvm::divideCeilSigned(bytes, kAlignment) * kAlignment});
  return address;
}

Value DeviceMemory::getAddress(Value buffer) {
  OpBuilder::InsertionGuard guard(runtime);
  runtime.setInsertionPoint(arena);
  if (memref::GlobalOp global = getConstantGlobal(buffer)) {
    Value &address = constants[global];
    return address = address ? address : runtime.getConstant(global);
  }
  Value &address = addresses[buffer];
  if (address)
    return address;
  auto type = cast<MemRefType>(buffer.getType());
  if (isDeviceArgument(buffer))
    address = runtime.getAddress(buffer);
  else if (std::optional<int64_t> span = getStaticSpan(type))
    address = addScratch(*span * getByteSize(type.getElementType()));
  else
    address = allocateDynamically(buffer);
  return address;
}

/// Each time that the buffer is defined, a new copy replaces the last.
Value DeviceMemory::allocateDynamically(Value buffer) {
  Type pointer = runtime.getPointerType();
  Value slot = slots.emplace_back(
      LLVM::AllocaOp::create(runtime, pointer, pointer, runtime.getI64(1)));
  LLVM::StoreOp::create(runtime, LLVM::ZeroOp::create(runtime, pointer), slot);
  if (buffer.getDefiningOp() || buffer.getParentBlock() != &function.front())
    runtime.setInsertionPointAfterValue(buffer);
  runtime.release(LLVM::LoadOp::create(runtime, pointer, slot), stream);
  // Clearing it takes whole words.
  Value address = runtime.allocate(
      arith::AddIOp::create(runtime, runtime.getSpanBytes(buffer),
                            runtime.getI64(3)),
      stream);
  LLVM::StoreOp::create(runtime, address, slot);
  return address;
}

/// Places each block, largest first, at the lowest offset that is free while it
/// is in use. Returns the arena's size.
int64_t DeviceMemory::layOutArena() {
  DenseMap<Operation *, size_t> times;
  for (auto [time, op] : llvm::enumerate(function.front()))
    times[&op] = time;
  struct Placed {
    int64_t offset, bytes;
    size_t first, last;
  };
  SmallVector<Placed> placed;
  llvm::stable_sort(
      blocks, [](const Block &a, const Block &b) { return a.bytes > b.bytes; });

  int64_t total = 0;
  for (auto [address, bytes] : blocks) {
    // A use inside a loop lasts for the whole loop, and one in another block of
    // the function for the whole function.
    Placed next{0, bytes, SIZE_MAX, 0};
    SmallVector<Operation *> users(address->getUsers());
    while (!users.empty()) {
      Operation *user = users.pop_back_val();
      if (isa<LLVM::GEPOp>(user))
        llvm::append_range(users, user->getUsers());
      Operation *outer = function.front().findAncestorOpInBlock(*user);
      next.first = std::min(next.first, outer ? times[outer] : 0);
      next.last = std::max(next.last, outer ? times[outer] : SIZE_MAX);
    }
    for (const Placed &other : placed)
      if (other.first <= next.last && next.first <= other.last &&
          other.offset < next.offset + bytes)
        next.offset = std::max(next.offset, other.offset + other.bytes);
    placed.insert(
        llvm::partition_point(
            placed, [&](Placed each) { return each.offset < next.offset; }),
        next);
    runtime.setInsertionPoint(address);
    address.getDynamicIndicesMutable().assign(runtime.getI64(next.offset));
    total = std::max(total, next.offset + bytes);
  }
  return total;
}

void DeviceMemory::addInitFunction(int64_t arenaBytes) {
  runtime.clearInsertionPoint();
  auto init =
      func::FuncOp::create(runtime, (function.getName() + "_init").str(),
                           runtime.getFunctionType({}, {}));
  runtime.getSymbols().insert(init, function->getIterator());
  runtime.setInsertionPointToStart(init.addEntryBlock());
  runtime.call("mgpuModuleLoadAll", Type(), {});
  if (sharedBytes > 0)
    runtime.call("mgpuCheckSharedMemory", Type(), runtime.getI64(sharedBytes));
  for (memref::GlobalOp global : llvm::make_first_range(constants))
    runtime.getConstant(global);
  if (!blocks.empty())
    runtime.getScratch(function, arenaBytes);
  func::ReturnOp::create(runtime);
}

void DeviceMemory::finish() {
  runtime.setLoc(function.getLoc());
  int64_t bytes = layOutArena();
  Value base;
  if (!blocks.empty()) {
    runtime.setInsertionPoint(arena);
    base = isDeviceAbi ? runtime.getScratch(function, bytes)
                       : runtime.allocate(runtime.getI64(bytes), stream);
    arena->replaceAllUsesWith(ValueRange(base));
  }
  for (auto exit : function.getOps<func::ReturnOp>()) {
    runtime.setInsertionPoint(exit);
    for (Value slot : slots)
      runtime.release(LLVM::LoadOp::create(runtime, slot.getType(), slot),
                      stream);
    if (base && !isDeviceAbi)
      runtime.release(base, stream);
  }
  arena->erase();
  if (isDeviceAbi)
    addInitFunction(bytes);
}

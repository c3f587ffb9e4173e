//===- DeviceMemory.cpp - Where a function's buffers are on the device ----===//

#include "lib/HostLowering/DeviceMemory.h"

#include "autotune/Analysis/InPlace.h"
#include "lib/HostLowering/HostLowering.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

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
  entry.emplace(function);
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

/// An address in the arena, whose offset is filled in later.
LLVM::GEPOp DeviceMemory::addAddress() {
  OpBuilder::InsertionGuard guard(runtime);
  runtime.setInsertionPointAfter(arena);
  return LLVM::GEPOp::create(runtime, runtime.getPointerType(),
                             runtime.getI8Type(), arena->getResult(0),
                             runtime.getI64(0));
}

Value DeviceMemory::addScratch(int64_t bytes) {
  blocks.push_back(
      {addAddress(), llvm::divideCeilSigned(bytes, kAlignment) * kAlignment});
  return blocks.back().address;
}

Value DeviceMemory::addScratch(Value bytes) {
  Value address =
      addDynamicBlock(entry->get(bytes), runtime.getInsertionBlock());
  return address ? address : allocateAlone(bytes);
}

/// Returns null if the arena cannot hold the block. `bytes` is known at the
/// function's start or else null, and means something only if `scope` runs.
Value DeviceMemory::addDynamicBlock(Value bytes, mlir::Block *scope) {
  Value isNeeded = entry->getCondition(scope), none = entry->getI64(0);
  if (!bytes || (!isNeeded && !isDeviceAbi))
    return {};
  if (isNeeded)
    bytes = entry->make<arith::SelectOp>(isNeeded, bytes, none);
  bytes = entry->make<arith::MaxSIOp>(bytes, none);
  if (std::optional<int64_t> constant = getConstantIntValue(bytes))
    return addScratch(*constant);
  bytes = entry->make<arith::AddIOp>(bytes, entry->getI64(kAlignment - 1));
  bytes = entry->make<arith::AndIOp>(bytes, entry->getI64(-kAlignment));
  dynamicBlocks.push_back({addAddress(), bytes});
  return dynamicBlocks.back().address;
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
    address = addDynamicBlock(entry->getBytes(buffer), buffer.getParentBlock());
  if (address)
    return address;
  if (buffer.getDefiningOp() || buffer.getParentBlock() != &function.front())
    runtime.setInsertionPointAfterValue(buffer);
  return address = allocateAlone(runtime.getSpanBytes(buffer));
}

/// Each time that the insertion point is reached, a new block replaces the
/// last.
Value DeviceMemory::allocateAlone(Value bytes) {
  if (isDeviceAbi && !std::exchange(hasFailed, true))
    emitError(runtime.getLoc(), "with the device ABI, @")
        << function.getName()
        << " must know its scratch memory at its start, but the size of a "
           "buffer here does not follow from the arguments' dimensions and "
           "scalars alone";
  Type pointer = runtime.getPointerType();
  {
    OpBuilder::InsertionGuard guard(runtime);
    runtime.setInsertionPoint(entry->getEnd());
    slots.push_back(
        LLVM::AllocaOp::create(runtime, pointer, pointer, runtime.getI64(1)));
    LLVM::StoreOp::create(runtime, LLVM::ZeroOp::create(runtime, pointer),
                          slots.back());
  }
  runtime.release(LLVM::LoadOp::create(runtime, pointer, slots.back()), stream);
  // Clearing it takes whole words.
  Value address = runtime.allocate(
      arith::AddIOp::create(runtime, bytes, runtime.getI64(3)), stream);
  LLVM::StoreOp::create(runtime, address, slots.back());
  return address;
}

namespace {
struct Lifetime {
  bool overlaps(Lifetime other) const {
    return other.first <= last && first <= other.last;
  }
  size_t first = SIZE_MAX, last = 0;
};
} // namespace

/// Numbers the steps of a function. The ops in a branch are steps of their own,
/// while a whole loop is one step.
class DeviceMemory::Timeline {
public:
  explicit Timeline(mlir::Block &body) { add(body); }

  Lifetime getLifetime(Operation *address) const {
    Lifetime lifetime;
    SetVector<Operation *> users(llvm::from_range, address->getUsers());
    for (size_t next = 0; next < users.size(); ++next) {
      Operation *step = users[next];
      if (isa<LLVM::GEPOp, arith::SelectOp>(step))
        users.insert_range(step->getUsers());
      while (step && !times.contains(step))
        step = step->getParentOp();
      // A use in another block of the function lasts for the whole function.
      if (!step)
        return {0, SIZE_MAX};
      lifetime.first = std::min(lifetime.first, times.at(step));
      lifetime.last = std::max(lifetime.last, times.at(step));
    }
    return lifetime;
  }

private:
  void add(mlir::Block &block) {
    for (Operation &op : block) {
      times.try_emplace(&op, times.size());
      if (isa<scf::IfOp>(op))
        for (Region &region : op.getRegions())
          for (mlir::Block &branch : region)
            add(branch);
    }
  }

  DenseMap<Operation *, size_t> times;
};

/// Places each block, largest first, at the lowest offset that is free while it
/// is in use. Returns the end of the last.
int64_t DeviceMemory::layOutStaticBlocks(const Timeline &timeline) {
  struct Placed {
    int64_t offset, bytes;
    Lifetime lifetime;
  };
  SmallVector<Placed> placed;
  llvm::stable_sort(
      blocks, [](const Block &a, const Block &b) { return a.bytes > b.bytes; });

  int64_t total = 0;
  for (auto [address, bytes] : blocks) {
    Placed next{0, bytes, timeline.getLifetime(address)};
    for (const Placed &other : placed)
      if (other.lifetime.overlaps(next.lifetime) &&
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

/// Blocks take turns in lanes, each as large as its largest block. A block
/// prefers a lane that has held its size before. Returns the end of the last.
Value DeviceMemory::layOutDynamicBlocks(const Timeline &timeline,
                                        int64_t start) {
  struct Lane {
    SetVector<Value> sizes;
    SmallVector<Lifetime> lifetimes;
    SmallVector<LLVM::GEPOp> addresses;
  };
  std::vector<Lane> lanes;
  for (auto [address, bytes] : dynamicBlocks) {
    Lifetime lifetime = timeline.getLifetime(address);
    Lane *best = nullptr;
    for (Lane &lane : lanes)
      if ((!best ||
           (lane.sizes.contains(bytes) && !best->sizes.contains(bytes))) &&
          llvm::none_of(lane.lifetimes, [&](Lifetime other) {
            return other.overlaps(lifetime);
          }))
        best = &lane;
    if (!best)
      best = &lanes.emplace_back();
    best->sizes.insert(bytes);
    best->lifetimes.push_back(lifetime);
    best->addresses.push_back(address);
  }

  Value offset = entry->getI64(start);
  for (Lane &lane : lanes) {
    for (LLVM::GEPOp address : lane.addresses)
      address.getDynamicIndicesMutable().assign(offset);
    Value width = lane.sizes.front();
    for (Value bytes : lane.sizes)
      width = entry->make<arith::MaxSIOp>(width, bytes);
    offset = entry->make<arith::AddIOp>(offset, width);
  }
  return offset;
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

LogicalResult DeviceMemory::finish() {
  runtime.setLoc(function.getLoc());
  Timeline timeline(function.front());
  int64_t staticBytes = layOutStaticBlocks(timeline);
  Value base;
  if (!blocks.empty() || !dynamicBlocks.empty()) {
    Value bytes = layOutDynamicBlocks(timeline, staticBytes);
    runtime.setInsertionPoint(isDeviceAbi ? entry->getEnd() : arena);
    base = isDeviceAbi ? runtime.growScratch(function, bytes)
                       : runtime.allocate(bytes, stream);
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
    addInitFunction(staticBytes);
  return failure(hasFailed);
}

//===- Placement.cpp - Keeping the host and the device in step ------------===//
//
// Each buffer that kernels touch has a copy on the device. A walk down each
// block tracks which side is current, and copies only when the other is about
// to be read. A buffer that the host never touches is thus never copied, and
// its host allocation folds away.
//
// Buffers that may overlap have separate copies, so a write to one goes back
// through the host before another is used. A loop or branch keeps on the device
// the buffers that only its kernels touch; the others are on the host at the
// start and end of each of its blocks. A choice between buffers has no copy of
// its own: an op that uses it may use any of them.
//
//===----------------------------------------------------------------------===//

#include "lib/HostLowering/HostLowering.h"
#include "lib/HostLowering/KernelCalls.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/Analysis/Aliases.h"

using namespace mlir;
using namespace autotune;

static DenseSet<Operation *> listOps(Operation *root) {
  DenseSet<Operation *> ops;
  root->walk([&](Operation *op) { ops.insert(op); });
  return ops;
}

namespace {
/// What is known at one point of a block.
struct State {
  /// Drops what a write to `memref` can make untrue. Newer copies that it may
  /// overlap were downloaded before, but for other outputs of the same op.
  void forget(Value memref) {
    onDevice.remove_if([&](const auto &entry) {
      return entry.second == Copy::Equal && mayOverlap(entry.first, memref);
    });
    unwritten.remove_if(
        [&](Value buffer) { return mayOverlap(buffer, memref); });
  }

  enum class Copy : uint8_t { Equal, Newer };
  /// The buffers whose device copies are current.
  llvm::MapVector<Value, Copy> onDevice;
  /// The buffers that an enclosing op keeps on the device.
  DenseSet<Value> pinned;
  /// The allocations of this block that have no contents yet.
  SetVector<Value> unwritten;
  /// The host memory that the stream may still be reading or writing.
  SmallVector<BufferAccess> inFlight;
};

class Placer {
public:
  Placer(func::FuncOp function, RuntimeCalls &runtime,
         const SymbolTable &kernels, bool isDeviceAbi)
      : function(function), runtime(runtime), kernels(kernels),
        isDeviceAbi(isDeviceAbi), original(listOps(function)),
        memory(function, runtime, isDeviceAbi) {}

  LogicalResult run();

private:
  KernelOp getKernel(Operation *call) const {
    return kernels.lookup<KernelOp>(cast<CallOp>(call).getKernel());
  }
  bool worksInPlace(Operation *op) const {
    return isa<CallOp>(op) && getKernel(op).getProgram();
  }
  void findDeviceOps();
  Value getMirrored(Operation *op, Value operand);
  Value getDeviceAddress(Operation *op, Value operand);
  SmallVector<Value> getParameters(Operation *op, ValueRange operands);
  SmallVector<BufferAccess> getDeviceAccesses(Operation *op);
  SmallVector<BufferAccess> getHostAccesses(Operation *op);
  void refuse(StringRef what);

  void transfer(Value buffer, bool isDownload, State &state);
  void downloadIf(function_ref<bool(Value)> isNeeded, State &state);
  void waitIfInFlight(ArrayRef<BufferAccess> accesses, State &state);
  void prepareHost(ArrayRef<BufferAccess> accesses, State &state);
  void prepareDevice(const BufferAccess &access, bool needsContents,
                     State &state);
  void noteDeviceWrite(Value buffer, State &state);

  void placeDeviceOp(Operation *op, State &state);
  void placeRegions(Operation *op, State &state);
  void leaveBlock(Operation *terminator, State &state);
  void placeBlock(Block &block, const DenseSet<Value> &pinned);

  func::FuncOp function;
  RuntimeCalls &runtime;
  const SymbolTable &kernels;
  bool isDeviceAbi;
  /// The function's own ops, as opposed to those added here.
  DenseSet<Operation *> original;
  DeviceMemory memory;
  SetVector<Operation *> deviceOps;
  /// These count as host ops, and bring their own operands to the device.
  SetVector<Operation *> mirroredCalls;
  /// The ops that hold device ops in their regions.
  DenseSet<Operation *> holders;

  bool hasFailed = false;
};
} // namespace

/// Whether the call may write a buffer that overlaps another of its buffers.
/// Two choices that come out the same share a device copy, so they do no harm.
static bool needsMirror(CallOp call) {
  auto list = [](ValueRange operands) {
    SmallVector<Value> buffers;
    for (Value operand : operands)
      if (isa<MemRefType>(operand.getType()))
        buffers.append(listAlternatives(operand, getViewedBuffer));
    return buffers;
  };
  if (!hasOverlappingOperands(call))
    return false;
  for (Value output : list(call.getOutputs()))
    for (Value input : list(call.getInputs()))
      if (input != output && mayOverlap(input, output))
        return true;
  return false;
}

/// The device runs the calls, and the contiguous copies to or from their
/// buffers.
void Placer::findDeviceOps() {
  DenseSet<Value> touched;
  auto add = [&](Operation *op) {
    deviceOps.insert(op);
    // With the device ABI, what a copy has touched cannot go to the host
    // either.
    if (isa<CallOp>(op) || isDeviceAbi)
      for (const BufferAccess &access : getDeviceAccesses(op))
        touched.insert(access.memref);
  };
  function.walk([&](CallOp call) {
    if (!isDeviceAbi && worksInPlace(call) && needsMirror(call))
      mirroredCalls.insert(call);
    else
      add(call);
  });
  function.walk([&](memref::CopyOp copy) {
    auto isOnDevice = [&](Value memref) {
      return llvm::any_of(
          listAlternatives(memref,
                           [&](Value each) { return getMirrored(copy, each); }),
          [&](Value buffer) {
            return touched.contains(buffer) || memory.isDeviceArgument(buffer);
          });
    };
    if (llvm::all_of(copy->getOperands(), isContiguous) &&
        llvm::any_of(copy->getOperands(), isOnDevice) &&
        !copy->getParentOfType<gpu::LaunchOp>())
      add(copy);
  });
  for (Operation *op : llvm::concat<Operation *const>(
           deviceOps.getArrayRef(), mirroredCalls.getArrayRef()))
    while ((op = op->getParentOp()) != function)
      holders.insert(op);
}

/// The buffer whose device copy holds an operand of `op`. A kernel that works
/// in place can take part of one, and any kernel can read a part; other ops
/// overwrite the whole of theirs.
Value Placer::getMirrored(Operation *op, Value operand) {
  Value viewed = getViewedBuffer(operand);
  if (Value root = getWholeBuffer(viewed); memory.isDeviceArgument(root))
    return root;
  Value whole = getWholeBuffer(operand);
  auto call = dyn_cast<CallOp>(op);
  bool readsPart =
      call &&
      (!isContiguous(operand) || whole.getDefiningOp<memref::SubViewOp>()) &&
      !llvm::is_contained(llvm::map_range(call.getOutputs(), getWholeBuffer),
                          whole);
  return worksInPlace(op) || readsPart ? viewed : whole;
}

/// Reads come first.
SmallVector<BufferAccess> Placer::getDeviceAccesses(Operation *op) {
  SmallVector<BufferAccess> accesses;
  op->walk([&](Operation *nested) {
    if (!deviceOps.contains(nested))
      return;
    for (auto [memref, isWrite] : getBufferAccesses(nested)) {
      SmallVector<Value> buffers = listAlternatives(
          memref, [&](Value each) { return getMirrored(nested, each); });
      for (Value buffer : buffers) {
        // Those that are not chosen keep their contents.
        if (isWrite && buffers.size() > 1)
          accesses.push_back({buffer, false});
        accesses.push_back({buffer, isWrite});
      }
    }
  });
  llvm::stable_sort(accesses, [](BufferAccess a, BufferAccess b) {
    return a.isWrite < b.isWrite;
  });
  return accesses;
}

SmallVector<BufferAccess> Placer::getHostAccesses(Operation *op) {
  return getBufferAccesses(op, [&](Operation *nested) {
    return deviceOps.contains(nested) || !original.contains(nested) ||
           isCallOf(nested, kCheckSizeName);
  });
}

void Placer::refuse(StringRef what) {
  if (!std::exchange(hasFailed, true))
    emitError(runtime.getLoc(), "with the device ABI, @")
        << function.getName()
        << " can neither wait nor copy from the host, but " << what;
}

void Placer::transfer(Value buffer, bool isDownload, State &state) {
  if (isDeviceAbi)
    refuse(isDownload ? "the host needs a kernel's result here"
                      : "this kernel reads host memory");
  Value host = runtime.getAddress(buffer), device = memory.getAddress(buffer);
  runtime.copy(isDownload ? host : device, isDownload ? device : host,
               runtime.getSpanBytes(buffer), memory.getStream());
  state.inFlight.push_back({buffer, isDownload});
  state.onDevice[buffer] = State::Copy::Equal;
}

void Placer::downloadIf(function_ref<bool(Value)> isNeeded, State &state) {
  for (auto [buffer, copy] : state.onDevice)
    if (copy == State::Copy::Newer && isNeeded(buffer))
      transfer(buffer, /*isDownload=*/true, state);
}

void Placer::waitIfInFlight(ArrayRef<BufferAccess> accesses, State &state) {
  if (!mayConflict(accesses, state.inFlight))
    return;
  runtime.wait(memory.getStream());
  state.inFlight.clear();
}

void Placer::prepareHost(ArrayRef<BufferAccess> accesses, State &state) {
  for (const BufferAccess &access : accesses) {
    if (access.memref &&
        llvm::any_of(listAlternatives(access.memref, getUnderlyingBuffer),
                     [&](Value each) { return memory.isDeviceArgument(each); }))
      refuse("this op runs on the host and uses an argument");
    auto isAffected = [&](Value buffer) {
      return mayOverlap(buffer, access.memref);
    };
    downloadIf(isAffected, state);
    if (access.isWrite)
      state.forget(access.memref);
  }
  waitIfInFlight(accesses, state);
}

void Placer::prepareDevice(const BufferAccess &access, bool needsContents,
                           State &state) {
  Value buffer = access.memref;
  if (memory.isResident(buffer) || state.pinned.contains(buffer))
    return;
  downloadIf(
      [&](Value other) { return other != buffer && mayOverlap(other, buffer); },
      state);
  if (!needsContents || state.onDevice.contains(buffer) ||
      state.unwritten.contains(buffer))
    return;
  // The driver may read pageable memory at once, ahead of the stream.
  waitIfInFlight({{buffer, false}}, state);
  transfer(buffer, /*isDownload=*/false, state);
}

void Placer::noteDeviceWrite(Value buffer, State &state) {
  if (memory.isResident(buffer) || state.pinned.contains(buffer))
    return;
  state.forget(buffer);
  state.onDevice[buffer] = State::Copy::Newer;
}

Value Placer::getDeviceAddress(Operation *op, Value operand) {
  Value buffer = getMirrored(op, operand), address;
  if (arith::SelectOp choice = getChoice(buffer)) {
    Value ifTrue = getDeviceAddress(op, choice.getTrueValue());
    address =
        arith::SelectOp::create(runtime, choice.getCondition(), ifTrue,
                                getDeviceAddress(op, choice.getFalseValue()));
  } else {
    address = memory.getAddress(buffer);
  }
  if (getWholeBuffer(operand) == buffer)
    return address;
  Value end = runtime.getAddressAsInteger(operand);
  Value distance =
      arith::SubIOp::create(runtime, end, runtime.getAddressAsInteger(buffer));
  return LLVM::GEPOp::create(runtime, address.getType(), runtime.getI8Type(),
                             address, distance);
}

SmallVector<Value> Placer::getParameters(Operation *op, ValueRange operands) {
  SmallVector<Value> params;
  for (Value operand : operands) {
    if (!isa<MemRefType>(operand.getType())) {
      params.push_back(operand);
      continue;
    }
    params.push_back(getDeviceAddress(op, operand));
    // A kernel on tensors gets its symbols from its plan.
    if (worksInPlace(op))
      params.append(getDynamicParameters(runtime, operand));
  }
  return params;
}

void Placer::placeDeviceOp(Operation *op, State &state) {
  SmallVector<BufferAccess> accesses = getDeviceAccesses(op);
  for (const BufferAccess &access : accesses)
    prepareDevice(access, /*needsContents=*/!access.isWrite, state);
  // Real programs accumulate into fresh memory, which on the host tends to be
  // zero.
  for (auto [buffer, isWrite] : accesses)
    if (!isWrite && !worksInPlace(op) && state.unwritten.remove(buffer)) {
      runtime.zero(memory.getAddress(buffer), runtime.getSpanBytes(buffer),
                   memory.getStream());
      state.onDevice[buffer] = State::Copy::Newer;
    }

  if (auto call = dyn_cast<CallOp>(op)) {
    ValueRange operands =
        worksInPlace(call) ? call.getInputs() : call->getOperands();
    launchWinner(call, getKernel(call), getParameters(call, operands), runtime,
                 memory);
  } else {
    SmallVector<Value> ends = getParameters(op, op->getOperands());
    runtime.copy(ends[1], ends[0], runtime.getSpanBytes(op->getOperand(0)),
                 memory.getStream());
  }
  for (auto [buffer, isWrite] : accesses)
    if (isWrite)
      noteDeviceWrite(buffer, state);
}

void Placer::placeRegions(Operation *op, State &state) {
  SmallVector<BufferAccess> onHost = getHostAccesses(op);
  SmallVector<BufferAccess> onDevice = getDeviceAccesses(op), kept;
  for (const BufferAccess &access : onDevice) {
    Value buffer = access.memref;
    if (memory.isResident(buffer) || state.pinned.contains(buffer))
      continue;
    auto overlaps = [&](BufferAccess other) {
      return mayOverlap(other.memref, buffer);
    };
    bool isWritten = llvm::any_of(onDevice, [&](BufferAccess other) {
      return other.isWrite && overlaps(other);
    });
    bool staysOnDevice =
        !op->isAncestor(buffer.getParentRegion()->getParentOp()) &&
        !mayConflict({{buffer, isWritten}}, onHost) &&
        (!isWritten || llvm::none_of(onDevice, [&](BufferAccess other) {
          return other.memref != buffer && overlaps(other);
        }));
    (staysOnDevice ? kept : onHost).push_back(access);
  }
  // What is allocated inside is dealt with there.
  llvm::erase_if(onHost, [&](BufferAccess access) {
    return access.memref && isPrivateAllocation(access.memref) &&
           op->isAncestor(getUnderlyingBuffer(access.memref).getDefiningOp());
  });
  prepareHost(onHost, state);

  DenseSet<Value> pinned = state.pinned;
  for (const BufferAccess &access : kept) {
    // The contents must survive even if the op's regions never run.
    prepareDevice(access, /*needsContents=*/true, state);
    pinned.insert(access.memref);
  }
  for (Region &region : op->getRegions())
    for (Block &block : region)
      placeBlock(block, pinned);
  for (auto [buffer, isWrite] : kept)
    if (isWrite)
      noteDeviceWrite(buffer, state);
}

/// Leaves the host current, but for what ends with the block.
void Placer::leaveBlock(Operation *terminator, State &state) {
  Block *block = terminator->getBlock();
  auto outlivesBlock = [&](Value view) {
    Value buffer = getUnderlyingBuffer(view);
    return !isPrivateAllocation(buffer) || buffer.getParentBlock() != block ||
           llvm::any_of(getTransitiveUsers(buffer), [&](Operation *user) {
             return user == terminator || !block->findAncestorOpInBlock(*user);
           });
  };
  downloadIf(outlivesBlock, state);
  if (!std::exchange(state.inFlight, {}).empty())
    runtime.wait(memory.getStream());
}

void Placer::placeBlock(Block &block, const DenseSet<Value> &pinned) {
  State state;
  state.pinned = pinned;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (!original.contains(op))
      continue;
    runtime.setLoc(op->getLoc());
    runtime.setInsertionPoint(op);
    if (deviceOps.contains(op)) {
      placeDeviceOp(op, state);
    } else if (holders.contains(op)) {
      placeRegions(op, state);
    } else {
      if (isa<memref::AllocOp>(op))
        state.unwritten.insert(op->getResult(0));
      // What is about to be freed need not come back.
      if (auto dealloc = dyn_cast<memref::DeallocOp>(op))
        state.onDevice.remove_if([&](const auto &entry) {
          return getUnderlyingBuffer(entry.first) ==
                 getUnderlyingBuffer(dealloc.getMemref());
        });
      if (op->hasTrait<OpTrait::IsTerminator>())
        leaveBlock(op, state);
      prepareHost(getHostAccesses(op), state);
      if (mirroredCalls.contains(op))
        launchMirrored(cast<CallOp>(op), getKernel(op), runtime, memory);
    }
  }
}

LogicalResult Placer::run() {
  findDeviceOps();
  for (Block &block : function)
    placeBlock(block, {});
  for (Operation *op : llvm::concat<Operation *const>(
           deviceOps.getArrayRef(), mirroredCalls.getArrayRef()))
    op->erase();
  return failure(failed(memory.finish()) || hasFailed);
}

LogicalResult autotune::placeData(func::FuncOp function, RuntimeCalls &runtime,
                                  const SymbolTable &kernels,
                                  bool isDeviceAbi) {
  return Placer(function, runtime, kernels, isDeviceAbi).run();
}

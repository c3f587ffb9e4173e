//===- DeviceMemory.h - A function's buffers on the device ------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_DEVICEMEMORY_H
#define AUTOTUNE_LIB_HOSTLOWERING_DEVICEMEMORY_H

#include "lib/HostLowering/EntryValues.h"
#include "lib/HostLowering/RuntimeCalls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Hands out device addresses while a function is rewritten. Constants have
/// blocks of their own. All other buffers share one arena, in which those that
/// are never in use at the same time overlap. The static ones come first. The
/// dynamic ones follow, at offsets that each call computes at its start. A
/// buffer whose size is not known by then is allocated by itself, which the
/// device ABI does not allow.
class DeviceMemory {
public:
  /// With `isDeviceAbi`, the function's memref arguments are device memory and
  /// its last argument is the stream.
  DeviceMemory(mlir::func::FuncOp function, RuntimeCalls &runtime,
               bool isDeviceAbi);

  mlir::Value getStream() const { return stream; }

  /// Whether the buffer is always valid on the device, with no copying.
  bool isResident(mlir::Value buffer);
  bool isDeviceArgument(mlir::Value buffer);
  /// The address of the buffer or of its copy on the device.
  mlir::Value getAddress(mlir::Value buffer);
  mlir::Value addScratch(int64_t bytes);
  /// Scratch memory for use at the builder's insertion point, of `bytes`, an
  /// `i64`, rounded up to whole words.
  mlir::Value addScratch(mlir::Value bytes);
  /// Notes what a launch needs, so that `NAME_init` can refuse a GPU with less.
  void requireSharedMemory(int64_t bytes) {
    sharedBytes = std::max(sharedBytes, bytes);
  }

  /// Lays out the arena. With the host ABI, each call allocates it. With the
  /// device ABI, it is kept, and `NAME_init` is added to set it up.
  mlir::LogicalResult finish();

private:
  class Timeline;
  struct Block {
    mlir::LLVM::GEPOp address;
    int64_t bytes;
  };
  struct DynamicBlock {
    mlir::LLVM::GEPOp address;
    mlir::Value bytes;
  };

  mlir::memref::GlobalOp getConstantGlobal(mlir::Value buffer);
  mlir::LLVM::GEPOp addAddress();
  mlir::Value addDynamicBlock(mlir::Value bytes, mlir::Block *scope);
  mlir::Value allocateAlone(mlir::Value bytes);
  int64_t layOutStaticBlocks(const Timeline &timeline);
  mlir::Value layOutDynamicBlocks(const Timeline &timeline, int64_t start);
  void addInitFunction(int64_t arenaBytes);

  mlir::func::FuncOp function;
  RuntimeCalls &runtime;
  bool isDeviceAbi;
  bool hasFailed = false;
  int64_t sharedBytes = 0;
  mlir::Value stream;
  /// Stands for the arena until its size is known. Addresses go after it.
  mlir::Operation *arena;
  std::optional<EntryValues> entry;
  llvm::SmallVector<Block> blocks;
  llvm::SmallVector<DynamicBlock> dynamicBlocks;
  /// Stack slots, each with the latest copy of a buffer outside the arena.
  llvm::SmallVector<mlir::Value> slots;
  llvm::DenseMap<mlir::Value, mlir::Value> addresses;
  llvm::MapVector<mlir::memref::GlobalOp, mlir::Value> constants;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_DEVICEMEMORY_H

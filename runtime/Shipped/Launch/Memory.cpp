//===- Memory.cpp - Allocating and copying --------------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

#include <algorithm>
#include <cstring>
#include <list>
#include <map>
#include <span>
#include <utility>

using namespace autotune;

namespace {
/// The driver takes longer to allocate and free than many functions take to
/// run, so the last few freed blocks are kept for requests of the same size.
class BlockCache {
public:
  void *allocate(const RuntimeCall &device, size_t bytes) {
    if (Device::hasFailed())
      return nullptr;
    std::scoped_lock lock(mutex);
    Block block{device->getContext(), bytes, nullptr};
    std::list<Block> &idle = idleByContext[block.context];
    auto match = std::ranges::find(idle, bytes, &Block::bytes);
    if (match != idle.end()) {
      block = *match;
      idle.erase(match);
    } else {
      block.pointer = device->allocate(bytes, Device::Memory::Device);
    }
    if (!block.pointer && !idle.empty()) {
      Device::takeError();
      trim(device, idle, 0);
      block.pointer = device->allocate(bytes, Device::Memory::Device);
    }
    if (block.pointer)
      inUse.insert_or_assign(block.pointer, block);
    return block.pointer;
  }

  /// Nothing may still be using `pointer`.
  void release(const RuntimeCall &device, void *pointer) {
    std::scoped_lock lock(mutex);
    auto node = inUse.extract(pointer);
    if (!node)
      return device->release(pointer, Device::Memory::Shared);
    std::list<Block> &idle = idleByContext[node.mapped().context];
    idle.push_front(node.mapped());
    trim(device, idle, kMaxIdle);
  }

private:
  struct Block {
    void *context;
    size_t bytes;
    void *pointer;
  };

  static void trim(const RuntimeCall &device, std::list<Block> &idle,
                   size_t count) {
    for (; idle.size() > count; idle.pop_back())
      device->release(idle.back().pointer, Device::Memory::Device);
  }

  static constexpr size_t kMaxIdle = 4;
  std::mutex mutex;
  std::map<void *, Block> inUse;
  /// The addresses of a context that was reset may be in use again.
  std::map<void *, std::list<Block>> idleByContext;
};

struct PersistentBlocks {
  struct Block {
    void *pointer = nullptr;
    size_t bytes = 0;
  };
  using ByContext = std::map<void *, Block>;

  /// The caller holds the mutex.
  Block &find(void **slot, const RuntimeCall &device) {
    if (!*slot)
      *slot = &slots.emplace_back();
    return (*static_cast<ByContext *>(*slot))[device->getContext()];
  }

  std::mutex mutex;
  std::list<ByContext> slots;
};

/// The start of a ranked memref descriptor. Sizes and strides follow.
struct MemRefHeader {
  char *allocated;
  char *aligned;
  int64_t offset;
};
} // namespace

void *mgpuMemAlloc(uint64_t bytes, void * /*stream*/, bool isHostShared) {
  RuntimeCall device;
  return isHostShared ? device->allocate(bytes, Device::Memory::Shared)
                      : getImmortal<BlockCache>().allocate(device, bytes);
}

void mgpuMemFree(void *pointer, void *stream) {
  if (!pointer)
    return;
  RuntimeCall device;
  device->synchronize(stream);
  getImmortal<BlockCache>().release(device, pointer);
}

void *mgpuMemPersistent(void **slot, uint64_t bytes, const void *pattern,
                        uint64_t patternBytes) {
  RuntimeCall device;
  auto &blocks = getImmortal<PersistentBlocks>();
  std::scoped_lock lock(blocks.mutex);
  PersistentBlocks::Block &block = blocks.find(slot, device);
  if (block.pointer)
    return block.pointer;

  void *fresh = device->allocate(bytes, Device::Memory::Device);
  if (fresh && patternBytes != 0)
    device->repeat(fresh, bytes,
                   {static_cast<const char *>(pattern), patternBytes},
                   device->getThreadStream());
  if (!Device::hasFailed())
    block = {fresh, bytes};
  else if (fresh)
    device->release(fresh, Device::Memory::Device);
  return block.pointer;
}

void *mgpuMemScratch(void **slot, uint64_t bytes, void *given,
                     int64_t givenBytes) {
  RuntimeCall device;
  if (givenBytes >= 0) {
    if (std::cmp_less(givenBytes, bytes))
      Device::fail("the scratch memory has " + std::to_string(givenBytes) +
                   " bytes, but these sizes need " + std::to_string(bytes));
    if (bytes != 0 && (!given || reinterpret_cast<uintptr_t>(given) % 256 != 0))
      Device::fail(given ? "the scratch memory is not aligned to 256 bytes"
                         : "the scratch memory is null");
    return given;
  }
  auto &blocks = getImmortal<PersistentBlocks>();
  std::scoped_lock lock(blocks.mutex);
  PersistentBlocks::Block &block = blocks.find(slot, device);
  if (bytes <= block.bytes || Device::hasFailed())
    return block.pointer;
  // Doubling keeps all the old blocks together smaller than the new one.
  size_t size = std::max<size_t>(bytes, 2 * block.bytes);
  void *fresh = device->allocate(size, Device::Memory::Device);
  if (!fresh && size > bytes) {
    Device::takeError();
    size = bytes;
    fresh = device->allocate(size, Device::Memory::Device);
  }
  if (fresh)
    block = {fresh, size};
  return fresh;
}

void *mgpuMemMirror(MirroredRange *ranges, int64_t count, void *stream) {
  constexpr size_t kAlignment = 256;
  std::multimap<char *, MirroredRange *> byAddress;
  size_t bytes = 0;
  for (MirroredRange &range : std::span(ranges, count)) {
    byAddress.emplace(range.host, &range);
    bytes += range.bytes + 2 * kAlignment;
  }
  auto *block = static_cast<char *>(mgpuMemAlloc(bytes, stream, false));
  // `hostEnd` and `deviceEnd` are the same place: the end of what is copied.
  char *hostEnd = nullptr, *deviceEnd = block;
  for (auto [start, range] : byAddress) {
    if (start >= hostEnd) {
      hostEnd = start;
      deviceEnd += (reinterpret_cast<uintptr_t>(start) -
                    reinterpret_cast<uintptr_t>(deviceEnd)) %
                   kAlignment;
    }
    range->device = deviceEnd - (hostEnd - start);
    ptrdiff_t fresh = std::max<ptrdiff_t>(start + range->bytes - hostEnd, 0);
    mgpuMemcpy(deviceEnd, hostEnd, fresh, stream);
    hostEnd += fresh;
    deviceEnd += fresh;
  }
  return block;
}

void mgpuMemMirrorBack(const MirroredRange *ranges, int64_t count,
                       void *stream) {
  for (const MirroredRange &range : std::span(ranges, count))
    if (range.isWritten)
      mgpuMemcpy(range.host, range.device, range.bytes, stream);
}

void mgpuCheckPointer(const void *pointer, int32_t position) {
  RuntimeCall device;
  if (!pointer || reinterpret_cast<uintptr_t>(pointer) % 16 != 0)
    Device::fail("argument " + std::to_string(position) +
                 (pointer ? " is not aligned to 16 bytes" : " is null"));
}

void mgpuCheckSize(const char *subject, int64_t size, int64_t min, int64_t max,
                   int64_t divisor) {
  if (min <= size && size <= max && size % divisor == 0)
    return;
  std::string wanted = std::to_string(min);
  if (min != max)
    wanted =
        (divisor == 1 ? "from "
                      : "a multiple of " + std::to_string(divisor) + " from ") +
        wanted + " to " + std::to_string(max);
  RuntimeCall device;
  Device::fail(subject + (" is " + std::to_string(size)) + ", but must be " +
               wanted);
}

void mgpuCheckCondition(const char *message, int32_t holds) {
  if (holds)
    return;
  RuntimeCall device;
  Device::fail(*message ? message : "an assertion failed");
}

void mgpuMemcpy(void *to, void *from, size_t bytes, void *stream) {
  RuntimeCall()->copy(to, from, bytes, stream);
}

void mgpuMemset16(void *to, uint16_t value, size_t count, void *stream) {
  RuntimeCall()->fill(to, value, 2, count, stream);
}

void mgpuMemset32(void *to, uint32_t value, size_t count, void *stream) {
  // Empty scratch memory may have no address.
  if (count != 0)
    RuntimeCall()->fill(to, value, 4, count, stream);
}

static char *getFirstElement(void *descriptor, int64_t elementBytes) {
  auto *header = static_cast<MemRefHeader *>(descriptor);
  return header->aligned + header->offset * elementBytes;
}

void mgpuMemHostRegisterMemRef(int64_t rank, void *descriptor,
                               int64_t elementBytes) {
  const auto *sizes = reinterpret_cast<const int64_t *>(
      static_cast<MemRefHeader *>(descriptor) + 1);
  const int64_t *strides = sizes + rank;
  int64_t span = 1;
  for (int64_t i = 0; i < rank; ++i) {
    if (sizes[i] == 0)
      return;
    span += (sizes[i] - 1) * strides[i];
  }
  RuntimeCall()->registerHostMemory(getFirstElement(descriptor, elementBytes),
                                    span * elementBytes);
}

void mgpuMemHostUnregisterMemRef(int64_t /*rank*/, void *descriptor,
                                 int64_t elementBytes) {
  RuntimeCall()->unregisterHostMemory(
      getFirstElement(descriptor, elementBytes));
}

//===- Runtime.h - The calls that tuned programs make -----------*- C++ -*-===//
//
// Upstream's `gpu-to-llvm` and the translation of `gpu.launch_func` emit the
// first group of calls, and `autotune-apply` the second. They run on the device
// that the program's binaries were compiled for.
//
// A failed call prints its reason and exits with status 3, unless it is made
// between `mgpuBeginCall` and `mgpuEndCall`.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_RUNTIME_H
#define AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_RUNTIME_H

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
extern "C" {

/// Only remembers the image. It is loaded into a context on first use there.
void *mgpuModuleLoad(void *image, size_t bytes);
void *mgpuModuleLoadJIT(void *text, int optLevel);
void mgpuModuleUnload(void *module);
void *mgpuModuleGetFunction(void *module, const char *name);
void mgpuLaunchKernel(void *function, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t sharedBytes, void *stream,
                      void **params, void **extra, size_t paramCount);

void *mgpuStreamCreate();
void mgpuStreamDestroy(void *stream);
void mgpuStreamSynchronize(void *stream);
void mgpuStreamWaitEvent(void *stream, void *event);
void *mgpuEventCreate();
void mgpuEventDestroy(void *event);
void mgpuEventSynchronize(void *event);
void mgpuEventRecord(void *event, void *stream);

void *mgpuMemAlloc(uint64_t bytes, void *stream, bool isHostShared);
void mgpuMemFree(void *pointer, void *stream);
void mgpuMemcpy(void *to, void *from, size_t bytes, void *stream);
void mgpuMemset16(void *to, uint16_t value, size_t count, void *stream);
void mgpuMemset32(void *to, uint32_t value, size_t count, void *stream);
void mgpuMemHostRegisterMemRef(int64_t rank, void *descriptor,
                               int64_t elementBytes);
void mgpuMemHostUnregisterMemRef(int64_t rank, void *descriptor,
                                 int64_t elementBytes);
/// Picks the GPU for threads that have no CUDA context yet.
void mgpuSetDefaultDevice(int32_t ordinal);

/// The calling thread's stream.
void *mgpuThreadStream();
/// Loads every kernel into the calling thread's context now.
void mgpuModuleLoadAll();
/// Fails unless a block on the device can have this much shared memory.
void mgpuCheckSharedMemory(int64_t bytes);
/// Returns `bytes` of device memory that lasts as long as its context: one
/// block for each `slot` and context. `*slot` must start as null. A new block
/// is filled with repeats of `pattern`, if `patternBytes` is not zero.
void *mgpuMemPersistent(void **slot, uint64_t bytes, const void *pattern,
                        uint64_t patternBytes);
/// Returns a function's scratch memory, of at least `bytes`. That is `given`,
/// which must be large enough, unless `givenBytes` is negative. Then it is the
/// block of `slot`, as for `mgpuMemPersistent`. If that is too small, a larger
/// one takes its place, and the old one stays valid for the graphs that use it.
void *mgpuMemScratch(void **slot, uint64_t bytes, void *given,
                     int64_t givenBytes);

/// Returns 1 if `slot` has not been through `mgpuOnceEnd` in this context. The
/// caller then enqueues its work on the thread's stream and calls that, which
/// waits for it. Other threads wait in the meantime. `*slot` must start as
/// null.
int32_t mgpuOnceBegin(void **slot);
void mgpuOnceEnd(void **slot);

/// Returns 0 if it has launched a graph that does what a function does with
/// these `arguments`. Otherwise the caller enqueues that on `*stream`, where it
/// may be recorded too, and passes the stream to `mgpuReplayEnd`, twice.
int32_t mgpuReplayBegin(void **slot, const uint64_t *arguments, int64_t count,
                        void **stream);
void mgpuReplayEnd(void **slot, const uint64_t *arguments, int64_t count,
                   void *given, void *stream);

struct MirroredRange {
  char *host;
  int64_t bytes;
  int64_t isWritten;
  char *device;
};
/// Copies host ranges into one new block, in which they overlap just as they do
/// on the host, and sets their `device`. Returns the block, for `mgpuMemFree`.
void *mgpuMemMirror(MirroredRange *ranges, int64_t count, void *stream);
/// Starts copying back the ranges that are written.
void mgpuMemMirrorBack(const MirroredRange *ranges, int64_t count,
                       void *stream);

/// Says what the thread's next `mgpuLaunchKernel` need not wait for. If it
/// `startsEarly`, the kernel itself waits for those ahead of it. For each of
/// its first `count` parameters, `footprint` has the bytes that it may touch
/// from that address on, negated if it may write them. It must touch nothing
/// else.
void mgpuOrderNextLaunch(int32_t startsEarly, const int64_t *footprint,
                         int64_t count);

/// Has cuBLASLt compute C = A B. `product` holds the words of a
/// `VendorProduct`.
void mgpuVendorMultiply(const int64_t *product, void *a, void *b, void *c,
                        void *workspace, void *stream);

/// Writes a 128-byte TMA descriptor to `map`. `shape` holds the element's size,
/// the swizzle and the rank, then for each dimension, innermost first, its
/// size, its stride in bytes and the size of the box.
void mgpuTensorMapEncode(void *map, void *buffer, const int64_t *shape);
/// The same, but the load may round f32 to tf32, and may take the windows of a
/// convolution. `shape` then goes on with the low and the high corner and the
/// step for each dimension but the first and the last.
void mgpuTensorMapEncodeWith(void *map, void *buffer, const int64_t *shape,
                             int32_t roundsToTf32, int32_t takesWindows);
/// Fails unless `pointer`, which a caller gave for the parameter at `position`,
/// is aligned as kernels need.
void mgpuCheckPointer(const void *pointer, int32_t position);

/// Fails unless `size` is a multiple of `divisor` from `min` to `max`. The
/// message begins with `subject`.
void mgpuCheckSize(const char *subject, int64_t size, int64_t min, int64_t max,
                   int64_t divisor);
/// Fails with `message` if `holds` is zero.
void mgpuCheckCondition(const char *message, int32_t holds);

/// From here on, the thread's first failure is kept and later calls do nothing.
void mgpuBeginCall();
/// Returns 0, or 1 if a call failed since `mgpuBeginCall`.
int32_t mgpuHasFailed();
/// Returns the same, and makes failures fatal again.
int32_t mgpuEndCall();
/// The reason for the thread's last nonzero `mgpuEndCall`.
const char *mgpuLastError();
}
#pragma GCC visibility pop

#endif // AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_RUNTIME_H

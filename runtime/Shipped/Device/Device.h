//===- Device.h - One interface to a GPU or the host ------------*- C++ -*-===//
//
// This folder uses no LLVM, because it is linked into the libraries that users
// ship.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_DEVICE_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_DEVICE_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace autotune {

using Dim3 = std::array<uint32_t, 3>;

/// The dynamic shared memory of a block on the host device.
constexpr int64_t kHostSharedBytes = int64_t{228} * 1024;

/// What generators and the database need to know about a device.
struct DeviceInfo {
  /// `sm_90a`, `sm_80`, ... or `host`.
  std::string arch;
  std::string model;
  /// In the form that `CUDA_VISIBLE_DEVICES` takes.
  std::string uuid;
  /// The index among the devices that the listing process can see.
  int64_t ordinal = 0;
  int64_t processors = 0;
  int64_t sharedBytes = 0;
  int64_t cacheBytes = 0;
  int64_t memoryBytes = 0;
  /// The newest CUDA version that the driver runs, as 1000 major + 10 minor.
  int64_t driverVersion = 0;
  /// The peaks of the SMs' clock and of the memory. Zero if they are unknown.
  int64_t clockHz = 0;
  int64_t bytesPerSecond = 0;

  bool isHost() const { return arch == "host"; }
};

/// A tiled view of a buffer for the tensor memory accelerator. Dimensions are
/// listed innermost first.
struct TensorMapShape {
  uint32_t elementBytes = 0;
  uint32_t swizzleBytes = 0;
  std::vector<uint64_t> sizes;
  /// In bytes, for every dimension but the innermost.
  std::vector<uint64_t> strides;
  std::vector<uint32_t> box;
  /// This is there, and true, if the elements are f32 that a load rounds to
  /// tf32.
  std::optional<bool> roundsToTf32;

  /// Says where the windows of a convolution start along one side of an image.
  struct Sweep {
    /// The first one's distance from the first pixel, and the last's from the
    /// last.
    int32_t low = 0, high = 0;
    uint32_t step = 1;
  };
  /// If each dimension but the first and the last has one, a load takes one
  /// pixel of each of a run of windows. `box` then starts with the number of
  /// channels and of windows.
  std::optional<std::vector<Sweep>> sweeps;
};

struct alignas(64) EncodedTensorMap {
  std::array<uint64_t, 16> words;
};

/// A kernel with its arguments.
struct KernelLaunch {
  void *function;
  Dim3 grid, block;
  uint32_t sharedBytes;
  void **params;
  /// Whether it may start before the kernels ahead of it have ended, since it
  /// waits for them itself. CUDA calls that programmatic dependent launch.
  bool startsEarly = false;
  /// For each of the first parameters, how many bytes the kernel may touch from
  /// that address on, negated if it may write them. Empty if that is unknown.
  std::span<const int64_t> footprint;
};

/// A product for cuBLASLt, whose matrices have their columns together: C = A B.
struct VendorProduct {
  /// All of these count elements. `type` is a `cudaDataType`.
  struct Matrix {
    int64_t type = 0, offset = 0, lineStride = 0, batchStride = 0,
            isTransposed = 0;
  };
  int64_t batches = 0, m = 0, n = 0, k = 0;
  Matrix a, b, c;
  int64_t allowsTf32 = 0, workspaceBytes = 0;
  /// The place of the algorithm among those that the library suggests.
  int64_t choice = 0;

  using Words = std::array<int64_t, 22>;
};
/// These are A, B, C and the workspace.
using VendorBuffers = std::array<void *, 4>;

/// Errors are sticky, as they are on a CUDA stream: after a call fails, the
/// thread's later calls do nothing and return null until `takeError`. Calls
/// that release something always run, and never fail.
class Device {
public:
  virtual ~Device() = default;

  static void fail(std::string message);
  static bool hasFailed();
  /// Returns the thread's first error and clears it. Empty if there is none.
  static std::string takeError();

  virtual DeviceInfo describe() = 0;
  /// Identifies the address space in which the calling thread's modules and
  /// allocations are valid. No other has the same value, even after a reset.
  virtual void *getContext() = 0;
  /// Whether that is `context`. This starts no context, and never fails.
  virtual bool isCurrent(void *context) { return context == getContext(); }

  /// Fails unless a block can have this much shared memory.
  void requireSharedMemory(int64_t bytes);

  /// `Shared` memory is valid on both sides.
  enum class Memory : uint8_t { Device, Shared };
  /// The result is aligned to 256 bytes.
  virtual void *allocate(size_t bytes, Memory kind) = 0;
  virtual void release(void *pointer, Memory kind) = 0;
  virtual void registerHostMemory(void *pointer, size_t bytes) = 0;
  virtual void unregisterHostMemory(void *pointer) = 0;
  /// Either side may be host or device memory.
  virtual void copy(void *to, const void *from, size_t bytes, void *stream) = 0;
  /// Stores `count` copies of the low 1, 2 or 4 bytes of `value`.
  virtual void fill(void *to, uint32_t value, size_t width, size_t count,
                    void *stream) = 0;
  /// Fills `bytes` at `to` with repeats of `pattern`, which may be on either
  /// side, and waits until that is done.
  void repeat(void *to, size_t bytes, std::string_view pattern, void *stream);

  virtual void *loadModule(std::string_view image) = 0;
  /// Loads the module's functions, which may otherwise wait for their first
  /// launch, and then for all of the device's work.
  virtual void loadFunctions(void * /*module*/) {}
  virtual void unloadModule(void *module) = 0;
  virtual void *getFunction(void *module, const char *name) = 0;
  virtual void launch(const KernelLaunch &kernel, void *stream) = 0;
  virtual void multiply(const VendorProduct & /*product*/,
                        const VendorBuffers & /*buffers*/, void * /*stream*/) {
    fail("cuBLASLt needs a GPU");
  }
  virtual void encode(EncodedTensorMap &map, void *buffer,
                      const TensorMapShape &shape) = 0;

  /// The calling thread's own stream, which needs no release.
  virtual void *getThreadStream() = 0;
  virtual void *createStream() = 0;
  virtual void destroyStream(void *stream) = 0;
  virtual void synchronize(void *stream) = 0;

  /// Whether the device has graphs, and `stream` is not being captured in one.
  virtual bool canRecord(void * /*stream*/) { return false; }
  /// Until `endRecording`, what the thread enqueues also goes into a graph.
  /// That returns null if the thread has waited for the device.
  virtual void beginRecording() {}
  virtual void *endRecording() { return nullptr; }
  virtual void launchGraph(void * /*graph*/, void * /*stream*/) {}
  virtual void destroyGraph(void * /*graph*/) {}

  virtual void *createEvent() = 0;
  virtual void destroyEvent(void *event) = 0;
  virtual void record(void *event, void *stream) = 0;
  virtual void waitForEvent(void *event) = 0;
  virtual void orderAfter(void *stream, void *event) = 0;
  /// Microseconds between two events that have completed.
  virtual double getElapsed(void *start, void *stop) = 0;
};

/// The error of an allocation that does not fit, and a test for such errors.
std::string describeOutOfMemory(size_t bytes);
bool isOutOfMemory(std::string_view error);

/// Lists the GPUs that this process may use. Fails if there are none.
std::vector<DeviceInfo> listCudaDevices();

/// Works in the calling thread's CUDA context or, for a thread without one, in
/// the primary context of the GPU `ordinal`. Never null: without a driver,
/// every call fails.
std::unique_ptr<Device> createCudaDevice(int ordinal);

/// Runs kernels compiled for the CPU. Every call completes before it returns.
std::unique_ptr<Device> createHostDevice();

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_DEVICE_H

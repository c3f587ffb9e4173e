//===- CudaDriver.h - libcuda, loaded at run time ---------------*- C++ -*-===//
//
// The few types and constants of the driver API that are used here, so that
// building needs no CUDA headers. Handles and device addresses are `void *`.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDADRIVER_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDADRIVER_H

#include "runtime/Shipped/Device/Device.h"

namespace autotune::cuda {

// clang-format off
#define AUTOTUNE_CUDA_FUNCTIONS(F)                                             \
  F(cuInit, unsigned)                                                          \
  F(cuGetErrorName, int, const char **)                                        \
  F(cuDriverGetVersion, int *)                                                 \
  F(cuDeviceGetCount, int *)                                                   \
  F(cuDeviceGet, int *, int)                                                   \
  F(cuDeviceGetName, char *, int, int)                                         \
  F(cuDeviceGetUuid_v2, unsigned char *, int)                                  \
  F(cuDeviceGetAttribute, int *, int, int)                                     \
  F(cuDeviceTotalMem_v2, size_t *, int)                                        \
  F(cuDevicePrimaryCtxRetain, void **, int)                                    \
  F(cuCtxGetCurrent, void **)                                                  \
  F(cuCtxSetCurrent, void *)                                                   \
  F(cuCtxGetId, void *, uint64_t *)                                            \
  F(cuCtxGetDevice, int *)                                                     \
  F(cuMemAlloc_v2, void **, size_t)                                            \
  F(cuMemAllocManaged, void **, size_t, unsigned)                              \
  F(cuMemFree_v2, void *)                                                      \
  F(cuMemHostRegister_v2, void *, size_t, unsigned)                            \
  F(cuMemHostUnregister, void *)                                               \
  F(cuMemcpyAsync, void *, const void *, size_t, void *)                       \
  F(cuMemsetD8Async, void *, unsigned char, size_t, void *)                    \
  F(cuMemsetD16Async, void *, unsigned short, size_t, void *)                  \
  F(cuMemsetD32Async, void *, unsigned, size_t, void *)                        \
  F(cuModuleLoadData, void **, const void *)                                   \
  F(cuModuleUnload, void *)                                                    \
  F(cuModuleGetFunction, void **, void *, const char *)                        \
  F(cuModuleGetFunctionCount, unsigned *, void *)                              \
  F(cuModuleEnumerateFunctions, void **, unsigned, void *)                     \
  F(cuFuncLoad, void *)                                                        \
  F(cuFuncSetAttribute, void *, int, int)                                      \
  F(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    unsigned, unsigned, void *, void **, void **)                              \
  F(cuLaunchKernelEx, const LaunchConfig *, void *, void **, void **)          \
  F(cuTensorMapEncodeTiled, void *, int, unsigned, void *, const uint64_t *,   \
    const uint64_t *, const uint32_t *, const uint32_t *, int, int, int, int)  \
  F(cuTensorMapEncodeIm2col, void *, int, unsigned, void *, const uint64_t *,  \
    const uint64_t *, const int *, const int *, uint32_t, uint32_t,            \
    const uint32_t *, int, int, int, int)                                      \
  F(cuStreamCreate, void **, unsigned)                                         \
  F(cuStreamDestroy_v2, void *)                                                \
  F(cuStreamSynchronize, void *)                                               \
  F(cuStreamWaitEvent, void *, void *, unsigned)                               \
  F(cuStreamIsCapturing, void *, int *)                                        \
  F(cuGraphCreate, void **, unsigned)                                          \
  F(cuGraphAddKernelNode, void **, void *, void *const *, size_t,              \
    const KernelNode *)                                                        \
  F(cuGraphAddMemcpyNode, void **, void *, void *const *, size_t,              \
    const CopyNode *, void *)                                                  \
  F(cuGraphAddMemsetNode, void **, void *, void *const *, size_t,              \
    const FillNode *, void *)                                                  \
  F(cuGraphAddDependencies_v2, void *, void *const *, void *const *,           \
    const Edge *, size_t)                                                      \
  F(cuGraphInstantiateWithFlags, void **, void *, unsigned long long)          \
  F(cuGraphLaunch, void *, void *)                                             \
  F(cuGraphDestroy, void *)                                                    \
  F(cuGraphExecDestroy, void *)                                                \
  F(cuEventCreate, void **, unsigned)                                          \
  F(cuEventDestroy_v2, void *)                                                 \
  F(cuEventRecord, void *, void *)                                             \
  F(cuEventSynchronize, void *)                                                \
  F(cuEventElapsedTime, float *, void *, void *)
// clang-format on

constexpr int kClockKHz = 13;
constexpr int kProcessorCount = 16;
constexpr int kMemoryClockKHz = 36;
constexpr int kMemoryBusBits = 37;
constexpr int kL2CacheSize = 38;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;
constexpr int kSharedBytesOptIn = 97;
constexpr int kMaxDynamicSharedBytes = 8;
constexpr int kTf32 = 11;
constexpr int kL2Promotion128 = 2;
constexpr int kL2Promotion256 = 3;
constexpr unsigned kAttachGlobal = 1;
constexpr unsigned kNonBlocking = 1;
constexpr uintptr_t kPerThreadStream = 2;

/// `CUDA_KERNEL_NODE_PARAMS_v1`.
struct KernelNode {
  void *function;
  Dim3 grid, block;
  uint32_t sharedBytes;
  void **params, **extra;
};

/// `CUDA_MEMCPY3D_v2`, for a line of bytes at unified addresses.
struct CopyNode {
  struct Side {
    std::array<size_t, 4> position{};
    int memoryType = 4;
    const void *host = nullptr, *address = nullptr;
    void *array = nullptr, *reserved = nullptr;
    size_t pitch = 0, height = 0;
  };
  Side from, to;
  size_t bytes = 0, height = 1, depth = 1;
};

/// `CUDA_MEMSET_NODE_PARAMS_v1`, for one line.
struct FillNode {
  void *address;
  size_t pitch = 0;
  unsigned value, elementBytes;
  size_t count, height = 1;
};

/// `CUgraphEdgeData`, for a kernel that may start before the one ahead ends.
struct Edge {
  unsigned char fromPort = 1, toPort = 0, type = 1;
  std::array<unsigned char, 5> reserved{};
};

/// `CUlaunchConfig`, with the one attribute that allows the same on a stream.
struct LaunchConfig {
  struct Attribute {
    int id;
    alignas(8) std::array<int, 16> value;
  };
  static constexpr Attribute kStartsEarly{6, {1}};

  Dim3 grid, block;
  uint32_t sharedBytes;
  void *stream;
  const Attribute *attributes = &kStartsEarly;
  unsigned attributeCount = 1;
};

/// Turns a `CUresult` into a device error. Returns whether it was a success.
bool check(int result, const char *function);

/// An entry point that follows the error rules of `Device`.
template <typename... Params>
struct Function {
  bool operator()(Params... arguments) const {
    if (Device::hasFailed())
      return false;
    if (!address) {
      Device::fail(std::string("the CUDA driver is too old: it lacks ") + name);
      return false;
    }
    return check(address(arguments...), name);
  }

  /// For releases, which also run after a failure and during process exit.
  void ignoringErrors(Params... arguments) const {
    if (address)
      address(arguments...);
  }

  const char *name;
  int (*address)(Params...) = nullptr;
};

struct Driver {
#define AUTOTUNE_DECLARE(NAME, ...) Function<__VA_ARGS__> NAME{#NAME};
  AUTOTUNE_CUDA_FUNCTIONS(AUTOTUNE_DECLARE)
#undef AUTOTUNE_DECLARE
};

/// Loads and initializes libcuda on the first call. Where that did not work,
/// every call raises the reason as a device error.
const Driver &getDriver();

} // namespace autotune::cuda

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_CUDADRIVER_H

//===- CudaDevice.cpp - NVIDIA GPUs ---------------------------------------===//

#include "runtime/Shipped/Device/Cublas.h"
#include "runtime/Shipped/Device/CudaGraph.h"

#include <bit>

using namespace autotune;
using namespace autotune::cuda;

static std::string formatUuid(const std::array<unsigned char, 16> &bytes,
                              bool isMigSlice) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = isMigSlice ? "MIG-" : "GPU-";
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10)
      text += '-';
    text += digits[bytes[i] >> 4];
    text += digits[bytes[i] & 15];
  }
  return text;
}

static DeviceInfo describeGpu(const Driver &cu, int gpu) {
  auto query = [&](int attribute) {
    int value = 0;
    cu.cuDeviceGetAttribute(&value, attribute, gpu);
    return value;
  };
  auto queryIfKnown = [&](int attribute) -> int64_t {
    int value = 0;
    cu.cuDeviceGetAttribute.ignoringErrors(&value, attribute, gpu);
    return value;
  };
  std::array<char, 256> name{};
  std::array<unsigned char, 16> uuid{};
  size_t memoryBytes = 0;
  int driverVersion = 0;
  cu.cuDeviceGetName(name.data(), name.size() - 1, gpu);
  cu.cuDeviceGetUuid_v2(uuid.data(), gpu);
  cu.cuDeviceTotalMem_v2(&memoryBytes, gpu);
  cu.cuDriverGetVersion(&driverVersion);

  int capability = query(kCapabilityMajor) * 10 + query(kCapabilityMinor);
  DeviceInfo info;
  // The suffix unlocks wgmma, which only this one architecture has.
  info.arch =
      "sm_" + std::to_string(capability) + (capability == 90 ? "a" : "");
  info.model = name.data();
  info.uuid = formatUuid(uuid, info.model.find(" MIG ") != std::string::npos);
  info.ordinal = gpu;
  info.processors = query(kProcessorCount);
  info.sharedBytes = query(kSharedBytesOptIn);
  info.cacheBytes = query(kL2CacheSize);
  info.memoryBytes = static_cast<int64_t>(memoryBytes);
  info.driverVersion = driverVersion;
  info.clockHz = 1000 * queryIfKnown(kClockKHz);
  // The memory transfers on both edges of its clock.
  info.bytesPerSecond =
      2000 * queryIfKnown(kMemoryClockKHz) * queryIfKnown(kMemoryBusBits) / 8;
  return info;
}

namespace {
thread_local GraphBuilder recording;

/// Null if the thread has no context, or one that has been reset. A handle
/// would not do, since the context after a reset has the same one.
void *findContextId(const Driver &cu) {
  void *context = nullptr;
  uint64_t id = 0;
  // Asking for the id of no context is an error to compute-sanitizer.
  return cu.cuCtxGetId.address && cu.cuCtxGetCurrent.address(&context) == 0 &&
                 context && cu.cuCtxGetId.address(context, &id) == 0
             ? std::bit_cast<void *>(id + 1)
             : nullptr;
}

class CudaDevice final : public Device {
public:
  explicit CudaDevice(int ordinal) : ordinal(ordinal) {}

  DeviceInfo describe() override {
    int gpu = 0;
    enter().cuCtxGetDevice(&gpu);
    return describeGpu(getDriver(), gpu);
  }

  void *getContext() override {
    const Driver &cu = getDriver();
    if (void *id = findContextId(cu))
      return id;
    void *context = nullptr;
    int gpu = 0;
    uint64_t id = 0;
    // The primary context is kept until the process ends. The last call is for
    // its error.
    if (cu.cuDeviceGet(&gpu, ordinal) &&
        cu.cuDevicePrimaryCtxRetain(&context, gpu) &&
        cu.cuCtxSetCurrent(context))
      cu.cuCtxGetId(context, &id);
    return findContextId(cu);
  }

  bool isCurrent(void *context) override {
    return context == findContextId(getDriver());
  }

  void *allocate(size_t bytes, Memory kind) override {
    void *pointer = nullptr;
    bytes = std::max<size_t>(bytes, 1);
    const Driver &cu = enter();
    if (hasFailed())
      return nullptr;
    if (kind == Memory::Device)
      cu.cuMemAlloc_v2(&pointer, bytes);
    else
      cu.cuMemAllocManaged(&pointer, bytes, kAttachGlobal);
    if (std::string error = takeError(); !error.empty())
      fail(error.ends_with("OUT_OF_MEMORY") ? describeOutOfMemory(bytes)
                                            : error);
    return pointer;
  }

  void release(void *pointer, Memory) override {
    getDriver().cuMemFree_v2.ignoringErrors(pointer);
  }

  void registerHostMemory(void *pointer, size_t bytes) override {
    enter().cuMemHostRegister_v2(pointer, bytes, 0);
  }

  void unregisterHostMemory(void *pointer) override {
    getDriver().cuMemHostUnregister.ignoringErrors(pointer);
  }

  void copy(void *to, const void *from, size_t bytes, void *stream) override {
    if (bytes == 0 || to == from)
      return;
    enter().cuMemcpyAsync(to, from, bytes, stream);
    recording.add(CopyNode{{.address = from}, {.address = to}, bytes});
  }

  void fill(void *to, uint32_t value, size_t width, size_t count,
            void *stream) override {
    if (count == 0)
      return;
    if (width == 1)
      enter().cuMemsetD8Async(to, value, count, stream);
    else if (width == 2)
      enter().cuMemsetD16Async(to, value, count, stream);
    else
      enter().cuMemsetD32Async(to, value, count, stream);
    recording.add(FillNode{.address = to,
                           .value = value,
                           .elementBytes = static_cast<unsigned>(width),
                           .count = count});
  }

  void *loadModule(std::string_view image) override {
    void *module = nullptr;
    // The driver wants an aligned image, and PTX with a terminator.
    enter().cuModuleLoadData(&module, std::string(image).c_str());
    return module;
  }

  /// A driver before 550 lacks these calls, and so the count stays zero.
  void loadFunctions(void *module) override {
    const Driver &cu = enter();
    unsigned count = 0;
    if (module)
      cu.cuModuleGetFunctionCount.ignoringErrors(&count, module);
    std::vector<void *> functions(count);
    if (count > 0 &&
        cu.cuModuleEnumerateFunctions(functions.data(), count, module))
      for (void *function : functions)
        cu.cuFuncLoad(function);
  }

  void unloadModule(void *module) override {
    getDriver().cuModuleUnload.ignoringErrors(module);
  }

  void *getFunction(void *module, const char *name) override {
    void *function = nullptr;
    enter().cuModuleGetFunction(&function, module, name);
    return function;
  }

  void launch(const KernelLaunch &given, void *stream) override {
    KernelLaunch kernel = given;
    auto &[function, grid, block, sharedBytes, params, startsEarly, footprint] =
        kernel;
    if (grid[0] == 0 || grid[1] == 0 || grid[2] == 0)
      return;
    const Driver &cu = enter();
    if (sharedBytes != 0 && !hasFailed() &&
        !cu.cuFuncSetAttribute(function, kMaxDynamicSharedBytes,
                               static_cast<int>(sharedBytes))) {
      // The first error is kept, so the likely cause goes before the driver's.
      std::string error = takeError();
      requireSharedMemory(sharedBytes);
      fail(error);
    }
    // Before CUDA 12.3, no graph can hold such a launch.
    startsEarly &= cu.cuGraphAddDependencies_v2.address != nullptr;
    if (LaunchConfig config{grid, block, sharedBytes, stream}; startsEarly)
      cu.cuLaunchKernelEx(&config, function, params, nullptr);
    else
      cu.cuLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1],
                        block[2], sharedBytes, stream, params, nullptr);
    recording.add(kernel);
  }

  /// A graph could take the library's launches only by capturing a stream.
  void multiply(const VendorProduct &product, const VendorBuffers &buffers,
                void *stream) override {
    recording.abandon();
    multiplyByCublas(product, buffers, getContext(), stream);
  }

  void encode(EncodedTensorMap &map, void *buffer,
              const TensorMapShape &shape) override {
    // Only the width matters to a plain copy: 0, 1 and 2 are u8, u16 and u32.
    int dataType =
        shape.roundsToTf32 ? kTf32 : std::countr_zero(shape.elementBytes);
    // 1, 2 and 3 are swizzles of 32, 64 and 128 bytes.
    int swizzle =
        shape.swizzleBytes ? std::countr_zero(shape.swizzleBytes) - 4 : 0;
    // Where lines straddle those of L2, fetching two at once costs a tenth.
    int promotion = shape.strides.empty() || shape.strides.front() % 128 == 0
                        ? kL2Promotion256
                        : kL2Promotion128;
    std::array<uint32_t, 5> steps{1, 1, 1, 1, 1};
    constexpr int kNoInterleave = 0, kFillWithZeros = 0;
    if (!shape.sweeps) {
      enter().cuTensorMapEncodeTiled(
          &map, dataType, shape.sizes.size(), buffer, shape.sizes.data(),
          shape.strides.data(), shape.box.data(), steps.data(), kNoInterleave,
          swizzle, promotion, kFillWithZeros);
      return;
    }
    std::vector<int> low, high;
    for (const TensorMapShape::Sweep &sweep : *shape.sweeps) {
      low.push_back(sweep.low);
      high.push_back(sweep.high);
      steps.at(low.size()) = sweep.step;
    }
    enter().cuTensorMapEncodeIm2col(&map, dataType, shape.sizes.size(), buffer,
                                    shape.sizes.data(), shape.strides.data(),
                                    low.data(), high.data(), shape.box[0],
                                    shape.box[1], steps.data(), kNoInterleave,
                                    swizzle, promotion, kFillWithZeros);
  }

  void *getThreadStream() override {
    return std::bit_cast<void *>(kPerThreadStream);
  }

  void *createStream() override {
    void *stream = nullptr;
    enter().cuStreamCreate(&stream, kNonBlocking);
    return stream;
  }

  void destroyStream(void *stream) override {
    getDriver().cuStreamDestroy_v2.ignoringErrors(stream);
  }

  void synchronize(void *stream) override {
    recording.abandon();
    enter().cuStreamSynchronize(stream);
  }

  bool canRecord(void *stream) override {
    int status = 0;
    return enter().cuStreamIsCapturing(stream, &status) && status == 0;
  }

  void beginRecording() override {
    enter();
    recording.begin();
  }

  void *endRecording() override { return recording.finish(); }

  void launchGraph(void *graph, void *stream) override {
    enter().cuGraphLaunch(graph, stream);
  }

  void destroyGraph(void *graph) override {
    if (graph)
      getDriver().cuGraphExecDestroy.ignoringErrors(graph);
  }

  void *createEvent() override {
    void *event = nullptr;
    enter().cuEventCreate(&event, 0);
    return event;
  }

  void destroyEvent(void *event) override {
    getDriver().cuEventDestroy_v2.ignoringErrors(event);
  }

  void record(void *event, void *stream) override {
    enter().cuEventRecord(event, stream);
  }

  void waitForEvent(void *event) override { enter().cuEventSynchronize(event); }

  void orderAfter(void *stream, void *event) override {
    enter().cuStreamWaitEvent(stream, event, 0);
  }

  double getElapsed(void *start, void *stop) override {
    float milliseconds = 0;
    enter().cuEventElapsedTime(&milliseconds, start, stop);
    return milliseconds * 1e3;
  }

private:
  /// Returns the driver, with a context current on this thread.
  const Driver &enter() {
    getContext();
    return getDriver();
  }

  int ordinal;
};
} // namespace

std::vector<DeviceInfo> autotune::listCudaDevices() {
  const Driver &cu = getDriver();
  int count = 0;
  if (cu.cuDeviceGetCount(&count) && count == 0)
    Device::fail("the CUDA driver lists no device");
  std::vector<DeviceInfo> devices;
  for (int ordinal = 0, gpu = 0; ordinal < count; ++ordinal)
    if (cu.cuDeviceGet(&gpu, ordinal))
      devices.push_back(describeGpu(cu, gpu));
  return devices;
}

std::unique_ptr<Device> autotune::createCudaDevice(int ordinal) {
  return std::make_unique<CudaDevice>(ordinal);
}

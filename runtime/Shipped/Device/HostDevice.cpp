//===- HostDevice.cpp - The CPU in place of a GPU -------------------------===//
//
// A module is a shared object, and a kernel is a function that runs one block.
// Blocks are shared out among threads.
//
//===----------------------------------------------------------------------===//

#include "runtime/Shipped/Device/Device.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <sched.h>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

using namespace autotune;

namespace {
using Clock = std::chrono::steady_clock;

/// `position` holds the block's index, the block's size and the grid's size.
using BlockFunction = void (*)(void **params, const Dim3 *position);

struct HostModule {
  HostModule() = default;
  HostModule(const HostModule &) = delete;
  ~HostModule() {
    if (library)
      dlclose(library);
    close(file);
  }

  /// Stays open, as the loader takes a path that it has seen for that library.
  int file = memfd_create("kernel", MFD_CLOEXEC);
  void *library = nullptr;
};

unsigned countCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores)
                                                          : 1;
}

/// Whether a GPU would take the launch, so that what is tested here runs there.
bool fitsOnGpu(Dim3 grid, Dim3 block, uint32_t sharedBytes) {
  uint64_t threads = uint64_t{block[0]} * block[1] * block[2];
  return threads > 0 && threads <= 1024 && block[2] <= 64 &&
         grid[0] <= INT32_MAX && grid[1] <= 65535 && grid[2] <= 65535 &&
         sharedBytes <= kHostSharedBytes;
}

std::string describeShape(Dim3 shape) {
  return std::to_string(shape[0]) + "x" + std::to_string(shape[1]) + "x" +
         std::to_string(shape[2]);
}

class HostDevice final : public Device {
public:
  DeviceInfo describe() override {
    DeviceInfo info;
    info.arch = "host";
    info.processors = cores;
    info.sharedBytes = kHostSharedBytes;
    info.memoryBytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return info;
  }

  void *getContext() override { return this; }

  void *allocate(size_t bytes, Memory) override {
    void *pointer = nullptr;
    if (!hasFailed() &&
        posix_memalign(&pointer, 256, std::max<size_t>(bytes, 1)) != 0)
      fail(describeOutOfMemory(bytes));
    return pointer;
  }

  void release(void *pointer, Memory) override { std::free(pointer); }
  void registerHostMemory(void *, size_t) override {}
  void unregisterHostMemory(void *) override {}

  void copy(void *to, const void *from, size_t bytes, void *) override {
    if (!hasFailed() && bytes != 0)
      std::memmove(to, from, bytes);
  }

  void fill(void *to, uint32_t value, size_t width, size_t count,
            void *) override {
    if (hasFailed())
      return;
    if (width == 1)
      std::fill_n(static_cast<uint8_t *>(to), count, value);
    else if (width == 2)
      std::fill_n(static_cast<uint16_t *>(to), count, value);
    else
      std::fill_n(static_cast<uint32_t *>(to), count, value);
  }

  void *loadModule(std::string_view image) override {
    if (hasFailed())
      return nullptr;
    auto module = std::make_unique<HostModule>();
    if (write(module->file, image.data(), image.size()) != std::ssize(image)) {
      fail(std::string("cannot store a kernel: ") + std::strerror(errno));
      return nullptr;
    }
    std::string path = "/proc/self/fd/" + std::to_string(module->file);
    module->library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!module->library) {
      fail(std::string("cannot load a kernel: ") + dlerror());
      return nullptr;
    }
    return module.release();
  }

  void unloadModule(void *module) override {
    delete static_cast<HostModule *>(module);
  }

  void *getFunction(void *module, const char *name) override {
    if (hasFailed())
      return nullptr;
    void *function = dlsym(static_cast<HostModule *>(module)->library, name);
    if (!function)
      fail(std::string("the module has no kernel named ") + name);
    return function;
  }

  void launch(const KernelLaunch &kernel, void *) override {
    const auto &[function, grid, block, sharedBytes, params, startsEarly,
                 footprint] = kernel;
    if (hasFailed())
      return;
    uint64_t blocks = uint64_t{grid[0]} * grid[1] * grid[2];
    if (blocks > 0 && !fitsOnGpu(grid, block, sharedBytes))
      return fail("no GPU can launch " + describeShape(grid) + " blocks of " +
                  describeShape(block) + " threads, with " +
                  std::to_string(sharedBytes) + " bytes of shared memory");
    uint64_t threads = std::min<uint64_t>(cores, blocks);
    uint64_t batch = blocks / (16 * uint64_t{cores}) + 1;
    std::atomic<uint64_t> next = 0;
    auto runBlocks = [&] {
      for (uint64_t first = 0; (first = next.fetch_add(batch)) < blocks;) {
        for (uint64_t i = first; i < std::min(first + batch, blocks); ++i) {
          Dim3 index{static_cast<uint32_t>(i % grid[0]),
                     static_cast<uint32_t>(i / grid[0] % grid[1]),
                     static_cast<uint32_t>(i / grid[0] / grid[1])};
          std::array position{index, block, grid};
          reinterpret_cast<BlockFunction>(function)(params, position.data());
        }
      }
    };
    std::vector<std::jthread> helpers;
    for (uint64_t i = 1; i < threads; ++i)
      helpers.emplace_back(runBlocks);
    runBlocks();
  }

  void encode(EncodedTensorMap &, void *, const TensorMapShape &) override {
    fail("the host device has no tensor memory accelerator");
  }

  void *getThreadStream() override { return this; }
  void *createStream() override { return this; }
  void destroyStream(void *) override {}
  void synchronize(void *) override {}

  void *createEvent() override { return new Clock::time_point; }
  void destroyEvent(void *event) override { delete &getTime(event); }
  void record(void *event, void *) override { getTime(event) = Clock::now(); }
  void waitForEvent(void *) override {}
  void orderAfter(void *, void *) override {}

  double getElapsed(void *start, void *stop) override {
    using Microseconds = std::chrono::duration<double, std::micro>;
    return Microseconds(getTime(stop) - getTime(start)).count();
  }

private:
  static Clock::time_point &getTime(void *event) {
    return *static_cast<Clock::time_point *>(event);
  }

  unsigned cores = countCores();
};
} // namespace

std::unique_ptr<Device> autotune::createHostDevice() {
  return std::make_unique<HostDevice>();
}

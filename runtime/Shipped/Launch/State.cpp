//===- State.cpp - The runtime's device and its errors --------------------===//

#include "runtime/Shipped/Launch/State.h"

#include "runtime/Shipped/Launch/Runtime.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <elf.h>

using namespace autotune;

namespace {
struct Devices {
  Device *get() {
    if (Device *device = current)
      return device;
    // A program without kernels may still copy.
    bool hasGpu = !listCudaDevices().empty();
    Device::takeError();
    return current = hasGpu ? getGpu() : host.get();
  }

  Device *getGpu() {
    std::scoped_lock lock(mutex);
    if (gpus.size() <= ordinal)
      gpus.resize(ordinal + 1);
    if (!gpus[ordinal])
      gpus[ordinal] = createCudaDevice(static_cast<int>(ordinal));
    return gpus[ordinal].get();
  }

  std::mutex mutex;
  std::atomic<size_t> ordinal = 0;
  std::vector<std::unique_ptr<Device>> gpus;
  std::unique_ptr<Device> host = createHostDevice();
  std::atomic<Device *> current = nullptr;
};
} // namespace

static thread_local bool handlesErrors = false;
static thread_local std::string lastError;

static bool isHostImage(std::string_view image) {
  Elf64_Ehdr header;
  if (image.size() < sizeof(header) || !image.starts_with(ELFMAG))
    return false;
  std::memcpy(&header, image.data(), sizeof(header));
  return header.e_machine != EM_CUDA;
}

void autotune::selectDeviceFor(std::string_view image) {
  auto &devices = getImmortal<Devices>();
  devices.current = isHostImage(image) ? devices.host.get() : devices.getGpu();
}

RuntimeCall::RuntimeCall() : device(getImmortal<Devices>().get()) {}

RuntimeCall::~RuntimeCall() {
  if (handlesErrors || !Device::hasFailed())
    return;
  std::fprintf(stderr, "mlir-autotune runtime: error: %s\n",
               Device::takeError().c_str());
  std::fflush(nullptr);
  std::_Exit(3);
}

void mgpuSetDefaultDevice(int32_t ordinal) {
  if (ordinal < 0) {
    RuntimeCall device;
    return Device::fail("there is no device " + std::to_string(ordinal));
  }
  auto &devices = getImmortal<Devices>();
  devices.ordinal = ordinal;
  if (devices.current && devices.current != devices.host.get())
    devices.current = devices.getGpu();
}

void mgpuBeginCall() { handlesErrors = true; }

int32_t mgpuHasFailed() { return Device::hasFailed(); }

int32_t mgpuEndCall() {
  handlesErrors = false;
  if (!Device::hasFailed())
    return 0;
  lastError = Device::takeError();
  return 1;
}

const char *mgpuLastError() { return lastError.c_str(); }

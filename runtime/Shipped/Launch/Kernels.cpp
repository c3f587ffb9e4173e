//===- Kernels.cpp - Loading and launching --------------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

#include <cstring>
#include <list>
#include <map>
#include <utility>

using namespace autotune;

namespace {
struct Module {
  /// Returns the module as loaded in the calling thread's context.
  void *load(const RuntimeCall &device) {
    void *&loaded = byContext[device->getContext()];
    if (!loaded) {
      loaded = device->loadModule(image);
      loader = device.operator->();
    }
    return loaded;
  }

  std::string_view image;
  std::map<void *, void *> byContext;
  Device *loader = nullptr;
};

struct Modules {
  std::mutex mutex;
  std::list<Module> all;
};

/// Holds what `mgpuOrderNextLaunch` has said.
thread_local KernelLaunch nextLaunch;
} // namespace

void *mgpuModuleLoad(void *image, size_t bytes) {
  auto &modules = getImmortal<Modules>();
  std::scoped_lock lock(modules.mutex);
  Module &module = modules.all.emplace_back();
  module.image = {static_cast<const char *>(image), bytes};
  selectDeviceFor(module.image);
  return &module;
}

void *mgpuModuleLoadJIT(void *text, int /*optLevel*/) {
  return mgpuModuleLoad(text, std::strlen(static_cast<const char *>(text)));
}

void mgpuModuleLoadAll() {
  RuntimeCall device;
  auto &modules = getImmortal<Modules>();
  std::scoped_lock lock(modules.mutex);
  for (Module &module : modules.all)
    device->loadFunctions(module.load(device));
}

void mgpuCheckSharedMemory(int64_t bytes) {
  RuntimeCall()->requireSharedMemory(bytes);
}

void mgpuModuleUnload(void *module) {
  auto &modules = getImmortal<Modules>();
  std::scoped_lock lock(modules.mutex);
  auto *target = static_cast<Module *>(module);
  // Any other context may be gone, and its handles given to someone else.
  for (auto [context, loaded] : target->byContext)
    if (loaded && target->loader->isCurrent(context))
      target->loader->unloadModule(loaded);
  modules.all.remove_if([&](const Module &each) { return &each == target; });
}

void *mgpuModuleGetFunction(void *module, const char *name) {
  RuntimeCall device;
  std::scoped_lock lock(getImmortal<Modules>().mutex);
  return device->getFunction(static_cast<Module *>(module)->load(device), name);
}

/// A side that is too large stays so, and the device refuses it.
static Dim3 makeDim3(intptr_t x, intptr_t y, intptr_t z) {
  auto narrow = [](uintptr_t side) {
    return static_cast<uint32_t>(std::min<uintptr_t>(side, UINT32_MAX));
  };
  return {narrow(x), narrow(y), narrow(z)};
}

void mgpuOrderNextLaunch(int32_t startsEarly, const int64_t *footprint,
                         int64_t count) {
  nextLaunch.startsEarly = startsEarly != 0;
  nextLaunch.footprint = {footprint, static_cast<size_t>(count)};
}

void mgpuLaunchKernel(void *function, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t sharedBytes, void *stream,
                      void **params, void ** /*extra*/, size_t /*paramCount*/) {
  KernelLaunch order = std::exchange(nextLaunch, {});
  RuntimeCall()->launch({function, makeDim3(gridX, gridY, gridZ),
                         makeDim3(blockX, blockY, blockZ),
                         static_cast<uint32_t>(sharedBytes), params,
                         order.startsEarly, order.footprint},
                        stream);
}

void mgpuVendorMultiply(const int64_t *product, void *a, void *b, void *c,
                        void *workspace, void *stream) {
  VendorProduct fields;
  std::memcpy(static_cast<void *>(&fields), product, sizeof(fields));
  RuntimeCall()->multiply(fields, {a, b, c, workspace}, stream);
}

void mgpuTensorMapEncode(void *map, void *buffer, const int64_t *shape) {
  mgpuTensorMapEncodeWith(map, buffer, shape, 0, 0);
}

void mgpuTensorMapEncodeWith(void *map, void *buffer, const int64_t *shape,
                             int32_t roundsToTf32, int32_t takesWindows) {
  TensorMapShape view;
  view.elementBytes = shape[0];
  view.swizzleBytes = shape[1];
  for (int64_t i = 0; i < shape[2]; ++i) {
    const int64_t *dimension = shape + 3 + 3 * i;
    view.sizes.push_back(dimension[0]);
    if (i != 0)
      view.strides.push_back(dimension[1]);
    view.box.push_back(dimension[2]);
  }
  if (roundsToTf32)
    view.roundsToTf32 = true;
  if (takesWindows) {
    const int64_t *next = shape + 3 + 3 * shape[2];
    for (TensorMapShape::Sweep &sweep : view.sweeps.emplace(shape[2] - 2)) {
      sweep = {static_cast<int32_t>(next[0]), static_cast<int32_t>(next[1]),
               static_cast<uint32_t>(next[2])};
      next += 3;
    }
  }
  EncodedTensorMap encoded{};
  RuntimeCall()->encode(encoded, buffer, view);
  std::memcpy(map, &encoded, sizeof(encoded));
}

//===- Kernels.cpp - Loading and launching --------------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

#include <cstring>
#include <list>
#include <map>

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

void mgpuLaunchKernel(void *function, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t sharedBytes, void *stream,
                      void **params, void ** /*extra*/, size_t /*paramCount*/) {
  RuntimeCall()->launch(function, makeDim3(gridX, gridY, gridZ),
                        makeDim3(blockX, blockY, blockZ), sharedBytes, stream,
                        params);
}

void mgpuTensorMapEncode(void *map, void *buffer, const int64_t *shape) {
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
  EncodedTensorMap encoded{};
  RuntimeCall()->encode(encoded, buffer, view);
  std::memcpy(map, &encoded, sizeof(encoded));
}

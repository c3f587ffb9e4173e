//===- Handles.h - Owners of a device's resources ---------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_HANDLES_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_HANDLES_H

#include "runtime/Shipped/Device/Device.h"

#include <functional>

namespace autotune {

/// Null if the call that made it failed.
using DeviceHandle = std::unique_ptr<void, std::function<void(void *)>>;

inline DeviceHandle makeBuffer(Device &device, size_t bytes,
                               Device::Memory kind = Device::Memory::Device) {
  return {device.allocate(bytes, kind),
          [&device, kind](void *pointer) { device.release(pointer, kind); }};
}

inline DeviceHandle makeModule(Device &device, std::string_view image) {
  return {device.loadModule(image),
          [&device](void *module) { device.unloadModule(module); }};
}

inline DeviceHandle makeEvent(Device &device) {
  return {device.createEvent(),
          [&device](void *event) { device.destroyEvent(event); }};
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_HANDLES_H

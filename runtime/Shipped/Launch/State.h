//===- State.h - What the runtime's calls share -----------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_STATE_H
#define AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_STATE_H

#include "runtime/Shipped/Device/Device.h"

#include <mutex>

namespace autotune {

/// Returns a `T` that is never destroyed. Modules unload from the program's
/// own destructors, which may run after this library's.
template <typename T>
T &getImmortal() {
  static T &instance = *new T;
  return instance;
}

/// Tells the runtime which device the program's binaries are for.
void selectDeviceFor(std::string_view image);

/// The scope of one runtime call. At its end, a failure is fatal unless the
/// program asked to handle it.
class RuntimeCall {
public:
  RuntimeCall();
  RuntimeCall(const RuntimeCall &) = delete;
  ~RuntimeCall();

  Device *operator->() const { return device; }

private:
  Device *device;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_STATE_H

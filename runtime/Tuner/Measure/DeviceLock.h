//===- DeviceLock.h - One measurement at a time on a GPU --------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_DEVICELOCK_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_DEVICELOCK_H

#include <string>

namespace autotune {

/// A lock among all of the machine's processes and users, which the kernel
/// releases when its holder dies. Where `/tmp` cannot hold its files, it does
/// nothing.
class DeviceLock {
public:
  /// Without a UUID, as for the host device, it also does nothing.
  explicit DeviceLock(const std::string &uuid);
  DeviceLock(const DeviceLock &) = delete;
  ~DeviceLock();

  static std::string getPath(const std::string &uuid,
                             const char *extension = ".lock");

  void lock() const;
  void unlock() const;

private:
  int holder = -1;
  /// `flock` is unfair. A waiter holds this one, so that the process that has
  /// just released the device cannot take it straight back.
  int turnstile = -1;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_DEVICELOCK_H

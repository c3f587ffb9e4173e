//===- Stopwatch.h - Timing kernels -----------------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_STOPWATCH_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_STOPWATCH_H

#include "runtime/Tuner/Measure/Workload.h"

namespace autotune {

/// Times launches between device events, each on a flushed cache.
class Stopwatch {
public:
  Stopwatch(Device &device, size_t cacheBytes);

  /// Returns each kernel's samples in microseconds. The kernels take turns, and
  /// each round starts with another, because a GPU slows down as it reaches
  /// its power limit.
  std::vector<std::vector<double>> time(llvm::ArrayRef<LoadedKernel *> kernels,
                                        unsigned rounds);

private:
  Device &device;
  size_t flushBytes;
  DeviceHandle flushBuffer;
  std::vector<DeviceHandle> events;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_STOPWATCH_H

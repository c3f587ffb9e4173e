//===- Stopped.h - Processes that a signal has stopped ----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_STOPPED_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_STOPPED_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <uv.h>

namespace autotune {

constexpr double kStopCheckSeconds = 0.25;

/// Looks through all processes.
std::optional<int> findStoppedProcess(llvm::function_ref<bool(int)> isWanted);

/// `uv_spawn` blocks until its child has called `exec`, which a stopped one
/// never does. While this object lives, a thread kills such a child, and so
/// does the death of the caller. The child is known by `descriptor`, a file
/// that was opened for it alone.
class SpawnWatch {
public:
  explicit SpawnWatch(int descriptor);
  SpawnWatch(const SpawnWatch &) = delete;
  ~SpawnWatch();

private:
  void watch();

  int descriptor;
  std::mutex mutex;
  std::condition_variable changed;
  bool isOver = false;
  uv_thread_t thread{};
  bool hasThread;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_STOPPED_H

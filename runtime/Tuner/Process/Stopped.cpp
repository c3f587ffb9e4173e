//===- Stopped.cpp - Processes that a signal has stopped ------------------===//

#include "runtime/Tuner/Process/Stopped.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

std::optional<int>
autotune::findStoppedProcess(function_ref<bool(int)> isWanted) {
  std::error_code error;
  for (sys::fs::directory_iterator entry("/proc", error), end;
       entry != end && !error; entry.increment(error)) {
    int pid = 0;
    if (!to_integer(sys::path::filename(entry->path()), pid) || !isWanted(pid))
      continue;
    auto status = MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    if (status && (*status)->getBuffer().rsplit(')').second.starts_with(" T"))
      return pid;
  }
  return std::nullopt;
}

/// This process while this thread spawns, else 0: the program that loaded the
/// plugin may fork for ends of its own.
static thread_local pid_t spawner = 0;

/// Runs in the child of a fork, before libuv's code. It holds through `exec`,
/// until `ParentChannel` takes over.
static void dieWithSpawner() {
  if (spawner == 0)
    return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != spawner)
    raise(SIGKILL);
}

SpawnWatch::SpawnWatch(int descriptor) : descriptor(descriptor) {
  static std::once_flag registered;
  std::call_once(registered, pthread_atfork, nullptr, nullptr, dieWithSpawner);
  spawner = getpid();
  auto run = [](void *self) { static_cast<SpawnWatch *>(self)->watch(); };
  hasThread = uv_thread_create(&thread, run, this) == 0;
}

SpawnWatch::~SpawnWatch() {
  spawner = 0;
  {
    std::scoped_lock lock(mutex);
    isOver = true;
  }
  changed.notify_one();
  if (hasThread)
    uv_thread_join(&thread);
}

void SpawnWatch::watch() {
  auto isChild = [&](int pid) {
    return pid != getpid() &&
           sys::fs::equivalent(formatv("/proc/{0}/fd/{1}", pid, descriptor),
                               formatv("/proc/self/fd/{0}", descriptor));
  };
  std::unique_lock lock(mutex);
  while (!changed.wait_for(lock,
                           std::chrono::duration<double>(kStopCheckSeconds),
                           [&] { return isOver; }))
    if (std::optional<int> pid = findStoppedProcess(isChild))
      kill(*pid, SIGKILL);
}

//===- Replay.cpp - Work that is not done twice ---------------------------===//

#include "runtime/Launch/Runtime.h"
#include "runtime/Launch/State.h"

#include <algorithm>
#include <list>
#include <set>
#include <utility>

using namespace autotune;

namespace {
struct Once {
  std::mutex mutex;
  std::set<void *> contexts;
};

struct Recording {
  void *context;
  std::vector<uint64_t> arguments;
  /// Null until the same arguments come a second time.
  void *graph = nullptr;
};

/// Of one function, latest first.
struct Recordings {
  static constexpr size_t kLimit = 16;

  Recording *find(void *context, const uint64_t *arguments, int64_t count) {
    auto found = std::ranges::find_if(all, [&](const Recording &each) {
      return each.context == context &&
             std::equal(arguments, arguments + count, each.arguments.begin());
    });
    if (found == all.end())
      return nullptr;
    all.splice(all.begin(), all, found);
    return &all.front();
  }

  std::mutex mutex;
  std::list<Recording> all;
};
} // namespace

/// What `*slot` points to, made at the first use.
template <typename T>
static T &getInSlot(void **slot) {
  std::scoped_lock lock(getImmortal<std::mutex>());
  if (!*slot)
    *slot = &getImmortal<std::list<T>>().emplace_back();
  return *static_cast<T *>(*slot);
}

int32_t mgpuOnceBegin(void **slot) {
  RuntimeCall device;
  auto &once = getInSlot<Once>(slot);
  once.mutex.lock();
  if (!once.contexts.contains(device->getContext()))
    return 1;
  once.mutex.unlock();
  return 0;
}

void mgpuOnceEnd(void **slot) {
  RuntimeCall device;
  auto &once = getInSlot<Once>(slot);
  device->synchronize(device->getThreadStream());
  if (!Device::hasFailed())
    once.contexts.insert(device->getContext());
  once.mutex.unlock();
}

int32_t mgpuReplayBegin(void **slot, const uint64_t *arguments, int64_t count,
                        void **stream) {
  RuntimeCall device;
  if (!device->canRecord(*stream))
    return 1;
  auto &recordings = getInSlot<Recordings>(slot);
  std::scoped_lock lock(recordings.mutex);
  Recording *recording =
      recordings.find(device->getContext(), arguments, count);
  if (recording && recording->graph) {
    device->launchGraph(recording->graph, *stream);
    return 0;
  }
  if (recording) {
    if (void *recorder = device->beginRecording())
      *stream = recorder;
    return 1;
  }
  recordings.all.push_front(
      {device->getContext(), {arguments, arguments + count}});
  if (recordings.all.size() > Recordings::kLimit) {
    device->destroyGraph(recordings.all.back().graph);
    recordings.all.pop_back();
  }
  return 1;
}

void mgpuReplayEnd(void **slot, const uint64_t *arguments, int64_t count,
                   void *given, void *stream) {
  if (given == stream)
    return;
  RuntimeCall device;
  void *graph = device->endRecording(given);
  device->launchGraph(graph, stream);
  auto &recordings = getInSlot<Recordings>(slot);
  std::scoped_lock lock(recordings.mutex);
  Recording *recording =
      recordings.find(device->getContext(), arguments, count);
  device->destroyGraph(recording ? std::exchange(recording->graph, graph)
                                 : graph);
}

//===- Replay.cpp - Work that is not done twice ---------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <utility>

using namespace autotune;

namespace {
struct Once {
  std::mutex mutex;
  std::set<void *> contexts;
};

struct Recording {
  std::vector<uint64_t> arguments;
  /// Null until the same arguments come a second time.
  void *graph = nullptr;
};

/// Of one function.
struct Recordings {
  static constexpr size_t kLimit = 16;

  Recording *find(void *context, const uint64_t *arguments, int64_t count) {
    std::list<Recording> &all = byContext[context];
    auto found = std::ranges::find_if(all, [&](const Recording &each) {
      return std::equal(arguments, arguments + count, each.arguments.begin());
    });
    if (found == all.end())
      return nullptr;
    all.splice(all.begin(), all, found);
    return &all.front();
  }

  std::mutex mutex;
  /// Latest first. A graph can be destroyed only while its context lives.
  std::map<void *, std::list<Recording>> byContext;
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
    device->beginRecording();
    return 1;
  }
  std::list<Recording> &all = recordings.byContext[device->getContext()];
  all.push_front({{arguments, arguments + count}});
  if (all.size() > Recordings::kLimit) {
    device->destroyGraph(all.back().graph);
    all.pop_back();
  }
  return 1;
}

void mgpuReplayEnd(void **slot, const uint64_t *arguments, int64_t count,
                   void * /*given*/, void * /*stream*/) {
  RuntimeCall device;
  void *graph = device->endRecording();
  if (!graph)
    return;
  auto &recordings = getInSlot<Recordings>(slot);
  std::scoped_lock lock(recordings.mutex);
  Recording *recording =
      recordings.find(device->getContext(), arguments, count);
  device->destroyGraph(recording ? std::exchange(recording->graph, graph)
                                 : graph);
}

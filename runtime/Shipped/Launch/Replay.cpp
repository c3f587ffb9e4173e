//===- Replay.cpp - Work that is not done twice ---------------------------===//

#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Shipped/Launch/State.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <span>

using namespace autotune;

namespace {
struct Once {
  std::mutex mutex;
  std::set<void *> contexts;
};

/// One set of a function's arguments.
struct Call {
  std::vector<uint64_t> arguments;
  size_t hash = 0;
  void *graph = nullptr;
  /// How often it has come since it joined its list.
  int64_t count = 0;
};

/// The calls of one function in one context, the latest first. Those without a
/// graph have a list of their own, so that sizes which come only once push out
/// no graph.
struct History {
  static constexpr size_t kMaxGraphs = 16, kMaxOthers = 64;
  /// A graph costs about as much to make as this many launches of it save.
  static constexpr int64_t kBreakEven = 8;
  static constexpr int64_t kMinPatience = 2, kMaxPatience = 256;

  /// Makes room for another graph.
  void trim(const RuntimeCall &device) {
    if (recorded.size() < kMaxGraphs)
      return;
    patience = std::clamp(recorded.back().count < kBreakEven ? patience * 2
                                                             : patience / 2,
                          kMinPatience, kMaxPatience);
    device->destroyGraph(recorded.back().graph);
    recorded.pop_back();
  }

  std::list<Call> recorded, others;
  /// A call is recorded once it has come this often. That grows while graphs
  /// are dropped before they have paid off.
  int64_t patience = kMinPatience;
};

/// Of one function.
struct Recordings {
  std::mutex mutex;
  /// A graph can be destroyed only while its context lives.
  std::map<void *, History> byContext;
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

static size_t getHash(std::span<const uint64_t> arguments) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char *>(arguments.data()),
       arguments.size_bytes()});
}

/// Moves the call to the front of the list, if it is there.
static bool bringToFront(std::list<Call> &calls,
                         std::span<const uint64_t> arguments, size_t hash) {
  auto found = std::ranges::find_if(calls, [&](const Call &each) {
    return each.hash == hash && std::ranges::equal(arguments, each.arguments);
  });
  if (found == calls.end())
    return false;
  calls.splice(calls.begin(), calls, found);
  return true;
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
  History &history = recordings.byContext[device->getContext()];
  std::span key(arguments, count);
  size_t hash = getHash(key);
  if (bringToFront(history.recorded, key, hash)) {
    ++history.recorded.front().count;
    device->launchGraph(history.recorded.front().graph, *stream);
    return 0;
  }
  if (!bringToFront(history.others, key, hash))
    history.others.push_front({{key.begin(), key.end()}, hash});
  if (history.others.size() > History::kMaxOthers)
    history.others.pop_back();
  if (Call &call = history.others.front(); ++call.count >= history.patience) {
    // If this gives no graph, as when the call waits, the next try is far off.
    call.count = -History::kMaxPatience;
    device->beginRecording();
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
  History &history = recordings.byContext[device->getContext()];
  std::span key(arguments, count);
  size_t hash = getHash(key);
  if (!bringToFront(history.others, key, hash))
    return device->destroyGraph(graph);
  history.others.pop_front();
  history.trim(device);
  history.recorded.push_front({{key.begin(), key.end()}, hash, graph});
}

//===- Fibers.cpp - Threads that cooperate, on the host device ------------===//
//
// A block's threads are fibers of one CPU thread. Each runs until it has to
// wait for others, and they take turns in order. Host kernels link this in.
//
//===----------------------------------------------------------------------===//

#include "runtime/Device/Device.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ucontext.h>

using autotune::Dim3;

namespace {
using ThreadFunction = void (*)(void **params, const Dim3 *position, uint32_t x,
                                uint32_t y, uint32_t z);

constexpr size_t kStackBytes = size_t{256} * 1024;
constexpr uint32_t kWarpLanes = 32;

struct Rendezvous {
  uint32_t arrived = 0;
  uint32_t round = 0;
};

struct Warp {
  Rendezvous rendezvous;
  /// Rounds alternate, so a lane can offer its next value while others still
  /// have to read the last.
  std::array<std::array<uint64_t, kWarpLanes>, 2> offers{};
};

class Block {
public:
  Block(ThreadFunction function, void **params, const Dim3 *position)
      : function(function), params(params), position(position),
        count(position[1][0] * position[1][1] * position[1][2]), live(count),
        fibers(count), warps((count + kWarpLanes - 1) / kWarpLanes) {}

  void run() {
    std::unique_ptr<char[]> stacks(new char[count * kStackBytes]);
    for (uint32_t thread = 0; thread < count; ++thread) {
      ucontext_t &context = fibers[thread].context;
      getcontext(&context);
      context.uc_stack = {&stacks[thread * kStackBytes], 0, kStackBytes};
      context.uc_link = &scheduler;
      makecontext(&context, enter, 0);
    }
    running = this;
    while (live > 0) {
      hasMoved = false;
      for (current = 0; current < count; ++current)
        if (!fibers[current].isDone)
          swapcontext(&scheduler, &fibers[current].context);
      if (!hasMoved) {
        std::fputs("deadlock: a block's threads wait for each other\n", stderr);
        std::abort();
      }
    }
  }

  /// Threads that have ended count as having arrived.
  void synchronize() { meet(barrier, live); }

  uint64_t shuffle(uint64_t value, uint32_t source, uint32_t width) {
    uint32_t lane = current % kWarpLanes;
    uint32_t lanes = std::min({width, kWarpLanes, count - (current - lane)});
    if (lane >= lanes)
      return value;
    Warp &warp = warps[current / kWarpLanes];
    auto &offers = warp.offers[warp.rendezvous.round % 2];
    offers[lane] = value;
    meet(warp.rendezvous, lanes);
    return source < lanes ? offers[source] : value;
  }

  static inline thread_local Block *running = nullptr;

private:
  struct Fiber {
    ucontext_t context;
    bool isDone = false;
  };

  static void enter() {
    Block &block = *running;
    const Dim3 &size = block.position[1];
    uint32_t thread = block.current;
    block.function(block.params, block.position, thread % size[0],
                   thread / size[0] % size[1], thread / size[0] / size[1]);
    block.fibers[thread].isDone = block.hasMoved = true;
    --block.live;
  }

  void meet(Rendezvous &place, const uint32_t &expected) {
    hasMoved = true;
    ++place.arrived;
    for (uint32_t round = place.round; place.round == round;)
      if (place.arrived >= expected)
        place = {0, round + 1};
      else
        swapcontext(&fibers[current].context, &scheduler);
    hasMoved = true;
  }

  ThreadFunction function;
  void **params;
  const Dim3 *position;
  uint32_t count, live, current = 0;
  bool hasMoved = false;
  ucontext_t scheduler;
  std::vector<Fiber> fibers;
  std::vector<Warp> warps;
  Rendezvous barrier;
};
} // namespace

extern "C" {
void mgpuHostRunBlock(ThreadFunction function, void **params,
                      const Dim3 *position) {
  Block(function, params, position).run();
}

void mgpuHostBarrier() { Block::running->synchronize(); }

/// Returns the value of the lane `source`, among the first `width` of the warp.
uint64_t mgpuHostShuffle(uint64_t value, uint32_t source, uint32_t width) {
  return Block::running->shuffle(value, source, width);
}
}

//===- Fibers.cpp - Threads that cooperate, on the host device ------------===//
//
// A block's threads are fibers of one CPU thread. Each runs until it has to
// wait for others, and they take turns in order. Host kernels link this in.
// The blocks of a cluster each get a CPU thread.
//
//===----------------------------------------------------------------------===//

// Fortified jumps refuse to change stacks.
#undef _FORTIFY_SOURCE

#include "runtime/Shipped/Launch/Fibers.h"

#include "runtime/Shipped/Device/Device.h"

#include <algorithm>
#include <barrier>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <ucontext.h>
#include <utility>

using namespace autotune;

namespace {
using ThreadFunction = void (*)(void **params, const Dim3 *position, uint32_t x,
                                uint32_t y, uint32_t z);

constexpr size_t kStackBytes = size_t{256} * 1024;

struct Rendezvous {
  uint32_t arrived = 0;
  uint32_t round = 0;
};

struct Warp {
  Rendezvous rendezvous;
  /// Rounds alternate, so a lane can offer its next value while others still
  /// have to read the last.
  std::array<Offers, 2> offers{};
};

class Block {
public:
  Block(ThreadFunction function, void **params, const Dim3 *position)
      : function(function), params(params), position(position),
        count(position[1][0] * position[1][1] * position[1][2]), live(count),
        fibers(count), warps((count + kWarpLanes - 1) / kWarpLanes) {}

  void run() {
    std::unique_ptr<char[]> stacks(new char[count * kStackBytes]);
    running = this;
    while (live > 0) {
      hasMoved = false;
      for (current = 0; current < count; ++current)
        if (!fibers[current].isDone)
          resume(&stacks[current * kStackBytes]);
      if (!hasMoved) {
        std::fputs("deadlock: a block's threads wait for each other\n", stderr);
        std::abort();
      }
    }
  }

  /// Threads that have ended count as having arrived.
  void synchronize() { meet(barrier, live); }

  uint32_t getLane() const { return current % kWarpLanes; }
  /// Of the first `width` of the warp, those that exist.
  uint32_t countLanes(uint32_t width) const {
    return std::min({width, kWarpLanes, count - (current - getLane())});
  }

  const Offers &exchange(const Offer &offer, uint32_t lanes) {
    Warp &warp = warps[current / kWarpLanes];
    Offers &offers = warp.offers[warp.rendezvous.round % 2];
    offers[getLane()] = offer;
    meet(warp.rendezvous, lanes);
    return offers;
  }

  std::vector<PendingCopy> &getCopies() { return fibers[current].copies; }

  void synchronizeCluster() {
    synchronize();
    if (current == 0)
      cluster->arrive_and_wait();
    synchronize();
  }

  static inline thread_local Block *running = nullptr;
  std::barrier<> *cluster = nullptr;

private:
  struct Fiber {
    jmp_buf place;
    bool hasStarted = false, isDone = false;
    std::vector<PendingCopy> copies;
  };

  /// A context only starts a fiber, since each switch of one is a system call.
  [[gnu::noinline]] void resume(char *stack) {
    if (_setjmp(scheduler))
      return;
    if (std::exchange(fibers[current].hasStarted, true))
      _longjmp(fibers[current].place, 1);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {stack, 0, kStackBytes};
    context.uc_link = nullptr;
    makecontext(&context, enter, 0);
    setcontext(&context);
  }

  [[gnu::noinline]] void yield() {
    if (!_setjmp(fibers[current].place))
      _longjmp(scheduler, 1);
  }

  static void enter() {
    Block &block = *running;
    const Dim3 &size = block.position[1];
    uint32_t thread = block.current;
    block.function(block.params, block.position, thread % size[0],
                   thread / size[0] % size[1], thread / size[0] / size[1]);
    block.fibers[thread].isDone = block.hasMoved = true;
    --block.live;
    block.yield();
  }

  void meet(Rendezvous &place, const uint32_t &expected) {
    hasMoved = true;
    ++place.arrived;
    for (uint32_t round = place.round; place.round == round;)
      if (place.arrived >= expected)
        place = {0, round + 1};
      else
        yield();
    hasMoved = true;
  }

  ThreadFunction function;
  void **params;
  const Dim3 *position;
  uint32_t count, live, current = 0;
  bool hasMoved = false;
  jmp_buf scheduler;
  std::vector<Fiber> fibers;
  std::vector<Warp> warps;
  Rendezvous barrier;
};
} // namespace

uint32_t autotune::getLane() { return Block::running->getLane(); }

const Offers &autotune::exchangeInWarp(const Offer &offer) {
  return Block::running->exchange(offer,
                                  Block::running->countLanes(kWarpLanes));
}

std::vector<PendingCopy> &autotune::getPendingCopies() {
  return Block::running->getCopies();
}

extern "C" {
void mgpuHostRunBlock(ThreadFunction function, void **params,
                      const Dim3 *position) {
  Block(function, params, position).run();
}

/// The first block of each cluster runs all `size` of them.
void mgpuHostRunCluster(ThreadFunction function, void **params,
                        const Dim3 *position, uint32_t size) {
  if (position[0][0] % size != 0)
    return;
  std::barrier cluster(size);
  std::vector<std::jthread> blocks;
  blocks.reserve(size);
  for (uint32_t rank = 0; rank < size; ++rank)
    blocks.emplace_back([&, rank] {
      std::array own{position[0], position[1], position[2]};
      own[0][0] += rank;
      Block block(function, params, own.data());
      block.cluster = &cluster;
      block.run();
    });
}

void mgpuHostClusterBarrier() { Block::running->synchronizeCluster(); }

void mgpuHostBarrier() { Block::running->synchronize(); }

/// Returns the value of the lane `source`, among the first `width` of the warp.
uint64_t mgpuHostShuffle(uint64_t value, uint32_t source, uint32_t width) {
  Block &block = *Block::running;
  uint32_t lanes = block.countLanes(width);
  if (block.getLane() >= lanes)
    return value;
  const Offers &offers = block.exchange(
      {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)},
      lanes);
  return source < lanes ? offers[source][0] | uint64_t{offers[source][1]} << 32
                        : value;
}
}

//===- Fibers.h - Threads that cooperate, on the host device ----*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_FIBERS_H
#define AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_FIBERS_H

#include <array>
#include <cstdint>
#include <vector>

namespace autotune {

constexpr uint32_t kWarpLanes = 32;

/// What one lane shows to the others of its warp.
using Offer = std::array<uint32_t, 6>;
using Offers = std::array<Offer, kWarpLanes>;

/// A cp.async that has not happened yet.
struct PendingCopy {
  void *to;
  const void *from;
  uint32_t bytes, readBytes;
  /// The groups that its thread has committed since.
  uint32_t age = 0;
};

// These are about the fiber that calls them.

uint32_t getLane();
/// Waits for the whole warp. The result lasts until the next exchange.
const Offers &exchangeInWarp(const Offer &offer);
std::vector<PendingCopy> &getPendingCopies();

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_FIBERS_H

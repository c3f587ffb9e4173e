//===- WarpInstructions.cpp - cp.async, ldmatrix and mma on a CPU ---------===//
//
// These follow the PTX manual's layouts, so that the host device checks a
// kernel's indexing and its waits. They are not meant to be fast.
//
//===----------------------------------------------------------------------===//

#include "runtime/Shipped/Launch/WarpInstructions.h"

#include "runtime/Shipped/Device/BFloat16.h"
#include "runtime/Shipped/Launch/Fibers.h"

#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace autotune;

static void requireAlignment(const void *address, size_t bytes) {
  if (reinterpret_cast<uintptr_t>(address) % bytes == 0)
    return;
  std::fputs("misaligned address\n", stderr);
  std::abort();
}

template <typename T>
static T getElement(uint32_t word, size_t index) {
  return std::bit_cast<std::array<T, sizeof(word) / sizeof(T)>>(word)[index];
}

static auto widen(auto element) {
  return static_cast<
      std::conditional_t<std::is_integral_v<decltype(element)>, int, double>>(
      element);
}

/// The products of the elements in two registers, added up.
template <typename Sum, typename A, typename B = A>
static Sum multiplyWords(uint32_t a, uint32_t b) {
  Sum sum = 0;
  for (size_t index = 0; index < sizeof(a) / sizeof(A); ++index)
    sum += static_cast<Sum>(widen(getElement<A>(a, index))) *
           static_cast<Sum>(widen(getElement<B>(b, index)));
  return sum;
}

/// Four lanes hold each row of A and each column of B, in two halves of the
/// depth. A has its lower eight rows in the odd registers.
template <typename Sum, typename A, typename B = A>
static void multiply(uint32_t *words) {
  Offer offer;
  std::memcpy(offer.data(), words, sizeof(offer));
  const Offers &lanes = exchangeInWarp(offer);
  uint32_t row = getLane() / 4;
  for (uint32_t index = 0; index < 4; ++index) {
    uint32_t column = getLane() % 4 * 2 + index % 2;
    auto sum = std::bit_cast<Sum>(words[6 + index]);
    for (uint32_t half = 0; half < 2; ++half)
      for (uint32_t part = 0; part < 4; ++part)
        sum += multiplyWords<Sum, A, B>(
            lanes[4 * row + part][2 * half + index / 2],
            lanes[4 * column + part][4 + half]);
    words[index] = std::bit_cast<uint32_t>(sum);
  }
}

extern "C" {
void mgpuHostSyncWarp() { exchangeInWarp({}); }

/// The copy happens as late as it may, and spoils its target until then, so a
/// missing wait or barrier shows as a wrong result.
void mgpuHostCopyAsync(void *to, const void *from, uint32_t bytes,
                       uint32_t readBytes) {
  requireAlignment(to, bytes);
  if (readBytes != 0)
    requireAlignment(from, bytes);
  std::memset(to, 0xff, bytes);
  getPendingCopies().push_back({to, from, bytes, readBytes});
}

void mgpuHostCommitCopies() {
  for (PendingCopy &copy : getPendingCopies())
    ++copy.age;
}

void mgpuHostWaitForCopies(uint32_t pendingGroups) {
  std::erase_if(getPendingCopies(), [&](const PendingCopy &copy) {
    if (copy.age <= pendingGroups)
      return false;
    std::memset(copy.to, 0, copy.bytes);
    if (copy.readBytes != 0)
      std::memcpy(copy.to, copy.from, copy.readBytes);
    return true;
  });
}

/// Lane l gives line l % 8 of matrix l / 8. Of each matrix it gets pair l % 4
/// of line l / 4, or of column l / 4 if `transposes`.
void mgpuHostLoadMatrices(uint32_t *words, const void *line,
                          uint32_t transposes) {
  requireAlignment(line, 16);
  Offer offer{};
  std::memcpy(offer.data(), line, 16);
  const Offers &lines = exchangeInWarp(offer);
  uint32_t group = getLane() / 4, pair = getLane() % 4;
  for (size_t matrix = 0; matrix < 4; ++matrix) {
    auto getInColumn = [&](uint32_t row) -> uint32_t {
      return getElement<uint16_t>(lines[8 * matrix + row][group / 2],
                                  group % 2);
    };
    words[matrix] =
        transposes ? getInColumn(2 * pair) | getInColumn(2 * pair + 1) << 16
                   : lines[8 * matrix + group][pair];
  }
}

/// `words` has four registers of A, two of B and four of C, and gets those of
/// D.
void mgpuHostMultiply(uint32_t *words, MmaKind kind) {
  switch (kind) {
  case MmaKind::F16:
    return multiply<float, _Float16>(words);
  case MmaKind::BF16:
    return multiply<float, BFloat16>(words);
  case MmaKind::TF32:
    return multiply<float, float>(words);
  case MmaKind::S8S8:
    return multiply<uint32_t, int8_t, int8_t>(words);
  case MmaKind::S8U8:
    return multiply<uint32_t, int8_t, uint8_t>(words);
  case MmaKind::U8S8:
    return multiply<uint32_t, uint8_t, int8_t>(words);
  case MmaKind::U8U8:
    return multiply<uint32_t, uint8_t, uint8_t>(words);
  }
}

/// To the nearest, and ties away from zero.
uint32_t mgpuHostRoundToTf32(float value) {
  constexpr uint32_t kLastPlace = 1 << 13;
  auto bits = std::bit_cast<uint32_t>(value);
  return std::isnan(value) ? bits : (bits + kLastPlace / 2) & ~(kLastPlace - 1);
}
}

//===- Values.cpp - Making and comparing arrays of elements ---------------===//

#include "runtime/Tuner/Measure/Values.h"

#include "runtime/Tuner/Plan/Elements.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Parallel.h"

#include <cstring>
#include <random>

using namespace autotune;
using namespace llvm;

constexpr size_t kPartElements = 1 << 20;

static size_t countParts(size_t count) { return count / kPartElements + 1; }

/// Calls `function(part, begin, end)` for each part of `count` elements, on
/// several threads if there are several.
static void forEachPart(size_t count,
                        function_ref<void(size_t, size_t, size_t)> function) {
  if (count <= kPartElements)
    return function(0, 0, count);
  parallelFor(0, divideCeil(count, kPartElements), [&](size_t part) {
    function(part, part * kPartElements,
             std::min(count, (part + 1) * kPartElements));
  });
}

/// Sums four uniform numbers: near enough to normal, much faster, and the same
/// in every standard library.
static double drawNormal(std::mt19937_64 &engine) {
  uint64_t bits = engine();
  double sum = 0;
  for (int shift = 0; shift < 64; shift += 16)
    sum += static_cast<uint16_t>(bits >> shift);
  return (sum / 65535 - 2) * std::numbers::sqrt3;
}

static double drawFloat(std::mt19937_64 &engine, const Distribution &values,
                        Draw draw) {
  double value = drawNormal(engine);
  if (draw == Draw::Flags)
    return value > 0;
  if (draw == Draw::Fractions || draw == Draw::AboveOne)
    return (std::abs(value) + 0.25) / 4 + (draw == Draw::AboveOne);
  if (values.isPositive || draw == Draw::Positive)
    value = std::abs(value) + 0.25;
  if (values.isCoarse)
    return std::ldexp(std::round(4 * value), std::ilogb(values.scale) - 2);
  return value * values.scale;
}

std::string autotune::makeRandomValues(ElementType type, size_t count,
                                       const Distribution &values,
                                       uint64_t seed, Draw draw) {
  int64_t low = values.low, high = std::max(low, values.high);
  if (type == ElementType::I1) {
    low = 0;
    high = 1;
  } else if (draw != Draw::Usual || values.isPositive) {
    low = std::clamp<int64_t>(draw != Draw::Flags, low, high);
    if (draw == Draw::Flags || draw == Draw::Fractions)
      high = std::clamp<int64_t>(1, low, high);
  }
  // This one has no sign, and no zero.
  if (type == ElementType::F8E8M0FNU && draw != Draw::AboveOne)
    draw = Draw::Positive;
  std::string bytes(count * getByteWidth(type), '\0');
  withStorageType(type, [&]<typename T>(T) {
    forEachPart(
        bytes.size() / sizeof(T), [&](size_t part, size_t begin, size_t end) {
          std::mt19937_64 engine(seed + (part << 32));
          for (size_t i = begin; i < end; ++i) {
            T element;
            if constexpr (std::is_integral_v<T>)
              element = toElement<T>(low + engine() % (high - low + 1), type);
            else
              element = static_cast<T>(drawFloat(engine, values, draw));
            std::memcpy(&bytes[i * sizeof(T)], &element, sizeof(T));
          }
        });
  });
  return bytes;
}

ExpectedValues::ExpectedValues(ElementType type, std::string contents)
    : type(getPartType(type)), bytes(std::move(contents)) {
  withStorageType(type, [&]<typename T>(T) {
    // The squares of large doubles would overflow, and then anything passes.
    using Sum = std::conditional_t<sizeof(T) == 8, long double, double>;
    size_t count = bytes.size() / sizeof(T);
    std::vector<Sum> squares(countParts(count));
    std::vector<size_t> finite(countParts(count));
    forEachPart(count, [&](size_t part, size_t begin, size_t end) {
      Sum sum = 0;
      size_t found = 0;
      for (size_t i = begin; i < end; ++i) {
        Sum value = static_cast<double>(getElement<T>(bytes, i));
        if (std::isfinite(value)) {
          sum += value * value;
          ++found;
        }
      }
      squares[part] = sum;
      finite[part] = found;
    });
    auto &[finiteCount, rms] = magnitude;
    finiteCount = sum_of(finite);
    rms = finiteCount
              ? std::sqrt(sum_of(squares) / static_cast<double>(finiteCount))
              : 0;
  });
}

/// Infinite if just one is NaN. Integers wrap, since they may be unsigned.
template <typename T>
static double getDistance(T a, T b, ElementType type) {
  if constexpr (std::is_integral_v<T>) {
    auto difference =
        static_cast<T>(static_cast<uint64_t>(a) - static_cast<uint64_t>(b));
    return std::abs(type == ElementType::I1 ? double(difference & 1)
                                            : double(difference));
  } else {
    auto x = static_cast<double>(a), y = static_cast<double>(b);
    if (x == y || (std::isnan(x) && std::isnan(y)))
      return 0;
    return std::isnan(x - y) ? HUGE_VAL : std::abs(x - y);
  }
}

void ExpectedValues::setBounds(StringRef contents) {
  bounds.resize(contents.size() / sizeof(float));
  for (auto [index, bound] : enumerate(bounds))
    if (bound = getElement<float>(contents, index); std::isnan(bound))
      bound = HUGE_VALF;
}

void ExpectedValues::widenBounds(StringRef other, double factor) {
  if (other.size() != bytes.size())
    return;
  bounds.resize(bytes.size() / getByteWidth(type));
  withStorageType(type, [&]<typename T>(T) {
    for (auto [index, bound] : enumerate(bounds))
      bound = std::max(
          bound, static_cast<float>(
                     factor * getDistance(getElement<T>(other, index),
                                          getElement<T>(bytes, index), type)));
  });
}

bool ExpectedValues::dropUselessBounds() {
  std::vector<float *> useless;
  withStorageType(type, [&]<typename T>(T) {
    for (auto [index, bound] : enumerate(bounds))
      if (auto value = static_cast<double>(getElement<T>(bytes, index));
          std::isfinite(value) &&
          bound > std::abs(value) + magnitude.getScale())
        useless.push_back(&bound);
  });
  // Integers have no tolerance to fall back on, and many may be near a tie.
  double allowedShare = isFloat(type) ? 0.1 : 0.9;
  if (double(useless.size()) <= allowedShare * double(magnitude.finiteCount))
    return false;
  for (float *bound : useless)
    *bound = 0;
  return true;
}

double ExpectedValues::getTypicalBound() const {
  std::vector<float> sorted;
  withStorageType(type, [&]<typename T>(T) {
    for (auto [index, bound] : enumerate(bounds))
      if (std::isfinite(static_cast<double>(getElement<T>(bytes, index))))
        sorted.push_back(bound);
  });
  auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  return sorted.empty() ? 0 : *middle;
}

size_t ExpectedValues::countCheckable() const {
  return withStorageType(type, [&]<typename T>(T) -> size_t {
    return count_if(seq(bytes.size() / sizeof(T)), [&](size_t index) {
      return std::isfinite(static_cast<double>(getElement<T>(bytes, index))) &&
             std::isfinite(getBound(index));
    });
  });
}

ExpectedValues::Differences ExpectedValues::compare(StringRef actual,
                                                    double tolerance,
                                                    size_t begin,
                                                    size_t end) const {
  Differences found;
  withStorageType(type, [&]<typename T>(T) {
    auto read = [&](StringRef array, size_t i) {
      if constexpr (std::is_integral_v<T>)
        return toNumber(getElement<T>(array, i), type);
      else
        return static_cast<double>(getElement<T>(array, i));
    };
    constexpr int kDigits = sizeof(T) == 8 ? 17 : 9;
    // Most runs of a right answer are equal to the bit.
    constexpr size_t kRun = 64 / sizeof(T);
    for (size_t start = begin; start < end; start += kRun) {
      if (start + kRun <= end &&
          std::memcmp(actual.data() + start * sizeof(T),
                      bytes.data() + start * sizeof(T), kRun * sizeof(T)) == 0)
        continue;
      for (size_t i = start; i < std::min(start + kRun, end); ++i) {
        auto got = read(actual, i), expected = read(bytes, i);
        double bound = getBound(i);
        if (!std::is_integral_v<T> && std::isfinite(expected))
          bound = std::max(
              bound, tolerance * (std::abs(double(expected)) + magnitude.rms));
        if (getDistance(getElement<T>(actual, i), getElement<T>(bytes, i),
                        type) <= bound ||
            found.count++ > 0)
          continue;
        raw_string_ostream os(found.first);
        if constexpr (std::is_integral_v<T>)
          os << i << " is " << got << ", expected " << expected;
        else
          os << format("%zu is %.*g, expected %.*g", i, kDigits, got, kDigits,
                       expected);
        if (bound > 0)
          os << format(" within %.2g", bound);
      }
    }
  });
  return found;
}

std::optional<std::string>
ExpectedValues::findMismatch(StringRef actual, double tolerance) const {
  size_t count = bytes.size() / getByteWidth(type);
  if (actual.size() != bytes.size())
    return formatv("there are {0} elements, expected {1}",
                   actual.size() / getByteWidth(type), count)
        .str();

  std::vector<Differences> parts(countParts(count));
  forEachPart(count, [&](size_t part, size_t begin, size_t end) {
    parts[part] = compare(actual, tolerance, begin, end);
  });

  Differences all;
  for (const Differences &part : reverse(parts))
    if (part.count > 0)
      all = {all.count + part.count, part.first};
  if (all.count == 0)
    return std::nullopt;
  return formatv("{0} of {1} elements differ; element {2}", all.count, count,
                 all.first)
      .str();
}

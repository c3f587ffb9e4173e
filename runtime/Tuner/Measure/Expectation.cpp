//===- Expectation.cpp - What an operand should hold ----------------------===//

#include "runtime/Tuner/Measure/Expectation.h"

#include "runtime/Tuner/Plan/Inspection.h"

#include <cmath>

using namespace autotune;
using namespace autotune::inspection;
using namespace llvm;

template <typename... Params>
static void launch(Device &device, void *module, const std::string &entry,
                   uint64_t blocks, Params... params) {
  std::array<void *, sizeof...(Params)> addresses{
      static_cast<void *>(&params)...};
  device.launch({device.getFunction(module, entry.c_str()),
                 {static_cast<uint32_t>(blocks), 1, 1},
                 {kThreads, 1, 1},
                 0,
                 addresses.data()},
                device.getThreadStream());
}

Expectation::Expectation(Device &device, void *module, const Operand &operand,
                         void *values, uint64_t period)
    : device(device), module(module), operand(operand), period(period),
      patternBytes(period * getByteWidth(operand.type)),
      pattern(makeBuffer(device, alignTo(patternBytes, 4) + 4)) {
  device.copy(pattern.get(), values, patternBytes, device.getThreadStream());
}

void Expectation::restore(void *values) const {
  device.repeat(values, operand.getBytes(),
                {static_cast<const char *>(pattern.get()), patternBytes},
                device.getThreadStream());
}

std::string Expectation::download(const void *values, size_t bytes) const {
  std::string contents(bytes, '\0');
  device.copy(contents.data(), values, bytes, device.getThreadStream());
  device.synchronize(device.getThreadStream());
  return contents;
}

ExpectedValues Expectation::downloadExpected() const {
  std::string contents = download(pattern.get(), patternBytes);
  while (contents.size() < operand.getBytes())
    contents.append(contents, 0, operand.getBytes() - contents.size());
  ExpectedValues expected(operand.type, std::move(contents));
  if (bounds)
    expected.setBounds(download(bounds.get(), period * sizeof(float)));
  return expected;
}

bool Expectation::setBounds(const void *values, double share) {
  void *stream = device.getThreadStream();
  size_t bytes = period * sizeof(float);
  bounds = makeBuffer(device, bytes);
  device.copy(bounds.get(), values, bytes, stream);
  if (isLarge(operand)) {
    // With such a mean square, under a tenth of them can be useless.
    std::optional<Magnitude> size =
        measureOnDevice(ElementType::F32, bounds.get());
    if (size && double(size->finiteCount) >= 0.97 * share * double(period) &&
        size->rms <= measure().getScale() / 4)
      return true;
  }
  ExpectedValues expected = downloadExpected();
  if (!expected.dropUselessBounds())
    return true;
  device.copy(bounds.get(), expected.getBounds().data(), bytes, stream);
  device.synchronize(stream);
  return false;
}

std::optional<Magnitude> Expectation::measureOnDevice(ElementType type,
                                                      void *values) const {
  uint64_t blocks = divideCeil(period, kSummedPerBlock);
  std::vector<std::array<double, 2>> parts(blocks * kThreads);
  size_t bytes = parts.size() * sizeof(parts.front());
  DeviceHandle sums = makeBuffer(device, bytes);
  launch(device, module, getSquaresEntry(type), blocks, values, period,
         sums.get());
  device.copy(parts.data(), sums.get(), bytes, device.getThreadStream());
  device.synchronize(device.getThreadStream());

  double finite = 0, squares = 0;
  for (auto [count, sum] : parts) {
    finite += count;
    squares += sum;
  }
  if (!std::isfinite(squares))
    return std::nullopt;
  return Magnitude{static_cast<size_t>(finite),
                   std::sqrt(squares / std::max(finite, 1.0))};
}

const Magnitude &Expectation::measure() {
  if (!isFloat(operand.type))
    return magnitude = {operand.elements, 0};
  // The squares of doubles may overflow. The host has a wider type.
  std::optional<Magnitude> found =
      isLarge(operand) ? measureOnDevice(operand.type, pattern.get())
                       : std::nullopt;
  return magnitude = found ? *found : downloadExpected().getMagnitude();
}

double Expectation::measureCheckable() {
  size_t count = measure().finiteCount;
  // For a large array, the lesser count stands for that of both together.
  if (bounds)
    count =
        std::min(count, isLarge(operand)
                            ? measureOnDevice(ElementType::F32, bounds.get())
                                  .value_or(Magnitude())
                                  .finiteCount
                            : downloadExpected().countCheckable());
  return period == 0 ? 1 : double(count) / double(period);
}

bool Expectation::mayDiffer(void *values, double tolerance) const {
  void *stream = device.getThreadStream();
  char *flag = static_cast<char *>(pattern.get()) + alignTo(patternBytes, 4);
  device.fill(flag, 0, 4, 1, stream);
  launch(device, module, getDifferenceEntry(operand.type),
         divideCeil(period, kThreads), values, operand.elements, pattern.get(),
         period, tolerance, magnitude.rms, flag, bounds.get());
  uint32_t isRaised = 1;
  device.copy(&isRaised, flag, sizeof(isRaised), stream);
  device.synchronize(stream);
  return isRaised != 0;
}

std::optional<std::string> Expectation::findMismatch(void *values,
                                                     double tolerance) const {
  if (isLarge(operand) && !mayDiffer(values, tolerance))
    return std::nullopt;
  std::string actual = download(values, operand.getBytes());
  if (!isLarge(operand) && period == operand.elements &&
      actual == download(pattern.get(), patternBytes))
    return std::nullopt;
  return downloadExpected().findMismatch(actual, tolerance);
}

//===- Workload.cpp - A kernel's inputs and expected outputs --------------===//

#include "runtime/Measure/Workload.h"

#include <bit>
#include <chrono>
#include <cstring>

using namespace autotune;
using namespace llvm;

constexpr unsigned char kPoison = 0xff;

/// Large inputs repeat with this period. It is prime, so no stride or tile
/// size lands on equal values.
constexpr size_t kRandomPeriod = 1048573;

GuardedBuffer::GuardedBuffer(Device &device, size_t bytes)
    : storage(makeBuffer(device, bytes + 2 * kGuardBytes)), bytes(bytes) {}

void GuardedBuffer::poison(Device &device) const {
  device.fill(storage.get(), kPoison, 1, bytes + 2 * kGuardBytes,
              device.getThreadStream());
}

bool GuardedBuffer::areGuardsIntact(Device &device) const {
  std::vector<unsigned char> zones(2 * kGuardBytes);
  void *stream = device.getThreadStream();
  device.copy(zones.data(), storage.get(), kGuardBytes, stream);
  device.copy(zones.data() + kGuardBytes, get() + bytes, kGuardBytes, stream);
  device.synchronize(stream);
  return all_of(zones, [](unsigned char byte) { return byte == kPoison; });
}

LoadedKernel::LoadedKernel(Device &device, CompiledKernel kernel,
                           std::vector<uint64_t> operands)
    : device(device), plan(std::move(kernel.plan)),
      module(makeModule(device, kernel.binary)), values(std::move(operands)) {
  for (uint64_t bytes : plan.scratchBytes)
    values.push_back(
        std::bit_cast<uint64_t>(scratch.emplace_back(device, bytes).get()));

  for (const Launch &launch : plan.launches) {
    BoundLaunch &bound = launches.emplace_back();
    bound.function = device.getFunction(module.get(), launch.entry.c_str());
    for (const TensorMap &map : launch.tensorMaps)
      device.encode(bound.tensorMaps.emplace_back(),
                    std::bit_cast<void *>(values[map.buffer] + map.offsetBytes),
                    map.shape);
    for (uint64_t &value : values)
      bound.params.push_back(&value);
    for (EncodedTensorMap &map : bound.tensorMaps)
      bound.params.push_back(&map);
  }
}

void LoadedKernel::launch() {
  for (auto [launch, bound] : zip_equal(plan.launches, launches))
    device.launch(bound.function, launch.grid, launch.block, launch.sharedBytes,
                  device.getThreadStream(), bound.params.data());
}

Workload::Workload(Device &device, Signature operands)
    : device(device), signature(std::move(operands)) {
  size_t largestOutput = 0;
  for (const Operand &operand : signature.operands) {
    values.push_back(std::bit_cast<uint64_t>(
        buffers.emplace_back(device, operand.getBytes()).get()));
    if (operand.isWritten())
      largestOutput = std::max(largestOutput, operand.getBytes());
  }
  staging = makeBuffer(device, largestOutput, Device::Memory::Staging);
}

size_t Workload::getBytes() const {
  size_t bytes = 0;
  // An output also has its expected values and the staging buffer.
  for (const Operand &operand : signature.operands)
    bytes += operand.getBytes() * (operand.isWritten() ? 3 : 1);
  return bytes;
}

void Workload::makeInputs(uint64_t seed, bool onlyPositive) {
  for (auto [index, operand] : enumerate(signature.operands)) {
    if (operand.role == Role::Output)
      continue;
    Distribution distribution = operand.values;
    distribution.isPositive |= onlyPositive;
    std::string contents =
        !operand.given.empty()
            ? operand.given
            : makeRandomValues(
                  operand.type,
                  std::min<size_t>(operand.elements, kRandomPeriod),
                  distribution, seed * signature.operands.size() + index);
    buffers[index].poison(device);
    if (operand.role == Role::Scalar)
      std::memcpy(&values[index], contents.data(), contents.size());
    else if (operand.role == Role::Updated)
      pristine[index] = std::move(contents);
    else
      device.repeat(buffers[index].get(), operand.getBytes(), contents,
                    device.getThreadStream());
  }
}

std::unique_ptr<LoadedKernel>
Workload::load(const CompiledKernel &kernel) const {
  return std::make_unique<LoadedKernel>(device, kernel, values);
}

StringRef Workload::download(size_t operand) {
  size_t bytes = signature.operands[operand].getBytes();
  void *stream = device.getThreadStream();
  device.copy(staging.get(), buffers[operand].get(), bytes, stream);
  device.synchronize(stream);
  return {static_cast<const char *>(staging.get()), bytes};
}

Verdict Workload::runOnPoison(LoadedKernel &kernel) {
  for (auto [operand, buffer] : zip_equal(signature.operands, buffers))
    if (operand.role == Role::Output)
      buffer.poison(device);
  for (const auto &[index, pattern] : pristine)
    device.repeat(buffers[index].get(), signature.operands[index].getBytes(),
                  pattern, device.getThreadStream());
  for (const GuardedBuffer &buffer : kernel.getScratch())
    buffer.poison(device);
  device.synchronize(device.getThreadStream());

  auto start = std::chrono::steady_clock::now();
  kernel.launch();
  if (Device::hasFailed())
    return {Status::LaunchFailed, Device::takeError()};
  device.synchronize(device.getThreadStream());
  if (Device::hasFailed())
    return {Status::Crashed, Device::takeError()};
  lastRunSeconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();

  for (auto [index, buffer] : enumerate(buffers))
    if (!buffer.areGuardsIntact(device))
      return {Status::OutOfBounds,
              formatv("it wrote outside operand {0}", index)};
  for (const GuardedBuffer &buffer : kernel.getScratch())
    if (!buffer.areGuardsIntact(device))
      return {Status::OutOfBounds, "it wrote outside a scratch buffer"};
  return {};
}

Verdict Workload::prepare(const CompiledKernel &reference, uint64_t seed) {
  constexpr uint64_t kDraws = 4;
  auto isInformative = [](const ExpectedValues &output) {
    return output.isInformative() || output.isEmpty();
  };
  bool onlyPositive = false;
  for (uint64_t draw = 0; draw < kDraws; ++draw) {
    makeInputs(seed * kDraws + draw, onlyPositive);
    Verdict verdict = runOnPoison(*load(reference));
    if (verdict.status != Status::Ok)
      return verdict;
    expected.clear();
    for (auto [index, operand] : enumerate(signature.operands))
      if (operand.isWritten())
        expected.try_emplace(index, operand.type, download(index).str());
    // A logarithm or a root ahead of a sum turns signed inputs into all NaN.
    if (!all_of(make_second_range(expected), isInformative))
      onlyPositive = true;
    else if (draw + 1 == kDraws ||
             none_of(make_second_range(expected),
                     std::mem_fn(&ExpectedValues::mayBeCancelled)))
      return {};
  }
  // A fill with infinity is like that, and its check still means something.
  auto isOutput = [](const Operand &each) { return each.role == Role::Output; };
  if (all_of(signature.operands, isOutput))
    return {};
  return {Status::WrongResult, "it gives no finite value on random inputs"};
}

Verdict Workload::check(LoadedKernel &kernel) {
  Verdict verdict = runOnPoison(kernel);
  if (verdict.status != Status::Ok)
    return verdict;
  for (const auto &[index, output] : expected)
    if (std::optional<std::string> mismatch =
            output.findMismatch(download(index), signature.tolerance))
      return {Status::WrongResult,
              formatv("in operand {0}, {1}", index, *mismatch)};
  return {};
}

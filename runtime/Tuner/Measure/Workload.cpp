//===- Workload.cpp - A kernel's inputs and expected outputs --------------===//

#include "runtime/Tuner/Measure/Workload.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <bit>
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

LoadedKernel::LoadedKernel(Device &device, const CompiledKernel &kernel,
                           const std::vector<uint64_t> &operands,
                           std::vector<int64_t> symbols)
    : device(device), module(makeModule(device, kernel.binary)),
      symbols(std::move(symbols)) {
  follow(kernel.plan, to_vector(operands));
}

uint64_t LoadedKernel::evaluate(const Size &size) {
  return size.evaluate(symbols);
}

uint64_t LoadedKernel::addScratch(const Size &bytes) {
  return std::bit_cast<uint64_t>(
      scratch.emplace_back(device, evaluate(bytes)).get());
}

void LoadedKernel::zero(uint64_t buffer, const Size &bytes) {
  steps.emplace_back([this, buffer, count = evaluate(bytes)](void *stream) {
    device.fill(std::bit_cast<void *>(buffer), 0, 1, count, stream);
  });
}

void LoadedKernel::multiply(const VendorProduct &product,
                            const Values &buffers) {
  VendorBuffers addresses{};
  transform(buffers, addresses.begin(), std::bit_cast<void *, uint64_t>);
  // The first call loads the library and its kernel, which must not be timed.
  device.multiply(product, addresses, device.getThreadStream());
  device.synchronize(device.getThreadStream());
  steps.emplace_back([this, product, addresses](void *stream) {
    device.multiply(product, addresses, stream);
  });
}

void LoadedKernel::launch(BoundLaunch bound) {
  std::vector<EncodedTensorMap> maps;
  for (const auto &[map, buffer, sizes, strides] : bound.tensorMaps) {
    TensorMapShape shape = map.shape;
    shape.sizes.assign(sizes.begin(), sizes.end());
    shape.strides.assign(strides.begin(), strides.end());
    device.encode(maps.emplace_back(),
                  std::bit_cast<void *>(buffer + map.offsetBytes), shape);
  }
  // A vector's elements stay where they are when it is moved into the step.
  std::vector<uint64_t> values(bound.params.begin(), bound.params.end());
  std::vector<void *> params;
  append_range(params, make_pointer_range(values));
  append_range(params, make_pointer_range(maps));
  Dim3 grid{};
  copy(bound.grid, grid.begin());
  steps.emplace_back(
      [this, grid, block = bound.launch.block,
       sharedBytes = bound.launch.sharedBytes,
       startsEarly = bound.launch.startsEarly.has_value(),
       function = device.getFunction(module.get(), bound.launch.entry.c_str()),
       values = std::move(values), maps = std::move(maps),
       params = std::move(params)](void *stream) mutable {
        device.launch(
            {function, grid, block, sharedBytes, params.data(), startsEarly},
            stream);
      });
}

void LoadedKernel::launch() {
  for (auto &step : steps)
    step(device.getThreadStream());
}

Workload::Workload(Device &device, Signature operands)
    : device(device), signature(std::move(operands)),
      runStart(makeEvent(device)), runEnd(makeEvent(device)) {
  for (const Operand &operand : signature.operands)
    values.push_back(std::bit_cast<uint64_t>(
        buffers.emplace_back(device, operand.getBytes()).get()));
}

size_t Workload::countBytes(const Signature &signature) {
  size_t bytes = 0;
  // An output also has its expected values and their bounds.
  for (const Operand &operand : signature.operands)
    bytes += operand.getBytes() +
             (operand.isWritten()
                  ? operand.getBytes() + operand.elements * sizeof(float)
                  : 0);
  return bytes;
}

static std::string readGivenInput(const Operand &operand) {
  auto file = MemoryBuffer::getFileAsStream(operand.givenPath);
  if (!file)
    Device::fail("cannot read the given input: " + file.getError().message());
  return file ? (*file)->getBuffer().str() : "";
}

/// Drawing a million values takes longer than most references do, and most of a
/// model's kernels draw the same ones.
static std::string drawValues(const Operand &operand, uint64_t seed,
                              Draw draw) {
  constexpr size_t kMostKept = 32;
  static std::map<std::tuple<ElementType, std::string, uint64_t, Draw>,
                  std::string>
      kept;
  if (kept.size() > kMostKept)
    kept.clear();
  size_t count = std::min<size_t>(operand.elements, kRandomPeriod),
         bytes = count * getByteWidth(operand.type);
  // Fewer values are the first of more.
  std::string &values =
      kept[{operand.type, printJson(operand.values), seed, draw}];
  if (values.size() < bytes)
    values = makeRandomValues(operand.type, count, operand.values, seed, draw);
  return values.substr(0, bytes);
}

void Workload::makeInputs(const Attempt &attempt) {
  inputs.clear();
  for (auto [index, operand] : enumerate(signature.operands)) {
    if (operand.role == Role::Output)
      continue;
    std::string contents =
        !operand.givenPath.empty() ? readGivenInput(operand)
        : attempt.usesConstants && !operand.constant.empty()
            ? fromHex(operand.constant)
            : drawValues(operand,
                         attempt.seed * signature.operands.size() + index,
                         attempt.draw);
    buffers[index].poison(device);
    if (operand.role == Role::Scalar) {
      std::memcpy(&values[index], contents.data(), contents.size());
      continue;
    }
    device.repeat(buffers[index].get(), operand.getBytes(), contents,
                  device.getThreadStream());
    inputs.try_emplace(index, device, inspection.get(), operand,
                       buffers[index].get(),
                       contents.size() / getByteWidth(operand.type));
  }
}

std::unique_ptr<LoadedKernel>
Workload::load(const CompiledKernel &kernel) const {
  std::vector<uint64_t> operands = values;
  for (auto [operand, address] : zip_equal(signature.operands, values))
    if (operand.tiedTo)
      operands[*operand.tiedTo] = address;
  return std::make_unique<LoadedKernel>(device, kernel, operands,
                                        signature.symbols);
}

Verdict Workload::runOnPoison(LoadedKernel &kernel) {
  for (auto [operand, buffer] : zip_equal(signature.operands, buffers)) {
    if (operand.role == Role::Output)
      buffer.poison(device);
    if (operand.tiedTo)
      inputs.at(*operand.tiedTo).restore(buffer.get());
  }
  for (const auto &[index, input] : inputs)
    if (signature.operands[index].isWritten())
      input.restore(buffers[index].get());
  for (const GuardedBuffer &buffer : kernel.getScratch())
    buffer.poison(device);

  void *stream = device.getThreadStream();
  device.record(runStart.get(), stream);
  kernel.launch();
  if (Device::hasFailed())
    return {Status::LaunchFailed, Device::takeError()};
  device.record(runEnd.get(), stream);
  device.synchronize(stream);
  if (Device::hasFailed())
    return {Status::Crashed, Device::takeError()};
  lastRunSeconds = device.getElapsed(runStart.get(), runEnd.get()) / 1e6;

  for (auto [index, buffer] : enumerate(buffers))
    if (!buffer.areGuardsIntact(device))
      return {Status::OutOfBounds,
              formatv("it wrote outside operand {0}", index)};
  for (const GuardedBuffer &buffer : kernel.getScratch())
    if (!buffer.areGuardsIntact(device))
      return {Status::OutOfBounds, "it wrote outside a scratch buffer"};
  return {};
}

Verdict Workload::runReference(const CompiledKernel &reference,
                               const Attempt &attempt, double &share) {
  expected.clear();
  makeInputs(attempt);
  LoadedKernel kernel(device, reference, values);
  size_t boundCount = reference.plan.boundCount.value_or(0);
  if (Verdict verdict = runOnPoison(kernel); verdict.status != Status::Ok)
    return verdict;

  share = 1;
  double sampled = reference.plan.sampledShare.value_or(1);
  usesTolerance = boundCount == 0 || signature.keepsTolerance;
  ArrayRef<GuardedBuffer> bounds = kernel.getScratch().take_front(boundCount);
  for (auto [index, operand] : enumerate(signature.operands)) {
    if (!operand.isWritten())
      continue;
    Expectation &output =
        expected
            .try_emplace(index, device, inspection.get(), operand,
                         buffers[index].get(), operand.elements)
            .first->second;
    if (!bounds.empty())
      if (const GuardedBuffer &own = bounds.consume_front(); own.getBytes() > 0)
        usesTolerance |= !output.setBounds(own.get(), sampled);
    share = std::min(share, output.measureCheckable() / sampled);
    // A tolerance from the size of such results would be too strict.
    if (boundCount == 0 && output.measure().mayBeCancelled())
      share /= 2;
  }
  if (Device::hasFailed())
    return {Status::LaunchFailed, Device::takeError()};
  return {};
}

/// Random values come first, since a constant may be all zeros or all alike,
/// and then hides faults. The kernel may also serve calls with other constants.
std::vector<Workload::Attempt> Workload::listAttempts(uint64_t seed) const {
  seed *= 2 * kDraws.size();
  std::vector<Attempt> attempts{{seed++, Draw::Usual, false}};
  for (Draw draw : kDraws)
    attempts.push_back({seed++, draw, true});
  return attempts;
}

Verdict Workload::prepare(const CompiledKernel &reference, uint64_t seed) {
  constexpr double kGoodShare = 0.9, kWorthwhileGain = 1.25;
  inspection = makeModule(device, reference.binary);
  // A fill with infinity gives no number, and its check still means something.
  bool hasInputs = any_of(signature.operands, [](const Operand &each) {
    return each.role != Role::Output;
  });
  std::optional<Attempt> best;
  double bestShare = 0, share = 0;
  for (const Attempt &attempt : listAttempts(seed)) {
    Verdict verdict = runReference(reference, attempt, share);
    if (verdict.status != Status::Ok || share >= kGoodShare || !hasInputs)
      return verdict;
    if (share > kWorthwhileGain * bestShare) {
      best = attempt;
      bestShare = share;
    }
  }
  if (!best)
    return {Status::WrongResult,
            "it gives no finite value on any of the inputs tried"};
  return runReference(reference, *best, share);
}

Verdict Workload::check(LoadedKernel &kernel) {
  Verdict verdict = runOnPoison(kernel);
  if (verdict.status != Status::Ok)
    return verdict;
  for (const auto &[index, output] : expected)
    if (std::optional<std::string> mismatch = output.findMismatch(
            buffers[index].get(), usesTolerance ? signature.tolerance : 0))
      verdict = {Status::WrongResult,
                 formatv("in operand {0}, {1}", index, *mismatch)};
  for (const auto &[index, input] : inputs)
    if (std::optional<std::string> mismatch =
            expected.contains(index)
                ? std::nullopt
                : input.findMismatch(buffers[index].get(), 0))
      verdict = {Status::WrongResult,
                 formatv("it changed operand {0}, which is only read: {1}",
                         index, *mismatch)};
  if (Device::hasFailed())
    return {Status::Crashed, Device::takeError()};
  return verdict;
}

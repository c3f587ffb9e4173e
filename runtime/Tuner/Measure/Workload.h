//===- Workload.h - A kernel's inputs and expected outputs ------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_WORKLOAD_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_WORKLOAD_H

#include "runtime/Tuner/Measure/Expectation.h"
#include "runtime/Tuner/Plan/Candidate.h"
#include "runtime/Tuner/Plan/FollowPlan.h"

#include "llvm/ADT/FunctionExtras.h"

namespace autotune {

/// Device memory between two zones that nothing should write.
class GuardedBuffer {
public:
  GuardedBuffer(Device &device, size_t bytes);

  char *get() const { return static_cast<char *>(storage.get()) + kGuardBytes; }
  size_t getBytes() const { return bytes; }
  /// Fills the buffer and its zones with bytes that are NaN in every type.
  void poison(Device &device) const;
  bool areGuardsIntact(Device &device) const;

private:
  static constexpr size_t kGuardBytes = 4096;
  DeviceHandle storage;
  size_t bytes;
};

/// A compiled kernel that is loaded and bound to its operands.
class LoadedKernel final : Launcher<uint64_t> {
public:
  /// `operands` holds the bits of each scalar and the address of each buffer.
  LoadedKernel(Device &device, const CompiledKernel &kernel,
               const std::vector<uint64_t> &operands,
               std::vector<int64_t> symbols = {});
  LoadedKernel(const LoadedKernel &) = delete;

  /// Starts the plan on the thread's stream.
  void launch();
  llvm::ArrayRef<GuardedBuffer> getScratch() const { return scratch; }

private:
  /// These record the steps, so that a timed run does nothing but enqueue them.
  uint64_t evaluate(const Size &size) override;
  uint64_t addScratch(const Size &bytes) override;
  void zero(uint64_t buffer, const Size &bytes) override;
  void multiply(const VendorProduct &product, const Values &buffers) override;
  void launch(BoundLaunch bound) override;

  Device &device;
  DeviceHandle module;
  std::vector<int64_t> symbols;
  std::vector<GuardedBuffer> scratch;
  std::vector<llvm::unique_function<void(void *stream)>> steps;
};

struct Verdict {
  Status status = Status::Ok;
  std::string detail;
};

/// Random inputs on a device, and what the reference makes of them.
class Workload {
public:
  Workload(Device &device, Signature signature);
  Workload(const Workload &) = delete;

  /// Finds inputs on which the reference gives numbers, and keeps those.
  Verdict prepare(const CompiledKernel &reference, uint64_t seed);

  /// Binds a candidate, which gets a tied input in its output's buffer.
  std::unique_ptr<LoadedKernel> load(const CompiledKernel &kernel) const;
  /// Runs `kernel` once, and judges what it wrote.
  Verdict check(LoadedKernel &kernel);

  const Signature &getSignature() const { return signature; }
  static size_t countBytes(const Signature &signature);
  size_t getBytes() const { return countBytes(signature); }
  /// The time of the last `check`'s run, or else of the reference's. It is from
  /// the device's clock, since on a busy host a wait may return late.
  double getLastRunSeconds() const { return lastRunSeconds; }

private:
  /// One way to make the inputs.
  struct Attempt {
    uint64_t seed;
    Draw draw;
    bool usesConstants;
  };
  std::vector<Attempt> listAttempts(uint64_t seed) const;
  void makeInputs(const Attempt &attempt);
  Verdict runOnPoison(LoadedKernel &kernel);
  /// Sets `share` to the least share of any output that can be checked.
  Verdict runReference(const CompiledKernel &reference, const Attempt &attempt,
                       double &share);

  Device &device;
  Signature signature;
  std::vector<GuardedBuffer> buffers;
  std::vector<uint64_t> values;
  DeviceHandle inspection, runStart, runEnd;
  /// By operand: the values before a run, and those of the outputs after it.
  std::map<size_t, Expectation> inputs, expected;
  /// Whether the signature's tolerance applies beside the bounds.
  bool usesTolerance = true;
  double lastRunSeconds = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_WORKLOAD_H

//===- Backend.h - What the scheduler drives --------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_BACKEND_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_BACKEND_H

#include "runtime/Tuner/Plan/Protocol.h"
#include "runtime/Tuner/Search/Task.h"

namespace autotune {

struct CompileResult {
  /// `NotMeasured` if it compiled.
  Status status = Status::NotMeasured;
  std::string detail;
  CompiledKernel kernel;
  /// Whether the failure may be the machine's, and not come again.
  bool isPassing = false;
  std::vector<Edge> edges;
};

struct MeasureResult : MeasureReply {
  bool isPassing = false;
  /// Whether the device has been dropped. The rest then means nothing.
  bool isDeviceLost = false;
};

/// What a job is shown as.
struct JobLabel {
  std::string kernel;
  std::string detail;
};

/// Compilers, devices and a clock. Callbacks run inside `wait`.
class Backend {
public:
  virtual ~Backend() = default;

  virtual bool hasIdleCompiler() const = 0;
  virtual void compile(const TuningTask &task, const Candidate &candidate,
                       std::function<void(CompileResult)> onDone) = 0;

  /// The devices that have not been dropped.
  virtual std::vector<std::string> getDevices() const = 0;
  /// The idle devices, least used first.
  virtual std::vector<std::string> getIdleDevices() const = 0;
  virtual void measure(const std::string &device, const JobLabel &label,
                       MeasureRequest request,
                       std::vector<std::string> binaries,
                       std::function<void(MeasureResult)> onDone) = 0;
  /// Gives up a device that fails where others work.
  virtual void dropDevice(const std::string &device,
                          const std::string &reason) = 0;
  /// Drops the measurements in flight without their callbacks. No more follow.
  virtual void stopMeasuring() = 0;

  /// Seconds since the run began.
  virtual double getTime() const = 0;
  /// Returns after something has happened, and at the latest at `deadline`.
  /// Fails if no more work can be done.
  virtual llvm::Error wait(double deadline) = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_BACKEND_H

//===- Backend.h - What the scheduler drives --------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_BACKEND_H
#define AUTOTUNE_RUNTIME_TUNER_BACKEND_H

#include "runtime/Plan/Protocol.h"

namespace autotune {

struct CompileResult {
  /// `NotMeasured` if it compiled.
  Status status = Status::NotMeasured;
  std::string detail;
  CompiledKernel kernel;
};

/// Compilers, devices and a clock. Callbacks run inside `wait`.
class Backend {
public:
  virtual ~Backend() = default;

  virtual bool hasIdleCompiler() const = 0;
  virtual void compile(const std::string &source, const Candidate &candidate,
                       std::function<void(CompileResult)> onDone) = 0;

  /// The idle devices, least used first.
  virtual std::vector<std::string> getIdleDevices() const = 0;
  virtual void measure(const std::string &device, const MeasureRequest &request,
                       std::vector<std::string> binaries,
                       std::function<void(MeasureReply)> onDone) = 0;
  /// Drops the measurements in flight without their callbacks. No more follow.
  virtual void stopMeasuring() = 0;

  /// Seconds since the run began.
  virtual double getTime() const = 0;
  /// Returns after something has happened, and at the latest at `deadline`.
  /// Fails if no more work can be done.
  virtual llvm::Error wait(double deadline) = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_BACKEND_H

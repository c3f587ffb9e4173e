//===- ProcessBackend.h - Compile workers, benchmark children ---*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESSBACKEND_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESSBACKEND_H

#include "runtime/Process/Worker.h"
#include "runtime/Tuner/Backend.h"

#include <chrono>
#include <list>

namespace autotune {

/// `cuda:0`, `host:1`, ...
std::string getDeviceId(const DeviceInfo &device);

struct DeviceUsage {
  DeviceInfo device;
  int64_t measured = 0;
};

class ProcessBackend final : public Backend {
public:
  using Clock = std::chrono::steady_clock;

  ProcessBackend(EventLoop &loop, Clock::time_point startTime);
  ~ProcessBackend() override { stop(); }

  /// Spawns workers until there are `count`.
  void startCompilers(const Command &command, size_t count);
  /// Spawns a child that can see only `device`.
  void startBench(const std::string &program, const DeviceInfo &device);
  /// From now on SIGINT and SIGTERM make `wait` fail.
  void watchInterrupts();
  bool wasInterrupted() const;
  /// Kills every child. They are reaped when the backend is destroyed.
  void stop();

  std::vector<Worker::Usage> getCompilerUsage() const;
  std::vector<DeviceUsage> getDeviceUsage() const;

  bool hasIdleCompiler() const override;
  void compile(const std::string &source, const Candidate &candidate,
               std::function<void(CompileResult)> onDone) override;
  std::vector<std::string> getIdleDevices() const override;
  void measure(const std::string &device, const MeasureRequest &request,
               std::vector<std::string> binaries,
               std::function<void(MeasureReply)> onDone) override;
  void stopMeasuring() override;
  double getTime() const override;
  llvm::Error wait(double deadline) override;

private:
  struct BenchChild {
    DeviceUsage usage;
    std::unique_ptr<Worker> worker;
  };

  llvm::Error checkHealth() const;

  EventLoop &loop;
  Clock::time_point startTime;
  Timer alarm;
  std::list<SignalWatcher> interrupts;
  std::list<Worker> compilers;
  std::vector<BenchChild> benches;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESSBACKEND_H

//===- ProcessBackend.h - Compile workers, benchmark children ---*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_PROCESSBACKEND_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_PROCESSBACKEND_H

#include "runtime/Tuner/Process/Worker.h"
#include "runtime/Tuner/Search/SharedBinaries.h"
#include "runtime/Tuner/Search/Timeline.h"

#include <deque>

namespace autotune {

/// `cuda:0`, `host:1`, ...
std::string getDeviceId(const DeviceInfo &device);

struct DeviceUsage {
  DeviceInfo device;
  int64_t measured = 0;
};

class ProcessBackend final : public Backend {
public:
  /// The jobs go on `timeline`. `warn` is told of each device that is dropped,
  /// or that another process keeps busy.
  ProcessBackend(EventLoop &loop, Timeline &timeline,
                 std::function<void(const llvm::Twine &)> warn);
  ~ProcessBackend() override { stop(); }

  /// Spawns workers until there are `count`.
  void startCompilers(const Command &command, size_t count);
  /// Spawns a child that can see only `device`, unless one is `running` there.
  void startBench(const std::string &program, const DeviceInfo &device,
                  std::unique_ptr<Worker> running = nullptr);
  /// Kills every child. They are reaped when the backend is destroyed.
  void stop();

  /// Work in flight gets no callback.
  void abandon();
  /// Abandons a run, but keeps the children. The benchmark children free their
  /// inputs.
  void rest();
  /// Begins another run, with at most `jobs` of the workers that are left.
  void resume(size_t jobs, bool keepsBenches);

  std::vector<Worker::Usage> getCompilerUsage() const;
  std::vector<DeviceUsage> getDeviceUsage() const;

  bool hasIdleCompiler() const override;
  void compile(const TuningTask &task, const Candidate &candidate,
               std::function<void(CompileResult)> onDone) override;
  std::vector<std::string> getDevices() const override;
  std::vector<std::string> getIdleDevices() const override;
  void measure(const std::string &device, const JobLabel &label,
               MeasureRequest request, std::vector<std::string> binaries,
               std::function<void(MeasureResult)> onDone) override;
  void dropDevice(const std::string &device,
                  const std::string &reason) override;
  void stopMeasuring() override;
  double getTime() const override { return timeline.now(); }
  llvm::Error wait(double deadline) override;

  /// A device is dropped once another process has kept it from a measurement
  /// for this long. No honest measurement takes longer.
  double lockSeconds = 900;

private:
  struct BenchChild {
    DeviceUsage usage;
    Timeline::Row row;
    std::unique_ptr<Worker> worker;
    /// Delivers a failure, once it is known whether the device has outlived it.
    std::function<void(bool isDeviceLost)> heldFailure;
    bool isDropped = false;
    bool hasToldOfLock = false;
    bool holdsInputs = false;
  };

  BenchChild &getBench(const std::string &device);
  void record(Timeline::Span job, const Worker::Outcome &outcome);
  void recordStarts(const Timeline::Row &row, const Worker &worker);
  void endRun();
  void reviewLockWait(BenchChild &bench);
  void reviewBenches();
  llvm::Error checkHealth() const;

  EventLoop &loop;
  Timeline &timeline;
  std::function<void(const llvm::Twine &)> warn;
  Timer alarm;
  std::deque<Worker> compilers;
  SharedBinaries binaries;
  std::deque<BenchChild> benches;
  /// Set if a child is on the wrong GPU. Then no time can be trusted.
  std::string mixUp;
  bool isRunOver = false;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_PROCESSBACKEND_H

//===- Session.h - One run's processes, database and report -----*- C++ -*-===//

#ifndef AUTOTUNE_TUNING_SESSION_H
#define AUTOTUNE_TUNING_SESSION_H

#include "autotune/Options/Options.h"
#include "runtime/Tuner/Database/DatabaseClient.h"
#include "runtime/Tuner/Measure/DeviceLock.h"
#include "runtime/Tuner/Search/Machine.h"
#include "runtime/Tuner/Search/Report.h"

#include "mlir/Pass/Pass.h"

namespace autotune {

enum class ExitCode : uint8_t {
  Success = 0,
  BadInput = 1,
  BadUsage = 2,
  MachineLacks = 3,
  Interrupted = 130,
};

class Session {
public:
  /// The options must be valid.
  explicit Session(TuneOptions options);

  /// Begins another run. From now on the session is *resident*: it keeps its
  /// children from one run to the next.
  void beginRun(TuneOptions given);
  /// Looks after the children until `descriptor` can be read.
  void waitFor(int descriptor) { loop.runUntilReadable(descriptor); }
  /// Ends the children, or if the session is resident, their work.
  void releaseChildren();
  /// Resident sessions that share a database take turns to tune, so that each
  /// finds what the others have measured. The turn lasts as long as the result.
  std::unique_ptr<DeviceLock> waitForTurn();
  bool isResident() const { return keepsChildren; }

  const TuneOptions &getOptions() const { return options; }

  /// The devices that the `device` option names, all of one model. With `auto`
  /// and no GPU, says so and gives the host, unless `wanted` is a GPU. If
  /// `wanted` is given, only devices of its kind qualify.
  llvm::Expected<std::vector<DeviceInfo>>
  findDevices(const DeviceInfo *wanted = nullptr);

  /// Starts workers for up to `jobs` compilations at once.
  void startCompilers(size_t jobs);
  void startBenches(llvm::ArrayRef<DeviceInfo> devices);
  /// Starts the probe and the workers now, if no stored result can make them
  /// needless.
  void startIfCold();
  /// Likewise, once the devices are known.
  void startBenchesIfCold(llvm::ArrayRef<DeviceInfo> devices);
  ProcessBackend &getBackend() { return backend; }

  DatabaseClient &getDatabase() { return database; }

  void warn(const llvm::Twine &message);

  /// Releases the children, and writes the report and the trace that were asked
  /// for.
  llvm::Error writeReport();

  Timeline timeline;
  Report report;
  ProgressLine progress;
  /// What a failure of the passes means for the driver.
  ExitCode failure = ExitCode::BadInput;

private:
  llvm::Expected<std::vector<DeviceInfo>> listGpus();

  TuneOptions options;
  EventLoop loop;
  ProcessBackend backend;
  DatabaseClient database;
  /// Kept while the benchmark children start, as the driver is slow to start
  /// on a GPU that no process has open.
  std::optional<GpuProbe> probe;
  bool isCold = false;
  bool keepsChildren = false;
};

/// Writes a file whole or not at all. `-` is standard output.
llvm::Error writeFile(llvm::StringRef path,
                      llvm::function_ref<void(llvm::raw_ostream &)> write);

/// These passes work in the caller's session, and take its options.
std::unique_ptr<mlir::Pass> createEmitCandidates(Session &session);
std::unique_ptr<mlir::Pass> createSelect(Session &session);

} // namespace autotune

#endif // AUTOTUNE_TUNING_SESSION_H

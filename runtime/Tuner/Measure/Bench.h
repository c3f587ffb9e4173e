//===- Bench.h - What a benchmark child does with a request -----*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_BENCH_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_BENCH_H

#include "runtime/Tuner/Measure/DeviceLock.h"
#include "runtime/Tuner/Measure/Stopwatch.h"
#include "runtime/Tuner/Plan/Protocol.h"
#include "runtime/Tuner/Process/Message.h"

#include <list>
#include <mutex>

namespace autotune {

class Bench {
public:
  /// `announce` is told of each phase, and of how long it may honestly take.
  Bench(Device &device, std::function<void(const Phase &)> announce);

  /// `binaries` holds the reference's, then each entrant's.
  MeasureReply measure(const MeasureRequest &request,
                       llvm::ArrayRef<std::string> binaries);

private:
  struct Prepared {
    std::string kernel;
    std::unique_ptr<Workload> workload;
    double referenceSeconds = 0;
    std::vector<std::unique_ptr<Workload>> edges;

    size_t getBytes() const;
  };

  /// Brings the request's workload to the front of `recent`.
  Verdict prepare(const MeasureRequest &request, const std::string &reference);
  Verdict prepareEdges(const MeasureRequest &request,
                       const std::string &reference, Prepared &prepared);
  Verdict checkAtEdges(const CompiledKernel &kernel);
  MeasureReply checkAndTime(const MeasureRequest &request,
                            llvm::ArrayRef<std::string> binaries);

  Device &device;
  DeviceInfo info;
  std::function<void(const Phase &)> announce;
  DeviceLock lock;
  Stopwatch stopwatch;
  std::list<Prepared> recent;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_BENCH_H
